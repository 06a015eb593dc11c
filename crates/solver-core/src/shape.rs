//! The size of a grid, and which cells are neighbours in it.

use std::fmt;

use crate::limits::{GridError, MAX_CELLS};

/// The rows and columns of a grid. Cells are numbered row by row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    columns: usize,
}

impl Shape {
    /// A shape of 1 to [`MAX_CELLS`] cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, GridError> {
        match rows.checked_mul(columns) {
            Some(1..=MAX_CELLS) => Ok(Self { rows, columns }),
            _ => Err(GridError::Size { rows, columns }),
        }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The row and the column of a cell, both from 0.
    #[inline]
    pub fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The cells above, left of, right of and below `cell`, as far as they exist.
    ///
    /// ```
    /// let shape = solver_core::Shape::new(2, 3)?;
    /// assert!(shape.neighbours(1).eq([0, 2, 4]));
    /// # Ok::<(), solver_core::GridError>(())
    /// ```
    #[inline]
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let (row, column) = self.place(cell);
        let inside = row < self.rows;
        let sides = [
            (inside && row > 0).then(|| cell - self.columns),
            (inside && column > 0).then(|| cell - 1),
            (inside && column + 1 < self.columns).then(|| cell + 1),
            (row < self.rows - 1).then(|| cell + self.columns),
        ];
        sides.into_iter().flatten()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
