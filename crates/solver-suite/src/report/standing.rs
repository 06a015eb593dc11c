//! One strategy's results on many puzzles.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use super::numbers::{grouped, timed_ratio};
use crate::race::{Scoreboard, Timing, Trial, Verdict};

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
        let mut trials = Vec::from_iter(trials);
        trials.sort_by_key(|own| (own.verdict.is_fault(), !own.verdict.is_finished(), own.time));
        (!trials.is_empty()).then_some(Self { trials })
    }

    /// The trials that it finished, the quickest first.
    pub fn finished(&self) -> &[&'a Trial] {
        &self.trials[..self.trials.partition_point(|own| own.verdict.is_finished())]
    }

    /// Their times.
    pub fn times(&self) -> Vec<Duration> {
        self.finished().iter().map(|own| own.time).collect()
    }

    /// The time of the median puzzle, with the median spread.
    pub fn median(&self) -> Figure<'a> {
        let trial = self.trials[self.trials.len() / 2];
        let typical = Timing::median(self.finished().iter().map(|own| own.timing()));
        let timing = typical.filter(|_| trial.verdict.is_finished());
        Figure { timing: timing.map(|typical| Timing { time: trial.time, ..typical }), trial }
    }

    /// The time of the slowest puzzle.
    pub fn worst(&self) -> Figure<'a> {
        let trial = self.trials[self.trials.len() - 1];
        Figure { timing: trial.verdict.is_finished().then(|| trial.timing()), trial }
    }

    /// The median nodes of the puzzles that it took on. A cut-off run makes them a lower bound, unless
    /// it had passed them already.
    pub(super) fn nodes(&self) -> String {
        let is_counted = |own: &&&Trial| !own.is_process && own.verdict != Verdict::TooLarge;
        let mut counted = Vec::from_iter(self.trials.iter().filter(is_counted));
        counted.sort_by_key(|own| own.nodes);
        let Some(lower_half) = counted.get(..=counted.len() / 2) else { return "-".into() };
        let is_bound = lower_half.iter().any(|own| own.verdict == Verdict::TimeLimit);
        let nodes = grouped(lower_half[lower_half.len() - 1].nodes);
        if is_bound { format!("≥ {nodes}") } else { nodes }
    }

    /// Its median over that of another, on the puzzles that both finished.
    pub(super) fn ratio_to(&self, other: &Self) -> Option<String> {
        let finished_by_both = |own: &Self, other: &Self| {
            let theirs: HashSet<_> = other.finished().iter().map(|trial| trial.content).collect();
            Self::new(own.finished().iter().copied().filter(|it| theirs.contains(&it.content)))
        };
        let (own, theirs) = (finished_by_both(self, other)?, finished_by_both(other, self)?);
        let ratio = timed_ratio(own.median().timing?, theirs.median().timing?);
        let count = own.trials.len();
        Some(if count == other.finished().len() { ratio } else { format!("{ratio} on {count}") })
    }

    /// A star for a clear winner among `all`, and `tie` for each of several whose spreads overlap.
    pub(super) fn mark(&self, all: &[Self]) -> &'static str {
        let is_level = |own: &Self| {
            let leader = leader(all).filter(|it| it.finished().len() == own.finished().len());
            let medians = leader.and_then(|leader| leader.median().timing).zip(own.median().timing);
            medians.is_some_and(|(best, own)| best.ties(own))
        };
        match all.iter().filter(|own| is_level(own)).count() {
            _ if !is_level(self) => "",
            1 => " *",
            _ => " tie",
        }
    }
}

/// Among some standings on the same puzzles, it finished the most, and among those that did it has the
/// least median. `None` if nobody finished most of the puzzles.
pub(super) fn leader<'a, 'b>(all: &'a [Standing<'b>]) -> Option<&'a Standing<'b>> {
    let timed = all.iter().filter(|own| own.median().timing.is_some());
    timed.min_by_key(|own| (Reverse(own.finished().len()), own.median().trial.time))
}
