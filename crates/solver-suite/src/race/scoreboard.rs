//! Trials under the names of their puzzles.

use std::collections::HashSet;
use std::time::Duration;

use super::trial::Trial;

#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The name of its set, with `#1`, `#2` and so on if that has several puzzles.
    pub(crate) puzzle: String,
    pub(crate) trial: Trial,
}

impl Record {
    /// The file, case or seeded stream that the puzzle is from.
    pub(crate) fn set(&self) -> &str {
        match self.puzzle.rsplit_once('#') {
            Some((set, number)) if number.parse::<u64>().is_ok() => set,
            _ => &self.puzzle,
        }
    }
}

/// The trials of a comparison. It displays as a table with one row for each strategy.
#[derive(Clone, Debug)]
pub struct Scoreboard {
    pub(crate) records: Vec<Record>,
    /// What the verdicts are held against.
    pub(crate) limit: Duration,
    /// Whether the race was stopped before its last puzzle.
    #[doc(hidden)]
    pub is_partial: bool,
    /// What the page says of the puzzles.
    #[doc(hidden)]
    pub about_puzzles: String,
}

impl Scoreboard {
    /// An empty one, for a race under this limit.
    #[doc(hidden)]
    pub fn with_limit(limit: Duration) -> Self {
        Self { records: Vec::new(), limit, is_partial: false, about_puzzles: String::new() }
    }

    /// Adds the trials on the puzzle of this name.
    #[doc(hidden)]
    pub fn add(&mut self, puzzle: &str, trials: impl IntoIterator<Item = Trial>) {
        self.records
            .extend(trials.into_iter().map(|trial| Record { puzzle: puzzle.into(), trial }));
    }

    /// Every trial, in the order added.
    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.records.iter().map(|record| &record.trial)
    }

    /// The names of the strategies, in the order added.
    pub(crate) fn strategies(&self) -> Vec<&'static str> {
        distinct(self.trials().map(|trial| trial.strategy))
    }

    pub(crate) fn records_of(&self, strategy: &str) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.trial.strategy == strategy)
    }

    pub(crate) fn trials_of(&self, strategy: &str) -> impl Iterator<Item = &Trial> {
        self.records_of(strategy).map(|record| &record.trial)
    }
}

/// Each name once, in the order in which they first come.
pub(crate) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}
