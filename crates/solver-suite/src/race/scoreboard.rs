//! The trials of a whole race.

use std::collections::HashSet;
use std::time::Duration;

use super::trial::Trial;

/// The trials of a comparison. It displays as a table with one row for each strategy.
#[derive(Clone, Debug)]
pub struct Scoreboard {
    #[doc(hidden)]
    pub trials: Vec<Trial>,
    /// Whether the race was stopped before its last puzzle.
    #[doc(hidden)]
    pub is_partial: bool,
    /// What the verdicts are held against.
    pub(crate) limit: Duration,
    /// What the page says of the puzzles, in place of the names of their sets.
    pub(crate) about_puzzles: Option<&'static str>,
}

impl Scoreboard {
    /// An empty one, for a race under this limit.
    #[doc(hidden)]
    pub fn new(limit: Duration) -> Self {
        Self { trials: Vec::new(), is_partial: false, limit, about_puzzles: None }
    }

    /// Every trial, in the order of the race.
    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter()
    }

    /// The names of the sets of puzzles, in the same order.
    pub fn sets(&self) -> Vec<&str> {
        distinct(self.trials().map(Trial::set))
    }

    pub(crate) fn strategies(&self) -> Vec<&'static str> {
        distinct(self.trials().map(|trial| trial.strategy))
    }

    pub(crate) fn trials_of(&self, strategy: &str) -> impl Iterator<Item = &Trial> {
        self.trials().filter(move |trial| trial.strategy == strategy)
    }
}

/// Each name once, in the order in which they first come.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}
