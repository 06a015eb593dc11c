//! Rows whose number and length were not given beforehand.

use super::error::{ParseError, Position};
use crate::{GridError, MAX_CELLS, Shape};

#[derive(Default)]
pub(super) struct Rows {
    /// Those of the finished rows, and then of the present one.
    pub(super) values: Vec<u8>,
    /// Of the finished rows.
    shape: Option<Shape>,
}

impl Rows {
    /// So many values show that the present row is too long, so no more need be read.
    pub(super) fn too_many(&self) -> usize {
        1 + self.shape.map_or(MAX_CELLS, |shape| shape.cells() + shape.columns())
    }

    /// Finishes the present row, which a refusal places `at`.
    pub(super) fn end_row(&mut self, at: Position) -> Result<Shape, ParseError> {
        let (rows, cells) = self.shape.map_or((0, 0), |shape| (shape.rows(), shape.cells()));
        let length = self.values.len() - cells;
        let columns = self.shape.map_or(length, Shape::columns);
        if length != columns {
            let found =
                if length < columns { length.to_string() } else { format!("over {columns}") };
            return Err(at.found(
                format_args!("a row of {found}"),
                format_args!("{columns} as in the first"),
            ));
        }
        let shape = Shape::new(rows + 1, columns).map_err(|why| at.error(why))?;
        Ok(*self.shape.insert(shape))
    }

    /// Counts whole rows that were added at once, within the limit on cells.
    pub(super) fn end_rows(&mut self, columns: usize) -> usize {
        self.shape = Shape::new(self.values.len() / columns, columns).ok();
        self.values.len() / columns
    }

    /// The grid that `build` makes of them.
    pub(super) fn finish<T>(
        self,
        at: Position,
        build: fn(usize, usize, Vec<u8>) -> Result<T, GridError>,
    ) -> Result<T, ParseError> {
        let (rows, columns) = self.shape.map_or((0, 0), |shape| (shape.rows(), shape.columns()));
        build(rows, columns, self.values).map_err(|why| at.error(why))
    }
}
