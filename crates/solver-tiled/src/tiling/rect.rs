//! Rectangles of cells.

use std::ops::Range;

use solver_core::Shape;

/// Rows `top..bottom` and columns `left..right` of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub(super) top: usize,
    pub(super) left: usize,
    pub(super) bottom: usize,
    pub(super) right: usize,
}

/// So many cells on each side of a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    pub(super) top: usize,
    pub(super) left: usize,
    pub(super) bottom: usize,
    pub(super) right: usize,
}

impl Rect {
    pub(super) fn whole(grid: Shape) -> Self {
        Self { top: 0, left: 0, bottom: grid.rows(), right: grid.columns() }
    }

    pub(super) fn of_cell(cell: usize, grid: Shape) -> Self {
        let (top, left) = grid.place(cell);
        Self { top, left, bottom: top + 1, right: left + 1 }
    }

    pub(super) fn width(self) -> usize {
        self.right - self.left
    }

    pub(super) fn height(self) -> usize {
        self.bottom - self.top
    }

    pub(super) fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.top.max(other.top) < self.bottom.min(other.bottom)
            && self.left.max(other.left) < self.right.min(other.right)
    }

    /// The cells that are in both. They must overlap.
    pub(super) fn common(self, other: Self) -> Self {
        Self {
            top: self.top.max(other.top),
            left: self.left.max(other.left),
            bottom: self.bottom.min(other.bottom),
            right: self.right.min(other.right),
        }
    }

    /// The smallest that holds both.
    pub(super) fn spanning(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// Wider by `ring` cells on every side, as far as the grid goes.
    pub(super) fn grown(self, ring: usize, grid: Shape) -> Self {
        self.with_margins(Margins { top: ring, left: ring, bottom: ring, right: ring }, grid)
    }

    /// The same with a width for each side.
    pub(super) fn with_margins(self, margins: Margins, grid: Shape) -> Self {
        Self {
            top: self.top.saturating_sub(margins.top),
            left: self.left.saturating_sub(margins.left),
            bottom: grid.rows().min(self.bottom + margins.bottom),
            right: grid.columns().min(self.right + margins.right),
        }
    }

    /// Narrower by `ring` cells on every side that is not an edge of the grid. It may have no cell.
    pub(super) fn shrunk(self, ring: usize, grid: Shape) -> Self {
        let inward = |edge: usize, of_grid: usize| if edge == of_grid { 0 } else { ring };
        let top = self.bottom.min(self.top + inward(self.top, 0));
        let left = self.right.min(self.left + inward(self.left, 0));
        let bottom = self.bottom.saturating_sub(inward(self.bottom, grid.rows())).max(top);
        let right = self.right.saturating_sub(inward(self.right, grid.columns())).max(left);
        Self { top, left, bottom, right }
    }

    /// The numbers of its cells in the grid, one range for each row.
    pub(crate) fn rows(self, grid: Shape) -> impl Iterator<Item = Range<usize>> + Clone {
        let starts = (self.top..self.bottom).map(move |row| row * grid.columns() + self.left);
        starts.map(move |start| start..start + self.width())
    }

    /// The numbers of its cells that are not in `inner`, which must lie within it.
    pub(super) fn without(self, inner: Self, grid: Shape) -> impl Iterator<Item = usize> {
        let above = Self { bottom: inner.top, ..self };
        let before = Self { left: self.left, right: inner.left, ..inner };
        let after = Self { left: inner.right, right: self.right, ..inner };
        let below = Self { top: inner.bottom, ..self };
        [above, before, after, below].into_iter().flat_map(move |part| part.rows(grid).flatten())
    }
}
