//! Takes the inside of each plateau off a board, so that a bound need only go round its rim.
//!
//! ```text
//! 0 0 0 0 0 0 0        0 0 0 0 0 0 0
//! 0 0 0 0 0 0 0        0 . 0 . . . 0    A zero with zeros on all eight sides goes, and is later
//! 0 0 0 0 0 0 0        0 . 0 0 0 . 0    filled in from its left. A thread of zeros stays above
//! 0 0 0 1 0 0 0   ->   0 . 0 1 0 . 0    each island, so that all rims of a plateau stay joined.
//! 0 0 0 0 0 0 0        0 . 0 0 0 . 0
//! 0 0 0 0 0 0 0        0 . . . . . 0
//! 0 0 0 0 0 0 0        0 0 0 0 0 0 0
//! ```

use crate::board::{Board, NO_CLUE};
use crate::facts::ABSENT;

pub(super) fn hollow(board: &mut Board) {
    let (inside, stride, clues) = (board.inside(), board.stride, &board.clues);
    let in_threes: Vec<u8> = clues.windows(3).map(|three| three[0] | three[1] | three[2]).collect();
    let [above, level, below] = [inside.start - stride, inside.start, inside.start + stride]
        .map(|centre| &in_threes[centre - 1..][..inside.len()]);
    let mut goes = vec![false; board.len()];
    for (i, goes) in goes[inside.clone()].iter_mut().enumerate() {
        *goes = above[i] | level[i] | below[i] == 0;
    }
    if !goes.contains(&true) {
        return;
    }

    // From the bottom up, each run of cells that stay must have one that stays above it.
    let mut is_held = false;
    for cell in inside.clone().rev() {
        if goes[cell] {
            is_held = false;
            continue;
        }
        is_held |= !goes[cell - stride];
        if !is_held && goes[cell - 1] {
            goes[cell - stride] = false;
        }
    }
    for cell in inside.filter(|&cell| goes[cell]) {
        (board.clues[cell], board.facts[cell]) = (NO_CLUE, ABSENT);
    }
}
