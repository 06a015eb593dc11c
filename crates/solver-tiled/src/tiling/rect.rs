//! Rectangles of cells.

use std::ops::Range;

use shtirlits_patch::Patch;
use solver_core::Shape;

/// Rows `top..bottom` and columns `left..right` of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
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
        let (top, left) = (cell / grid.columns(), cell % grid.columns());
        Self { top, left, bottom: top + 1, right: left + 1 }
    }

    pub(super) fn width(self) -> usize {
        self.right - self.left
    }

    pub(super) fn height(self) -> usize {
        self.bottom - self.top
    }

    pub(crate) fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// A rectangle of a patch, in the rows and columns of the patch's grid.
    pub(crate) fn in_grid_of(self, patch: &Patch) -> Self {
        let (top, left) = (self.top + patch.top(), self.left + patch.left());
        Self { top, left, bottom: top + self.height(), right: left + self.width() }
    }

    pub(crate) fn contains(self, cell: usize, grid: Shape) -> bool {
        (self.top..self.bottom).contains(&(cell / grid.columns()))
            && (self.left..self.right).contains(&(cell % grid.columns()))
    }

    /// Wider by `ring` cells on every side, as far as the grid goes.
    pub(super) fn grown(self, ring: usize, grid: Shape) -> Self {
        self.grown_by_side([ring; 4], grid)
    }

    /// The same with a width for each side, in the order of `Side::ALL`.
    pub(super) fn grown_by_side(self, [up, left, right, down]: [usize; 4], grid: Shape) -> Self {
        Self {
            top: self.top.saturating_sub(up),
            left: self.left.saturating_sub(left),
            bottom: grid.rows().min(self.bottom + down),
            right: grid.columns().min(self.right + right),
        }
    }

    /// The smallest that holds both.
    pub(super) fn joined(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// Cuts it into even blocks that are `side` long at least, unless it is shorter itself.
    pub(super) fn blocks(self, side: usize) -> impl Iterator<Item = Self> {
        let cuts = move |start: usize, length: usize| {
            let count = (length / side).max(1);
            (0..count).map(move |part| [part, part + 1].map(|cut| start + length * cut / count))
        };
        cuts(self.top, self.height()).flat_map(move |[top, bottom]| {
            cuts(self.left, self.width()).map(move |[left, right]| Self {
                top,
                left,
                bottom,
                right,
            })
        })
    }

    /// The cells that are in both. There must be one.
    pub(super) fn within(self, other: Self) -> Self {
        Self {
            top: self.top.max(other.top),
            left: self.left.max(other.left),
            bottom: self.bottom.min(other.bottom),
            right: self.right.min(other.right),
        }
    }

    /// The numbers of its cells in the grid, one range for each row.
    pub(crate) fn rows(self, grid: Shape) -> impl Iterator<Item = Range<usize>> {
        let starts = (self.top..self.bottom).map(move |row| row * grid.columns() + self.left);
        starts.map(move |start| start..start + self.width())
    }

    /// Exchanges its part of a whole grid's `values` for `own`, which go row by row.
    pub(super) fn swap(self, values: &mut [u8], grid: Shape, own: &mut [u8]) {
        for (row, own) in self.rows(grid).zip(own.chunks_mut(self.width())) {
            values[row].swap_with_slice(own);
        }
    }

    /// The numbers of the cells along its four sides. Some come twice.
    pub(super) fn rim(self, grid: Shape) -> impl Iterator<Item = usize> {
        let sides = [
            Self { bottom: self.top + 1, ..self },
            Self { right: self.left + 1, ..self },
            Self { left: self.right - 1, ..self },
            Self { top: self.bottom - 1, ..self },
        ];
        sides.into_iter().flat_map(move |side| side.rows(grid).flatten())
    }
}
