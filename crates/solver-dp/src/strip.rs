//! The grid, turned so that its rows are the short way across.

use solver_core::{GiveUp, Puzzle};

pub(crate) struct Strip<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) width: usize,
    pub(crate) length: usize,
}

impl<'a> Strip<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Result<Self, GiveUp> {
        let (rows, columns) = (puzzle.shape().rows(), puzzle.shape().columns());
        let (width, length) = (rows.min(columns), rows.max(columns));
        // Counting takes memory in proportion to the cells times 10 to the width.
        match (width, width * length) {
            (..=3, ..=1_000_000) | (4, ..=100_000) | (5, ..=10_000) => {
                Ok(Self { puzzle, width, length })
            }
            _ => Err(GiveUp::TooLarge),
        }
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
