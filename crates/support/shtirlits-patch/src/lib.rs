//! Some of a puzzle's clues. It is a type of its own, so that no strategy meets a blank clue.
//!
//! This crate serves `solver-tiled` and the clauses for SAT solvers, and promises nothing to others.

use std::borrow::Cow;
use std::ops::Range;

use solver_core::{Puzzle, Shape};

/// A rectangle of a grid, whose cells may be blank: those have an army, and no clue to meet.
///
/// Invariant: a cell with a clue has all its neighbours in the rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch<'a> {
    /// The grid's row, from 0, of the patch's first.
    pub top: usize,
    /// The grid's column, from 0, of the patch's first.
    pub left: usize,
    /// Its own rows and columns, by which its cells are numbered.
    pub shape: Shape,
    /// Row by row.
    pub clues: Cow<'a, [u8]>,
    /// The largest army allowed.
    pub max_army: u8,
}

impl Patch<'_> {
    /// Stands in [`Self::clues`] for no clue.
    pub const BLANK: u8 = 7;

    /// The smallest patch with the clues of just these cells, of which there must be one.
    pub fn only(&self, cells: impl Iterator<Item = usize> + Clone) -> Patch<'static> {
        let places = cells.clone().map(|cell| self.shape.place(cell));
        let rows = span(places.clone().map(|(row, _)| row), self.shape.rows());
        let columns = span(places.clone().map(|(_, column)| column), self.shape.columns());
        let shape = Shape::new(rows.len(), columns.len()).expect("there is a cell");
        let mut clues = vec![Self::BLANK; shape.cells()];
        for (cell, (row, column)) in cells.zip(places) {
            let (row, column) = (row - rows.start, column - columns.start);
            clues[row * columns.len() + column] = self.clues[cell];
        }
        let (top, left) = (self.top + rows.start, self.left + columns.start);
        Patch { top, left, shape, clues: clues.into(), max_army: self.max_army }
    }

    /// The row and the column of one of its cells in the grid.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        let (row, column) = self.shape.place(cell);
        (self.top + row, self.left + column)
    }

    /// The cells that are not blank.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.clues.len()).filter(|&cell| self.clue(cell).is_some())
    }

    /// `None` if the cell is blank.
    pub fn clue(&self, cell: usize) -> Option<u8> {
        match self.clues[cell] {
            Self::BLANK => None,
            clue => Some(clue),
        }
    }
}

/// The range that holds these rows or columns and their neighbours, on a side of this length.
fn span(indices: impl Iterator<Item = usize>, length: usize) -> Range<usize> {
    let (mut lowest, mut highest) = (length, 0);
    for index in indices {
        lowest = lowest.min(index);
        highest = highest.max(index);
    }
    lowest.saturating_sub(1)..length.min(highest + 2)
}

/// The whole of it.
impl<'a> From<&'a Puzzle> for Patch<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self {
            top: 0,
            left: 0,
            shape: puzzle.shape(),
            clues: puzzle.clues().into(),
            max_army: puzzle.max_army(),
        }
    }
}
