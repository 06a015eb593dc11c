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
    let mut goes = inner_zeros(board);
    if !goes.contains(&true) {
        return;
    }
    keep_threads(board, &mut goes);
    for cell in board.inside() {
        if goes[cell] {
            board.clues[cell] = NO_CLUE;
            board.facts[cell] = ABSENT;
        }
    }
}

/// For each cell, whether it is a zero with zeros on all eight sides.
fn inner_zeros(board: &Board) -> Vec<bool> {
    let inside = board.inside();
    let in_threes: Vec<u8> =
        board.clues.windows(3).map(|three| three[0] | three[1] | three[2]).collect();
    let centred_from = |first: usize| &in_threes[first - 1..][..inside.len()];
    let above = centred_from(inside.start - board.stride);
    let level = centred_from(inside.start);
    let below = centred_from(inside.start + board.stride);
    let mut is_inner = vec![false; board.len()];
    for (i, is_inner) in is_inner[inside.clone()].iter_mut().enumerate() {
        *is_inner = above[i] | level[i] | below[i] == 0;
    }
    is_inner
}

/// From the bottom up, each run of cells that stay must have one that stays above it.
fn keep_threads(board: &Board, goes: &mut [bool]) {
    let mut is_held = false;
    for cell in board.inside().rev() {
        if goes[cell] {
            is_held = false;
            continue;
        }
        let above = cell - board.stride;
        is_held |= !goes[above];
        if !is_held && goes[cell - 1] {
            goes[above] = false;
        }
    }
}
