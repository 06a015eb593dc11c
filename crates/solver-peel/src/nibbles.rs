//! The judge's 3×3 grid in one word, four bits a cell, so that one subtraction serves all nine.
//!
//! ```text
//! clues    1 2 1
//!          3 4 0      0x0_012_0_043_0_121      the spare nibble after each row
//!          2 1 0                               catches what steps off its ends
//! ```

use solver_core::Cut;

use crate::board::{Board, Cells, Start};
use crate::words::{NO_ROOM, TOO_FEW_BORDERS};

const ALL: Cells = 0x0111_0111_0111;
const NEIGHBOURS: u64 = 0x0232_0343_0232;
const BORDERS: usize = 12;

/// The top bit of each nibble. Set before a subtraction, it is cleared by a borrow, which so goes
/// no further.
const GUARDS: u64 = 0x8888_8888_8888_8888;

#[derive(Default)]
pub(crate) struct Nibbles {
    armies: u64,
}

impl Nibbles {
    /// It fails if the clues ask for more than the borders can give.
    #[inline]
    pub(crate) fn start(clues: &[u8; 9]) -> Result<Start<Self>, Cut> {
        let owed = (0..9).fold(0, |word, cell| word | u64::from(clues[cell]) << place(cell));
        let total: usize = clues.iter().map(|&clue| usize::from(clue)).sum();
        let board = Self::default();
        // A cell whose neighbours are all larger is itself larger than none of them.
        let not_larger = (NEIGHBOURS | GUARDS) - owed;
        let pits = board.zeros(not_larger & !GUARDS) & ALL;
        let cramped = !(not_larger - board.neighbours_in(pits)) & ALL << 3;
        match (cramped == 0) & (total <= BORDERS) {
            true => Ok(Start { board, owed, ties: BORDERS - total }),
            false if cramped == 0 => Err(TOO_FEW_BORDERS),
            false => Err(NO_ROOM.at(Self::cell(cramped.trailing_zeros()))),
        }
    }

    #[inline]
    fn neighbours_in(&self, cells: Cells) -> u64 {
        self.steps(cells).iter().sum()
    }
}

impl Board for Nibbles {
    type Owed = u64;

    #[inline]
    fn cell(bit: u32) -> usize {
        (bit / 16 * 3 + bit % 16 / 4) as usize
    }

    #[inline]
    fn all(&self) -> Cells {
        ALL
    }

    #[inline]
    fn zeros(&self, owed: u64) -> Cells {
        ((GUARDS - owed) & GUARDS) >> 3
    }

    #[inline]
    fn steps(&self, cells: Cells) -> [Cells; 4] {
        [cells >> 16, cells >> 4, cells << 4, cells << 16]
    }

    #[inline]
    fn pay(&self, owed: u64, lifted: Cells, left: Cells) -> Result<u64, Cells> {
        let rest = (owed | GUARDS) - self.neighbours_in(lifted);
        let negative = !rest & left << 3;
        if negative == 0 { Ok(rest & !GUARDS) } else { Err(negative >> 3) }
    }

    #[inline]
    fn paint(&mut self, cells: Cells, army: u8) {
        self.armies |= cells * u64::from(army);
    }

    #[inline]
    fn armies(&self) -> Vec<u8> {
        Vec::from(std::array::from_fn::<_, 9, _>(|cell| (self.armies >> place(cell)) as u8 & 15))
    }
}

fn place(cell: usize) -> usize {
    cell / 3 * 16 + cell % 3 * 4
}
