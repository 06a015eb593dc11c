//! What a rule is given: facts to work forwards from, or one literal to work backwards from.

use std::ops::{BitAnd, BitOr, Shl, Shr, Sub};

use crate::board::Board;
use crate::facts::{Facts, Literal};

/// Four sets of facts, so that a rule works on four borders or blocks at once.
pub(crate) type Lanes = wide::u32x4;

/// [`Facts`] or [`Lanes`]. A rule is written once for both, with no branch.
pub(crate) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// These facts in each lane.
    fn of(facts: Facts) -> Self;

    /// Itself where `condition` has any bit, and nothing elsewhere.
    fn when(self, condition: Self) -> Self;

    /// Itself where `number` is `wanted`, and nothing elsewhere.
    fn when_equal(self, number: Self, wanted: u32) -> Self;
}

impl Word for Facts {
    #[inline(always)]
    fn of(facts: Facts) -> Self {
        facts
    }

    #[inline(always)]
    fn when(self, condition: Self) -> Self {
        if condition != 0 { self } else { 0 }
    }

    #[inline(always)]
    fn when_equal(self, number: Self, wanted: u32) -> Self {
        if number == wanted { self } else { 0 }
    }
}

impl Word for Lanes {
    #[inline(always)]
    fn of(facts: Facts) -> Self {
        Self::splat(facts)
    }

    #[inline(always)]
    fn when(self, condition: Self) -> Self {
        self & !condition.simd_eq(Self::ZERO)
    }

    #[inline(always)]
    fn when_equal(self, number: Self, wanted: u32) -> Self {
        self & number.simd_eq(Self::splat(wanted))
    }
}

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
