//! The puzzle's own clauses, applied by code and never stored (*lazy clause generation*).
//!
//! Each rule has a module, which holds it twice. `follows` takes facts and returns those that follow;
//! where the rule is broken, that is a fact whose negation is known. `reason` reads the rule backwards,
//! from one fact to known ones that imply it, and runs only when a conflict asks.
//!
//! `clue` and `border` say all that the puzzle does. `rank` and `block` add nothing new, but see at
//! once what would otherwise take a search.

pub(crate) mod block;
pub(crate) mod border;
pub(crate) mod clue;
mod operands;
pub(crate) mod rank;
#[cfg(test)]
mod tests;

use crate::facts::{Facts, Side};
pub(crate) use operands::{Lanes, Why, occupied};

/// A rule, at its place as seen from the cell that gains a fact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    Clue,
    Border(Side),
    Rank,
    /// The 2×2 block of which the cell is this corner, in reading order.
    Block(u8),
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
