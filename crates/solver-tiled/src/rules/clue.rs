//! A cell has exactly as many larger neighbours as its clue says.

use super::operands::Why;
use crate::facts::{Facts, LARGER, Literal, NOT_LARGER, negated};

/// By clue, then by the sides known not larger and larger: what follows for each side from the
/// other three.
static FOLLOWS: [[Facts; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0u32;
    while index < 5 * 256 * 4 {
        let (clue, known, side) = (index / 1024, index / 4 % 256, 1 << (index % 4));
        let (larger, not_larger) = (known & LARGER & !side, known >> 4 & !side);
        let entry = &mut table[clue as usize][known as usize];
        if larger.count_ones() >= clue {
            *entry |= negated(side);
        }
        if not_larger.count_ones() >= 4 - clue {
            *entry |= side;
        }
        index += 1;
    }
    table
};

#[inline]
pub(crate) fn follows(clue: u8, own: Facts) -> Facts {
    let known = (own & LARGER) | (own & NOT_LARGER) >> 12;
    FOLLOWS[usize::from(clue & 7)][known as usize]
}

pub(super) fn reason(why: Why<impl Fn(usize) -> Facts>) -> Option<()> {
    let Why { literal, board, known, out } = why;
    let (cell, fact) = (literal.cell(), literal.fact());
    let clue = u32::from(board.clues[cell]);
    let (kind, needed) = if fact & LARGER != 0 { (NOT_LARGER, 4 - clue) } else { (LARGER, clue) };
    let others = known(cell) & kind & !negated(fact);
    (others.count_ones() >= needed)
        .then(|| out.extend(Literal::each(cell, others).take(needed as usize)))
}
