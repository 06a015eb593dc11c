//! Rectangles of cells.

use std::ops::Range;

use solver_core::Shape;

/// Rows `top..bottom` and columns `left..right` of a grid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rect {
    pub(crate) top: usize,
    pub(crate) left: usize,
    pub(crate) bottom: usize,
    pub(crate) right: usize,
}

impl Rect {
    pub(crate) fn whole(shape: Shape) -> Self {
        Self { top: 0, left: 0, bottom: shape.rows(), right: shape.columns() }
    }

    pub(crate) fn width(self) -> usize {
        self.right - self.left
    }

    pub(crate) fn height(self) -> usize {
        self.bottom - self.top
    }

    /// Wider by `ring` cells on every side, as far as the grid goes.
    pub(crate) fn grown(self, ring: usize, grid: Shape) -> Self {
        Self {
            top: self.top.saturating_sub(ring),
            left: self.left.saturating_sub(ring),
            bottom: grid.rows().min(self.bottom + ring),
            right: grid.columns().min(self.right + ring),
        }
    }

    pub(crate) fn contains(self, row: usize, column: usize) -> bool {
        (self.top..self.bottom).contains(&row) && (self.left..self.right).contains(&column)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.top < other.bottom
            && other.top < self.bottom
            && self.left < other.right
            && other.left < self.right
    }

    /// The numbers of its cells in the grid, one range for each row.
    pub(crate) fn rows(self, grid: Shape) -> impl Iterator<Item = Range<usize>> {
        let starts = (self.top..self.bottom).map(move |row| row * grid.columns() + self.left);
        starts.map(move |start| start..start + self.width())
    }
}
