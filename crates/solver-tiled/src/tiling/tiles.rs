//! A grid cut into tiles of even size, numbered row by row.

use solver_core::Shape;

use super::rect::Rect;

#[derive(Clone, Copy)]
pub(super) struct Tiles {
    grid: Shape,
    height: usize,
    width: usize,
    across: usize,
}

impl Tiles {
    /// Tiles of about `side` by `side`. A narrow grid gets long ones, of as many cells.
    pub(super) fn new(grid: Shape, side: usize) -> Self {
        let (rows, columns) = (grid.rows(), grid.columns());
        let side = side.saturating_mul(side) / side.min(rows).min(columns);
        let parts = |length: usize| ((length + side / 2) / side).max(1);
        let [height, width] = [rows, columns].map(|length| length.div_ceil(parts(length)));
        Self { grid, height, width, across: columns.div_ceil(width) }
    }

    pub(super) fn count(self) -> usize {
        self.grid.rows().div_ceil(self.height) * self.across
    }

    pub(super) fn rect(self, tile: usize) -> Rect {
        let (top, left) = (tile / self.across * self.height, tile % self.across * self.width);
        let bottom = self.grid.rows().min(top + self.height);
        Rect { top, left, bottom, right: self.grid.columns().min(left + self.width) }
    }

    pub(super) fn of_cell(self, cell: usize) -> usize {
        let (row, column) = self.grid.place(cell);
        row / self.height * self.across + column / self.width
    }

    /// One of four, so that no tiles of the same colour touch.
    pub(super) fn colour(self, tile: usize) -> usize {
        tile / self.across % 2 * 2 + tile % self.across % 2
    }

    /// The tiles just above it and just to its left.
    pub(super) fn before(self, tile: usize) -> impl Iterator<Item = usize> {
        let left = tile.checked_sub(1).filter(|_| !tile.is_multiple_of(self.across));
        tile.checked_sub(self.across).into_iter().chain(left)
    }

    /// The tile and those that touch it, even at a corner.
    pub(super) fn around(self, tile: usize) -> impl Iterator<Item = usize> {
        self.touching(self.rect(tile).grown(1, self.grid))
    }

    /// The tiles that have a cell in `area`.
    pub(super) fn touching(self, area: Rect) -> impl Iterator<Item = usize> {
        let columns = area.left / self.width..area.right.div_ceil(self.width);
        let rows = area.top / self.height..area.bottom.div_ceil(self.height);
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.across + column))
    }
}
