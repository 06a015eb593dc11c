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
        let mut owed = 0;
        let mut total = 0;
        for (cell, &clue) in clues.iter().enumerate() {
            owed |= u64::from(clue) << place(cell);
            total += usize::from(clue);
        }
        let board = Self::default();
        // For each cell, how many of its neighbours are not larger.
        let not_larger = (NEIGHBOURS | GUARDS) - owed;
        // A pit lies below all its neighbours, so it is one of those for each of them.
        let pits = board.zeros(not_larger & !GUARDS) & ALL;
        let room = not_larger - board.neighbours_in(pits);
        // The guards that either subtraction has cleared.
        let without_room = !room & (ALL << 3);
        if without_room != 0 {
            return Err(NO_ROOM.at(Self::cell(without_room.trailing_zeros())));
        }
        let ties = BORDERS.checked_sub(total).ok_or(TOO_FEW_BORDERS)?;
        Ok(Start { board, owed, ties })
    }

    /// For each cell, how many of its neighbours are among these.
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
        let negative = !rest & (left << 3);
        if negative == 0 { Ok(rest & !GUARDS) } else { Err(negative >> 3) }
    }

    #[inline]
    fn paint(&mut self, cells: Cells, army: u8) {
        self.armies |= cells * u64::from(army);
    }

    #[inline]
    fn armies(&self) -> Vec<u8> {
        let armies: [u8; 9] = std::array::from_fn(|cell| (self.armies >> place(cell)) as u8 & 0xf);
        armies.to_vec()
    }
}

/// The lowest bit of a cell's nibble.
fn place(cell: usize) -> usize {
    cell / 3 * 16 + cell % 3 * 4
}
