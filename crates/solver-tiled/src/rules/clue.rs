//! A cell has exactly as many larger neighbours as its clue says.

use super::operands::Why;
use crate::facts::{COMPARISONS, Facts, LARGER, Literal, NOT_LARGER, negated, undecided};

/// By clue, then by the sides known not larger and larger: what follows for each side from the
/// other three.
static FOLLOWS: [[Facts; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut clue = 0;
    while clue <= 4 {
        let mut known = 0;
        while known < 256 {
            table[clue as usize][known as usize] = work_out(clue, known & LARGER, known >> 4);
            known += 1;
        }
        clue += 1;
    }
    table
};

/// Both kinds of side are given as bits of [`LARGER`].
const fn work_out(clue: u32, larger: Facts, not_larger: Facts) -> Facts {
    let mut follows = 0;
    let mut side = 1;
    while side & LARGER != 0 {
        if (larger & !side).count_ones() >= clue {
            follows |= negated(side);
        }
        if (not_larger & !side).count_ones() >= 4 - clue {
            follows |= side;
        }
        side <<= 1;
    }
    follows
}

#[inline]
pub(crate) fn follows(clue: u8, own: Facts) -> Facts {
    let known = (own & LARGER) | (own & NOT_LARGER) >> 12;
    FOLLOWS[usize::from(clue & 7)][known as usize]
}

/// The same without the table, so that the compiler can do many cells at once. It leaves out what is
/// known already, and a broken clue gives every comparison both ways.
#[inline(always)]
pub(crate) fn follows_by_counting(clue: u8, own: Facts) -> Facts {
    // Adds up the four bits of each half of the word.
    let pairs = (own & 0x5_0005) + (own >> 1 & 0x5_0005);
    let counts = (pairs & 0x3_0003) + (pairs >> 2 & 0x3_0003);
    let fewest = counts & 0xffff;
    let most = 4 - (counts >> 16);
    let clue = u32::from(clue);
    if clue > 4 {
        0
    } else if clue < fewest || clue > most {
        COMPARISONS
    } else if clue == fewest {
        negated(undecided(own))
    } else if clue == most {
        undecided(own)
    } else {
        0
    }
}

pub(super) fn reason(why: Why<impl Fn(usize) -> Facts>) -> Option<()> {
    let Why { literal, board, known, out } = why;
    let cell = literal.cell();
    let fact = literal.fact();
    let clue = u32::from(board.clues[cell]);
    let (kind, needed) = if fact & LARGER != 0 { (NOT_LARGER, 4 - clue) } else { (LARGER, clue) };
    let others = known(cell) & kind & !negated(fact);
    if others.count_ones() < needed {
        return None;
    }
    out.extend(Literal::each(cell, others).take(needed as usize));
    Some(())
}
