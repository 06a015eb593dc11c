//! The grid, turned so that its rows are the short way across.

use solver_core::{GiveUp, Puzzle};

pub(crate) struct Strip<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) width: usize,
    pub(crate) length: usize,
    /// How many bits of a frontier one cell takes.
    pub(crate) slot_bits: usize,
}

impl<'a> Strip<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Result<Self, GiveUp> {
        let (rows, columns) = (puzzle.shape().rows(), puzzle.shape().columns());
        let (width, length) = (rows.min(columns), rows.max(columns));
        if width * length > most_cells(width, puzzle.max_army()) {
            return Err(GiveUp::TooLarge);
        }
        Ok(Self { puzzle, width, length, slot_bits: slot_bits(puzzle.max_army()) })
    }

    pub(crate) fn steps(&self) -> usize {
        self.width * self.length
    }

    /// The cell of the puzzle that this step fills.
    pub(crate) fn cell(&self, step: usize) -> usize {
        if self.width == self.puzzle.shape().columns() {
            step
        } else {
            step % self.width * self.length + step / self.width
        }
    }
}

/// Counting takes memory in proportion to the cells times the frontiers, and there are about as many
/// of those as there are ways to fill one row.
pub(crate) fn most_cells(width: usize, max_army: u8) -> usize {
    if width > u64::BITS as usize / slot_bits(max_army) {
        return 0;
    }
    let row_fillings = (u64::from(max_army) + 1).pow(width as u32);
    match row_fillings {
        ..=1_000 => 1_000_000,
        1_001..=10_000 => 100_000,
        10_001..=100_000 => 10_000,
        _ => 0,
    }
}

/// The bits of one slot: enough for an army, and two more for the larger neighbours that it is owed.
fn slot_bits(max_army: u8) -> usize {
    (u8::BITS - max_army.leading_zeros()) as usize + 2
}
