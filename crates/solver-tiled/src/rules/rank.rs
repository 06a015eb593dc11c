//! A clue says where an army ranks among its neighbours', whichever of them are the larger ones.
//!
//! ```text
//! neighbours, sorted    8 ≥ 6 ≥ 3 ≥ 2
//! a clue of 2                 ^ the army is below the second, and at least the third
//! ```
//!
//! So it lies below the second highest of their upper bounds, and at or above the third highest of
//! their lower bounds. This is what a slope needs: each cell of a row of 1s must have *some* larger
//! neighbour, and the other rules learn nothing from that until they are told which.

use super::operands::{Why, Word};
use crate::facts::{AT_LEAST, BELOW, Facts, Literal, Side};
use crate::four::map;

/// What a neighbour has to say of an army `k`, in the bits of the bounds:
///
/// - in "≥ k": it is larger than any army below `k`;
/// - in "< k": it is not larger than an army of `k` or more.
///
/// A side that is known to be larger, or not larger, says so of every `k`.
#[inline(always)]
fn votes<W: Word>(own: W, side: Side, neighbour: W) -> W {
    let by_bounds = (neighbour & W::of(AT_LEAST)) | (neighbour >> 1 & W::of(BELOW));
    let comparison = own >> side as u32 & W::of(Side::Up.either());
    // Bits 0 and 16 spread over bits 0 to 14 and 16 to 30. Only those of the bounds are read.
    by_bounds | ((comparison << 15) - comparison)
}

/// The bits that at least one, two, three and four of the words have: a sorting network.
#[inline(always)]
fn tally<W: Word>([a, b, c, d]: [W; 4]) -> [W; 4] {
    let one_of_each = (a | b) & (c | d);
    let a_whole_pair = (a & b) | (c & d);
    [(a | b) | (c | d), one_of_each | a_whole_pair, one_of_each & a_whole_pair, (a & b) & (c & d)]
}

/// With more votes for "≥ k" than the clue, a smaller army would have too many larger neighbours.
/// With more votes for "< k" than four less the clue, any other would have too few.
///
/// Each lane is one cell. `around` has the neighbours on one side in each element.
#[inline(always)]
pub(crate) fn follows<W: Word>(clues: W, own: W, around: [W; 4]) -> W {
    let more_than = tally(map(Side::ALL, |side| votes(own, side, around[side as usize])));
    let with_clue = |clue: usize, kind| W::of(kind).when_equal(clues, clue as u32);
    let by_count = |count: usize| {
        more_than[count] & (with_clue(count, AT_LEAST) | with_clue(4 - count, BELOW))
    };
    by_count(0) | by_count(1) | by_count(2) | by_count(3)
}

pub(super) fn reason(why: Why<impl Fn(usize) -> Facts>) -> Option<()> {
    let Why { literal, board, known, out } = why;
    let cell = literal.cell();
    let fact = literal.fact();
    let clue = u32::from(board.clues[cell]);
    let is_lower_bound = fact & AT_LEAST != 0;
    let mut needed = if is_lower_bound { clue + 1 } else { 5 - clue };
    let vote = if is_lower_bound { fact } else { fact << 1 };
    // Votes by bounds go first: a clause that names no comparison rules out more.
    let mut comparisons = 0;
    for (side, neighbour) in Side::ALL.into_iter().zip(board.neighbours(cell)) {
        if needed > 0 && known(neighbour) & vote != 0 {
            out.push(Literal::new(neighbour, vote));
            needed -= 1;
        } else {
            comparisons |= if is_lower_bound { side.larger() } else { side.not_larger() };
        }
    }
    comparisons &= known(cell);
    if comparisons.count_ones() < needed {
        return None;
    }
    out.extend(Literal::each(cell, comparisons).take(needed as usize));
    Some(())
}
