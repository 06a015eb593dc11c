//! Some of a puzzle's clues. It is a type of its own, so that no strategy meets a blank clue.
//!
//! This crate serves `solver-tiled` and the clauses for SAT solvers, and promises nothing to others.

use std::borrow::Cow;

use solver_core::{Puzzle, Shape};

/// A rectangle of a grid, whose cells may be blank: those have an army, and no clue to meet.
///
/// Invariant: a cell with a clue has all its neighbours in the rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch<'a> {
    top: usize,
    left: usize,
    shape: Shape,
    clues: Cow<'a, [u8]>,
    max_army: u8,
}

impl Patch<'_> {
    /// Stands in [`Self::clues`] for no clue.
    pub const BLANK: u8 = 7;

    /// The smallest patch with the clues of just these cells. `None` if there is no cell.
    pub fn of_cells(puzzle: &Puzzle, cells: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        let grid = puzzle.shape();
        let rows = cells.clone().map(|cell| cell / grid.columns());
        let columns = cells.clone().map(|cell| cell % grid.columns());
        let top = rows.clone().min()?.saturating_sub(1);
        let left = columns.clone().min()?.saturating_sub(1);
        let bottom = grid.rows().min(rows.max()? + 2);
        let right = grid.columns().min(columns.max()? + 2);
        let shape = Shape::new(bottom - top, right - left).ok()?;
        let mut clues = vec![Self::BLANK; shape.cells()];
        for cell in cells {
            let (row, column) = (cell / grid.columns() - top, cell % grid.columns() - left);
            clues[row * shape.columns() + column] = puzzle.clues()[cell];
        }
        Some(Self { top, left, shape, clues: clues.into(), max_army: puzzle.max_army() })
    }

    /// The same clues under another cap, of at most 9.
    pub fn under(&self, max_army: u8) -> Patch<'_> {
        Patch { clues: Cow::Borrowed(&self.clues), max_army, ..*self }
    }

    /// The grid's row, from 0, of the patch's first.
    pub fn top(&self) -> usize {
        self.top
    }

    /// The grid's column, from 0, of the patch's first.
    pub fn left(&self) -> usize {
        self.left
    }

    /// Its own rows and columns, by which its cells are numbered.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of one of its cells in a grid of this shape.
    pub fn cell_in(&self, grid: Shape, cell: usize) -> usize {
        let columns = self.shape.columns();
        (self.top + cell / columns) * grid.columns() + self.left + cell % columns
    }

    /// The number of one of that grid's cells in the patch, which must hold it.
    pub fn cell_from(&self, grid: Shape, cell: usize) -> usize {
        let (row, column) = (cell / grid.columns(), cell % grid.columns());
        (row - self.top) * self.shape.columns() + column - self.left
    }

    /// Row by row.
    pub fn clues(&self) -> &[u8] {
        &self.clues
    }

    /// `None` if the cell is blank.
    pub fn clue(&self, cell: usize) -> Option<u8> {
        Some(self.clues[cell]).filter(|&clue| clue != Self::BLANK)
    }

    /// The largest army allowed.
    pub fn max_army(&self) -> u8 {
        self.max_army
    }
}

/// The whole of it.
impl<'a> From<&'a Puzzle> for Patch<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        let (shape, max_army) = (puzzle.shape(), puzzle.max_army());
        Self { top: 0, left: 0, shape, clues: puzzle.clues().into(), max_army }
    }
}
