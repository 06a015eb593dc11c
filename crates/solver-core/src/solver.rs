//! The one trait behind which the strategies compete, and what it returns.

use std::fmt;

use crate::{Armies, Budget, GiveUp, Puzzle};

/// A strategy for the puzzle.
///
/// One that finishes gives the same answer on every run and on any number of threads.
pub trait Solver: Send + Sync {
    /// The name that the command line and the benchmarks know it by.
    fn name(&self) -> &'static str;

    /// How it works and what one of its nodes is, in a few sentences for `shtirlits trace`.
    fn about(&self) -> &'static str {
        ""
    }

    /// Solves `puzzle`, or gives up promptly once `budget` is spent.
    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report;

    /// Solves `puzzle`, however long that takes.
    #[inline]
    fn solve(&self, puzzle: &Puzzle) -> Outcome {
        self.solve_within(puzzle, &Budget::default()).outcome
    }
}

/// What a strategy found. It displays as the lines that `shtirlits solve` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Outcome {
    /// These armies fit the clues.
    Solved(Armies),
    /// No armies fit the clues.
    NoSolution,
    /// The strategy gave up, which says nothing about the puzzle.
    Unknown(GiveUp),
}

impl Outcome {
    /// The armies, if it is solved.
    pub fn armies(&self) -> Option<&Armies> {
        if let Self::Solved(armies) = self { Some(armies) } else { None }
    }

    /// The same, to keep.
    pub fn into_armies(self) -> Option<Armies> {
        if let Self::Solved(armies) = self { Some(armies) } else { None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(armies) => armies.fmt(f),
            Self::NoSolution => f.write_str("NO SOLUTION\n"),
            Self::Unknown(_) => f.write_str("UNKNOWN\n"),
        }
    }
}

/// An outcome and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// What the strategy found.
    pub outcome: Outcome,
    /// Steps of search, as each strategy defines them. They repeat exactly on one thread.
    pub nodes: u64,
}

impl Report {
    /// A report of `outcome` after `nodes` steps.
    pub fn new(outcome: Outcome, nodes: u64) -> Self {
        Self { outcome, nodes }
    }
}
