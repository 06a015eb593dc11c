//! A walk round a 2×2 block that goes down must also go up.
//!
//! Bounds would find this out too, but only by counting to ten, and would teach a clause for just
//! one army.

use super::operands::{Why, Word};
use crate::facts::{Facts, LARGER, Literal, NOT_LARGER, Side, lowest};
use crate::four::{CORNERS, map};

/// The two ways round: the side by which each corner, in reading order, is left.
const WAYS: [[Side; 4]; 2] = [
    [Side::Right, Side::Down, Side::Up, Side::Left],
    [Side::Down, Side::Left, Side::Right, Side::Up],
];

/// Takes the corners in reading order, and returns what follows for each.
#[inline(always)]
pub(crate) fn follows<W: Word>(block: [W; 4]) -> [W; 4] {
    // Bit 0 of a step says that it goes up, bit 16 that it does not.
    let steps = WAYS.map(|sides| map(CORNERS, |corner| block[corner] >> sides[corner] as u32));
    let some_step_goes_up = steps.map(|[a, b, c, d]| a | b | c | d);
    let no_other_goes_up = steps.map(|[a, b, c, d]| {
        map([b & c & d, a & c & d, a & b & d, a & b & c], |others| others & W::of(1 << 16))
    });
    let for_step = |way: usize, corner: usize| {
        let side = WAYS[way][corner];
        let back = 1 - way;
        let next = corner ^ if matches!(side, Side::Left | Side::Right) { 1 } else { 2 };
        // This way falls somewhere, and only this step can make up for it.
        let goes_up = no_other_goes_up[way][corner] >> 16 & some_step_goes_up[back];
        // If this step went up, the way back would fall here and could rise nowhere.
        let does_not = no_other_goes_up[back][next];
        (goes_up | does_not) << side as u32
    };
    map(CORNERS, |corner| for_step(0, corner) | for_step(1, corner))
}

pub(super) fn reason(why: Why<impl Fn(usize) -> Facts>, corner: usize) -> Option<()> {
    let Why { literal, board, known, out } = why;
    let block = board.block(literal.cell(), corner);
    let known = map(block, known);
    // The steps of one way leave by four different sides, so they fit in one word.
    let steps = |way: usize| {
        let [a, b, c, d] = map(CORNERS, |corner| known[corner] & WAYS[way][corner].either());
        a | b | c | d
    };
    let way = usize::from(WAYS[0][corner].either() & literal.fact() == 0);
    let side = WAYS[way][corner];
    let back = 1 - way;
    // The steps that are needed, of this way round and of the way back.
    let (of_way, of_back) = if literal.fact() & LARGER != 0 {
        (NOT_LARGER & !side.not_larger(), lowest(steps(back) & LARGER))
    } else {
        (0, NOT_LARGER & !side.opposite().not_larger())
    };
    let is_known =
        of_back != 0 && steps(way) & of_way == of_way && steps(back) & of_back == of_back;
    if !is_known {
        return None;
    }
    for (corner, cell) in block.into_iter().enumerate() {
        let facts = (of_way & WAYS[way][corner].either()) | (of_back & WAYS[back][corner].either());
        out.extend(Literal::each(cell, facts));
    }
    Some(())
}
