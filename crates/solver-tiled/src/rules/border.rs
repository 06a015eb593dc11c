//! A comparison says the truth about the two armies on its border.

use super::operands::{Lanes, Why, Word};
use crate::facts::{AT_LEAST, BELOW, Facts, LARGER, Literal, Side, lowest, negated};

/// Each side of a cell as its bit of [`LARGER`], and the side on which that neighbour sees the cell.
const TOWARDS: Lanes = Lanes::new([1, 2, 4, 8]);
const BACK: Lanes = Lanes::new([8, 4, 2, 1]);

/// What follows for a cell from each of its neighbours.
#[inline(always)]
pub(crate) fn inward(own: Facts, around: Lanes) -> Lanes {
    follows(Lanes::splat(own), TOWARDS, around, BACK)
}

/// What follows from a cell for each of its neighbours.
#[inline(always)]
pub(crate) fn outward(own: Facts, around: Lanes) -> Lanes {
    follows(around, BACK, Lanes::splat(own), TOWARDS)
}

/// What follows for a cell from its neighbour on one side.
#[inline(always)]
pub(crate) fn from_side(own: Facts, side: Side, neighbour: Facts) -> Facts {
    follows(own, side.larger(), neighbour, side.opposite().larger())
}

/// What follows for `own` from `other`, its neighbour on the side `towards`. For that neighbour the
/// cell lies on the side `back`. Sides are given as their bits of [`LARGER`].
#[inline(always)]
fn follows<W: Word>(own: W, towards: W, other: W, back: W) -> W {
    let at_least = W::of(AT_LEAST);
    let below = W::of(BELOW);
    let its_low = other & at_least;
    let its_high = other & below;
    let not_towards = towards << 16;
    let not_back = back << 16;

    // own > other: own >= its low + 1, and the other is not larger.
    let above_it = ((its_low << 1 & at_least) | not_towards).when(other & back);
    // own >= other: own >= its low.
    let not_below_it = its_low.when(own & not_towards);
    // own < other: own <= its high - 1.
    let below_it = (its_high >> 1 & below).when(own & towards);
    // own <= other: own <= its high.
    let not_above_it = its_high.when(other & not_back);
    // own < k <= other: the other is larger.
    let parted = towards.when(its_low & own >> 16);
    // other <= k <= own: the other is not larger.
    let reached = not_towards.when(its_high >> 17 & own & at_least);

    above_it | not_below_it | below_it | not_above_it | parted | reached
}

pub(super) fn reason(why: Why<impl Fn(usize) -> Facts>, side: Side) -> Option<()> {
    let Why { literal, board, known, out } = why;
    let cell = literal.cell();
    let fact = literal.fact();
    let back = side.opposite();
    let neighbour = board.neighbour(cell, side);
    let own = known(cell);
    let other = known(neighbour);
    // Gives these facts of the two cells as the reason, if they are known.
    let mut from = |of_own: Facts, of_other: Facts| {
        let is_known = of_other != 0 && own & of_own == of_own && other & of_other == of_other;
        if !is_known {
            return None;
        }
        out.extend(Literal::each(cell, of_own));
        out.extend(Literal::each(neighbour, of_other));
        Some(())
    };
    if fact & AT_LEAST != 0 {
        // Above it, or not below it.
        from(0, back.larger() | fact >> 1).or_else(|| from(side.not_larger(), fact))
    } else if fact & BELOW != 0 {
        // Below it, or not above it.
        from(side.larger(), fact << 1).or_else(|| from(0, back.not_larger() | fact))
    } else if fact & LARGER != 0 {
        // Parted.
        let k = lowest(other & AT_LEAST & negated(own));
        from(negated(k), k)
    } else {
        // Above it, or reached.
        let k = lowest((other & BELOW) >> 17 & own & AT_LEAST);
        from(0, back.larger()).or_else(|| from(k, negated(k << 1)))
    }
}
