//! What a rule is given: facts to work forwards from, or one literal to work backwards from.

use crate::board::Board;
use crate::facts::Literal;

/// Four sets of facts, so that a rule works on four borders or blocks at once.
pub(crate) type Lanes = wide::u32x4;

/// One bit for each lane that holds any facts.
#[inline(always)]
pub(crate) fn occupied(lanes: Lanes) -> u32 {
    lanes.simd_eq(Lanes::ZERO).to_bitmask() ^ 0xf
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
