//! The puzzle's own clauses, applied by code and never stored (*lazy clause generation*).
//!
//! Each module has one rule, twice. `follows` takes facts and returns those that follow; where the
//! rule is broken, that is a fact whose negation is known. `reason` reads the rule backwards, from one
//! fact to known ones that imply it, and runs only when a conflict asks.
//!
//! `clue` and `border` say all that the puzzle does. `rank` and `block` add nothing new, but see at
//! once what would otherwise take a search.

pub(crate) mod block;
pub(crate) mod border;
pub(crate) mod clue;
pub(crate) mod rank;
#[cfg(test)]
mod tests;

use crate::board::Board;
use crate::facts::{Facts, Literal, Side};

/// Four sets of facts, so that a rule works on four borders or blocks at once.
pub(crate) type Lanes = wide::u32x4;

/// One bit for each lane that holds any facts.
#[inline(always)]
pub(crate) fn occupied(lanes: Lanes) -> u32 {
    lanes.simd_eq(Lanes::ZERO).to_bitmask() ^ 0xf
}

/// A rule, at its place as seen from the cell that gains a fact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    Clue,
    Border(Side),
    Rank,
    /// The 2×2 block of which the cell is this corner, in reading order.
    Block(u8),
}

/// The question why a literal holds.
pub(crate) struct Why<'a, Known> {
    pub(crate) literal: Literal,
    pub(crate) board: &'a Board,
    /// For each cell, the facts that the answer may use.
    pub(crate) known: Known,
    /// The answer is appended here.
    pub(crate) out: &'a mut Vec<Literal>,
}

impl Rule {
    /// Answers with facts that imply the literal. `None` if the known ones do not suffice.
    #[inline]
    pub(crate) fn reason(self, why: Why<impl Fn(usize) -> Facts>) -> Option<()> {
        match self {
            Self::Clue => clue::reason(why),
            Self::Border(side) => border::reason(why, side),
            Self::Rank => rank::reason(why),
            Self::Block(corner) => block::reason(why, corner.into()),
        }
    }
}
