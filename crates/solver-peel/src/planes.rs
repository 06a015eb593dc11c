//! Any grid of up to 64 cells, one bit a cell. A number for each cell takes one word for each of
//! its binary digits:
//!
//! ```text
//! numbers  0 3 4 1
//! ones     0 1 0 1
//! twos     0 1 0 0
//! fours    0 0 1 0
//! ```

use solver_core::{Cut, Puzzle};

use crate::board::{Board, Cells, Start};
use crate::words::{OVERSIZED, TOO_FEW_BORDERS};

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

pub(crate) struct Planes {
    cells: usize,
    columns: usize,
    not_first_column: Cells,
    armies: [Cells; 4],
}

impl Planes {
    /// It fails if the clues ask for more than the borders can give.
    #[inline]
    pub(crate) fn start(puzzle: &Puzzle) -> Result<Start<Self>, Cut> {
        if puzzle.has_oversized_clue() {
            return Err(OVERSIZED);
        }
        let shape = puzzle.shape();
        let clues = puzzle.clues();
        let total: usize = clues.iter().map(|&clue| usize::from(clue)).sum();
        let borders = 2 * clues.len() - shape.rows() - shape.columns();
        let ties = borders.checked_sub(total).ok_or(TOO_FEW_BORDERS)?;
        let owed = [0, 1, 2].map(|digit| plane_of(clues, digit));
        // A single row has the bits of a single column, and 64 would be too far to shift.
        let columns = if shape.rows() == 1 { 1 } else { shape.columns() };
        let mut board = Self { cells: clues.len(), columns, not_first_column: 0, armies: [0; 4] };
        // All the cells are a full row times the first column, as 111111 is 111 times 001001.
        let first_row = (1 << columns) - 1;
        let first_column = board.all() / first_row;
        board.not_first_column = !first_column;
        Ok(Start { board, owed, ties })
    }
}

impl Board for Planes {
    type Owed = [Cells; 3];

    #[inline]
    fn cell(bit: u32) -> usize {
        bit as usize
    }

    #[inline]
    fn all(&self) -> Cells {
        Cells::MAX >> (64 - self.cells)
    }

    #[inline]
    fn zeros(&self, [ones, twos, fours]: Self::Owed) -> Cells {
        !(ones | twos | fours)
    }

    #[inline]
    fn steps(&self, cells: Cells) -> [Cells; 4] {
        let inner = self.not_first_column;
        [cells >> self.columns, (cells & inner) >> 1, (cells << 1) & inner, cells << self.columns]
    }

    #[inline]
    fn pay(&self, mut owed: Self::Owed, lifted: Cells, left: Cells) -> Result<Self::Owed, Cells> {
        let mut negative = 0;
        // Long subtraction in binary, for all cells at once: once for each direction.
        for mut borrow in self.steps(lifted) {
            for digit in &mut owed {
                *digit ^= borrow;
                borrow &= *digit;
            }
            negative |= borrow;
        }
        if negative & left == 0 { Ok(owed) } else { Err(negative & left) }
    }

    #[inline]
    fn paint(&mut self, cells: Cells, army: u8) {
        for (digit, plane) in self.armies.iter_mut().enumerate() {
            *plane |= cells * Cells::from(army >> digit & 1);
        }
    }

    #[inline]
    fn armies(&self) -> Vec<u8> {
        let mut armies = Vec::with_capacity(self.cells.next_multiple_of(8));
        for first in (0..self.cells).step_by(8) {
            let mut eight_armies = 0;
            for (digit, plane) in self.armies.iter().enumerate() {
                eight_armies |= one_to_a_byte((plane >> first) as u8) << digit;
            }
            armies.extend(eight_armies.to_be_bytes());
        }
        armies.truncate(self.cells);
        armies
    }
}

/// The cells whose number has this binary digit.
#[inline]
fn plane_of(numbers: &[u8], digit: u32) -> Cells {
    let mut plane = 0;
    for number in numbers.iter().rev() {
        plane = (plane << 1) | Cells::from((number >> digit) & 1);
    }
    plane
}

/// Puts each bit in a byte of its own, the lowest bit in the highest byte.
#[inline]
fn one_to_a_byte(bits: u8) -> u64 {
    // The product holds copies nine bits apart, which leaves another of the bits at the top of each byte.
    let copies = u64::from(bits).wrapping_mul(0x8040_2010_0804_0201);
    (copies >> 7) & LOW_BITS
}
