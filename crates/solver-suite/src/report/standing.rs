//! One strategy's results on many puzzles.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use super::numbers::{grouped, timed_ratio};
use crate::race::{Fingerprint, Scoreboard, Timing, Trial, Verdict};

/// How one strategy did over many puzzles. A puzzle that it did not finish, for whatever reason,
/// counts as slower than any that it did.
#[derive(Clone, Debug)]
pub struct Standing<'a> {
    /// From the quickest to the worst.
    pub(super) trials: Vec<&'a Trial>,
}

/// A time for a table, or the trial that stands in its way.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// `None` if the trial was not finished.
    pub timing: Option<Timing>,
    pub(super) trial: &'a Trial,
}

/// It ends with a dagger if the time is that of a whole process.
impl fmt::Display for Figure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.timing, &self.trial.verdict) {
            (Some(timing), _) if self.trial.is_process => write!(f, "{timing} †"),
            (Some(timing), _) => timing.fmt(f),
            (None, Verdict::TimeLimit) => f.write_str("over limit"),
            (None, verdict) => f.write_str(&verdict.name().replace('-', " ")),
        }
    }
}

/// The nodes of one of the puzzles.
#[derive(Clone, Copy)]
pub(super) struct NodeCount {
    pub(super) nodes: u64,
    /// Whether the count would be higher if no run had been cut off.
    pub(super) is_lower_bound: bool,
}

impl fmt::Display for NodeCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_lower_bound { "≥ " } else { "" };
        write!(f, "{sign}{}", grouped(self.nodes))
    }
}

impl Scoreboard {
    /// How the strategy of this name did. It must have been in the race.
    #[doc(hidden)]
    pub fn standing(&self, strategy: &str) -> Standing<'_> {
        Standing::new(self.trials_of(strategy)).expect("it has a record")
    }
}

impl<'a> Standing<'a> {
    /// `None` if there are no trials.
    pub fn new(trials: impl IntoIterator<Item = &'a Trial>) -> Option<Self> {
        let mut trials: Vec<&Trial> = trials.into_iter().collect();
        trials.sort_by_key(|own| (own.verdict.is_fault(), !own.verdict.is_finished(), own.time));
        (!trials.is_empty()).then_some(Self { trials })
    }

    /// The trials that it finished, the quickest first.
    pub fn finished(&self) -> &[&'a Trial] {
        let count = self.trials.partition_point(|own| own.verdict.is_finished());
        &self.trials[..count]
    }

    /// Their times.
    pub fn times(&self) -> Vec<Duration> {
        self.finished().iter().map(|own| own.time).collect()
    }

    /// The time of the median puzzle, with the median spread.
    pub fn median(&self) -> Figure<'a> {
        let trial = self.trials[self.trials.len() / 2];
        if !trial.verdict.is_finished() {
            return Figure { timing: None, trial };
        }
        let typical = Timing::median(self.finished().iter().map(|own| own.timing()));
        let spread = typical.and_then(|typical| typical.spread);
        Figure { timing: Some(Timing { time: trial.time, spread }), trial }
    }

    /// The time of the slowest puzzle.
    pub fn worst(&self) -> Figure<'a> {
        let trial = self.trials[self.trials.len() - 1];
        Figure { timing: trial.verdict.is_finished().then(|| trial.timing()), trial }
    }

    /// The median nodes of the puzzles that it took on. A cut-off run makes them a lower bound, unless
    /// it had passed them already. `None` if no nodes were counted.
    pub(super) fn median_nodes(&self) -> Option<NodeCount> {
        let has_nodes = |trial: &&Trial| !trial.is_process && trial.verdict != Verdict::TooLarge;
        let mut counted: Vec<&Trial> = self.trials.iter().copied().filter(has_nodes).collect();
        counted.sort_by_key(|own| own.nodes);
        let middle = counted.len() / 2;
        let nodes = counted.get(middle)?.nodes;
        let is_lower_bound = counted[..=middle].iter().any(|own| own.verdict == Verdict::TimeLimit);
        Some(NodeCount { nodes, is_lower_bound })
    }

    /// Its median over that of another, on the puzzles that both finished.
    pub(super) fn ratio_to(&self, other: &Self) -> Option<String> {
        let own = self.also_finished_by(other)?;
        let theirs = other.also_finished_by(self)?;
        let ratio = timed_ratio(own.median().timing?, theirs.median().timing?);
        let shared = own.trials.len();
        Some(if shared == other.finished().len() { ratio } else { format!("{ratio} on {shared}") })
    }

    fn also_finished_by(&self, other: &Self) -> Option<Self> {
        let theirs: HashSet<Fingerprint> = other.finished().iter().map(|it| it.content).collect();
        Self::new(self.finished().iter().copied().filter(|own| theirs.contains(&own.content)))
    }
}
