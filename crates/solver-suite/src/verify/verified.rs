//! The count of how a strategy did in a test that it passed.

use std::fmt;

use solver_core::{GiveUp, Outcome};

use super::puzzles::JUDGE_INPUTS;
use crate::report::grouped;

/// What a strategy did on its way through [`verify`](crate::verify()). It displays as one sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// Puzzles for which it found armies.
    pub solved: u64,
    /// Puzzles for which it said that there are none.
    pub unsolvable: u64,
    /// Puzzles on which it ran out of nodes.
    pub gave_up: u64,
    /// Puzzles that it declined as too large.
    pub too_large: u64,
    /// How many of the judge's 3×3 inputs it finished, out of the 103,680 in which no clue is above
    /// its cell's number of neighbours. A strategy that takes many nodes is given only some of them.
    pub judge_inputs: u64,
}

impl Verified {
    pub(super) fn count(&mut self, outcome: &Outcome) {
        match outcome {
            Outcome::Solved(_) => self.solved += 1,
            Outcome::NoSolution => self.unsolvable += 1,
            Outcome::Unknown(GiveUp::TooLarge) => self.too_large += 1,
            Outcome::Unknown(_) => self.gave_up += 1,
        }
    }

    pub(super) fn include(&mut self, other: &Self) {
        self.solved += other.solved;
        self.unsolvable += other.unsolvable;
        self.gave_up += other.gave_up;
        self.too_large += other.too_large;
        self.judge_inputs += other.judge_inputs;
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "right on {solved} solvable and {unsolvable} unsolvable puzzles; \
             gave up on {gave_up}, and found {too_large} too large; \
             finished {finished} of the judge's {all} 3x3 inputs within the neighbour counts",
            solved = grouped(self.solved),
            unsolvable = grouped(self.unsolvable),
            gave_up = grouped(self.gave_up),
            too_large = grouped(self.too_large),
            finished = grouped(self.judge_inputs),
            all = grouped(JUDGE_INPUTS),
        )
    }
}
