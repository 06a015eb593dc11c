//! The logarithmic scale of times or nodes.

use std::time::Duration;

use crate::race::Trial;
use crate::report::numbers::grouped;

/// What a plot shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Time,
    Nodes,
}

impl Measure {
    /// `None` for the nodes of an outside program.
    pub(super) fn of(self, trial: &Trial) -> Option<Amount> {
        match self {
            Self::Time => Some(Amount::of_time(trial.time)),
            Self::Nodes => trial.counted_nodes().map(Amount),
        }
    }
}

/// So many nanoseconds or nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Amount(pub(super) u64);

impl Amount {
    pub(super) fn of_time(time: Duration) -> Self {
        Self(time.as_nanos().try_into().unwrap_or(u64::MAX))
    }

    /// The scale has no 0, so that is drawn as 1.
    fn power(self) -> f64 {
        (self.0.max(1) as f64).log10()
    }
}

/// It runs from one power of ten to another.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    measure: Measure,
    lowest_power: u32,
    highest_power: u32,
}

/// The line of a power of ten.
pub(super) struct Rule {
    /// How far along the scale it lies, from 0 to 1.
    pub(super) share: f64,
    pub(super) label: String,
}

impl Scale {
    /// The shortest scale that holds all these amounts.
    pub(super) fn holding(measure: Measure, amounts: &[Amount]) -> Self {
        let least = amounts.iter().min().map_or(0.0, |amount| amount.power());
        let most = amounts.iter().max().map_or(0.0, |amount| amount.power());
        Self { measure, lowest_power: least as u32, highest_power: most as u32 + 1 }
    }

    /// How far along the scale the amount lies, from 0 to 1.
    pub(super) fn share(self, amount: Amount) -> f64 {
        (amount.power() - f64::from(self.lowest_power)) / f64::from(self.decades())
    }

    pub(super) fn decades(self) -> u32 {
        self.highest_power - self.lowest_power
    }

    /// One for each power of ten, the lowest first.
    pub(super) fn rules(self) -> Vec<Rule> {
        let rule = |decade| Rule {
            share: f64::from(decade) / f64::from(self.decades()),
            label: self.label(self.lowest_power + decade),
        };
        (0..=self.decades()).map(rule).collect()
    }

    /// Such as `100 µs` or `10 M`.
    fn label(self, power: u32) -> String {
        let units = match self.measure {
            Measure::Time => [" ns", " µs", " ms", " s"],
            Measure::Nodes => ["", " k", " M", " G"],
        };
        let thousands = (power / 3).min(3);
        let number = 10u64.pow(power - 3 * thousands);
        format!("{}{}", grouped(number), units[thousands as usize])
    }
}
