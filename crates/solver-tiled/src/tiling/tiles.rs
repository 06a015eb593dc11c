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
        let short_side = side.min(grid.rows()).min(grid.columns());
        let long_side = side.saturating_mul(side) / short_side;
        let even_part = |length: usize| {
            let parts = (length + long_side / 2) / long_side;
            length.div_ceil(parts.max(1))
        };
        let height = even_part(grid.rows());
        let width = even_part(grid.columns());
        Self { grid, height, width, across: grid.columns().div_ceil(width) }
    }

    pub(super) fn count(self) -> usize {
        self.grid.rows().div_ceil(self.height) * self.across
    }

    pub(super) fn rect(self, tile: usize) -> Rect {
        let top = tile / self.across * self.height;
        let left = tile % self.across * self.width;
        let bottom = self.grid.rows().min(top + self.height);
        Rect { top, left, bottom, right: self.grid.columns().min(left + self.width) }
    }

    /// One of four, so that no tiles of the same colour touch.
    pub(super) fn colour(self, tile: usize) -> usize {
        tile / self.across % 2 * 2 + tile % self.across % 2
    }

    /// The tile from which a wavefront spreads. In a single row or column of tiles it is the middle one,
    /// so that two threads have work.
    pub(super) fn origin(self) -> usize {
        let is_strip = self.across == 1 || self.across == self.count();
        if is_strip { (self.count() - 1) / 2 } else { 0 }
    }

    /// In steps from tile to tile.
    pub(super) fn distance_from_origin(self, tile: usize) -> usize {
        let origin = self.origin();
        let rows = (tile / self.across).abs_diff(origin / self.across);
        let columns = (tile % self.across).abs_diff(origin % self.across);
        rows + columns
    }

    /// For two tiles that touch: whether they do so along a side, and not just at a corner.
    pub(super) fn share_a_seam(self, tile: usize, other: usize) -> bool {
        let is_same_row = tile / self.across == other / self.across;
        let is_same_column = tile % self.across == other % self.across;
        is_same_row != is_same_column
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
