//! A board cut into sixteen strips, which are worked on side by side in the lanes of a vector.
//!
//! The cells are numbered in *lines* along the board's shorter side, with one absent cell after each
//! line. So a wide board is transposed. Each strip is as many of those numbers, and a *place* is the
//! same position in every strip.
//!
//! ```text
//! lane 0    a b c . d e      The place after the last of one lane is the first of the next.
//! lane 1    f . g h i .
//! ```

use crate::board::Board;
use crate::facts::Side;

/// It is the same on every processor, as it decides the order of the arithmetic.
pub(super) const LANES: usize = 16;

pub(super) struct Strips {
    /// How many places lie between a cell and its neighbour in the next line.
    pub(super) line: usize,
    /// For each place and lane, the board's cell. Where there is none, it is the first of the frame.
    pub(super) cells: Vec<[u32; LANES]>,
    /// Where on the board the neighbours lie: in the line before, next in this line, in the line after,
    /// and before in this line.
    pub(super) clockwise: [Side; 4],
}

impl Strips {
    pub(super) fn new(board: &Board) -> Self {
        let is_transposed = board.columns() > board.rows();
        let lines = board.rows().max(board.columns());
        let cells_in_line = board.rows().min(board.columns());
        let line = cells_in_line + 1;
        // A block reaches one line and one cell ahead, and must lie within two strips. One more absent
        // line keeps the last strip apart from the first.
        let places = ((lines + 1) * line).div_ceil(LANES).max(line + 1);
        let mut cells = vec![[0; LANES]; places];
        for down in 0..lines {
            for along in 0..cells_in_line {
                let cell =
                    if is_transposed { board.cell(along, down) } else { board.cell(down, along) };
                let number = down * line + along;
                cells[number % places][number / places] = cell as u32;
            }
        }
        let clockwise = if is_transposed {
            [Side::Left, Side::Down, Side::Right, Side::Up]
        } else {
            [Side::Up, Side::Right, Side::Down, Side::Left]
        };
        Self { line, cells, clockwise }
    }

    pub(super) fn places(&self) -> usize {
        self.cells.len()
    }

    /// For each place and lane, the value of its cell.
    pub(super) fn gather<T: Copy + Into<u32>>(&self, values: &[T]) -> Vec<[u32; LANES]> {
        self.cells.iter().map(|cells| cells.map(|cell| values[cell as usize].into())).collect()
    }
}
