//! One strategy's result on one puzzle.

use std::time::Duration;

use solver_core::{GiveUp, Outcome};

use crate::verify::Attempt;

/// How a strategy fared on a puzzle, once checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It found armies that fit.
    Solved,
    /// It found that none fit, and no other strategy refuted that.
    NoSolution,
    /// It ran out of its budget.
    TimeLimit,
    /// It does not take a grid of this size.
    TooLarge,
    /// It gave a wrong answer, for this reason.
    Wrong(String),
}

impl Verdict {
    /// Its name in tables and JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NoSolution => "no-solution",
            Self::TimeLimit => "time-limit",
            Self::TooLarge => "too-large",
            Self::Wrong(_) => "wrong",
        }
    }

    /// Whether the strategy gave a right answer within its budget.
    pub fn is_finished(&self) -> bool {
        matches!(self, Self::Solved | Self::NoSolution)
    }
}

/// One strategy on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The strategy's name.
    pub strategy: &'static str,
    /// What the check made of its answer.
    pub verdict: Verdict,
    /// How long it took, without the check.
    pub time: Duration,
    /// Its steps of search.
    pub nodes: u64,
}

impl Trial {
    pub(super) fn new(attempt: &Attempt) -> Self {
        let verdict = match (&attempt.fault, &attempt.report.outcome) {
            (Some(fault), _) => Verdict::Wrong(fault.to_string()),
            (None, Outcome::Solved(_)) => Verdict::Solved,
            (None, Outcome::NoSolution) => Verdict::NoSolution,
            (None, Outcome::Unknown(GiveUp::TooLarge)) => Verdict::TooLarge,
            (None, Outcome::Unknown(_)) => Verdict::TimeLimit,
        };
        Self {
            strategy: attempt.solver.name(),
            verdict,
            time: attempt.time,
            nodes: attempt.report.nodes,
        }
    }
}
