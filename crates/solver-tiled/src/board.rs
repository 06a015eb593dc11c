//! The clues that one search sees, numbered inside a frame of absent cells.
//!
//! ```text
//! . . . .
//! . . . .    One absent cell parts each row from the next, and two rows of them lie above and
//! . c c c    below. So every cell has its neighbours' neighbours at fixed distances.
//! . c c c
//! . . . .
//! . . . .
//! ```

use std::ops::Range;

use shtirlits_patch::Patch;
use solver_core::{Event, GiveUp, Meter, Shape};

use crate::facts::{ABSENT, Facts, Side};
use crate::four::map;

/// The clue of a cell that is absent or blank, or whose neighbours are not all on the board.
pub(crate) const NO_CLUE: u8 = Patch::BLANK;

#[derive(Clone)]
pub(crate) struct Board {
    /// How far apart the numbers of two rows are.
    pub(crate) stride: usize,
    pub(crate) clues: Vec<u8>,
    /// The *root facts*: what is given of each cell.
    pub(crate) facts: Vec<Facts>,
    /// `None` if its cells stand for no part of the grid.
    pub(crate) site: Option<Site>,
}

/// Where a board lies in the grid.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub(crate) grid: Shape,
    pub(crate) top: usize,
    pub(crate) left: usize,
}

impl Board {
    /// A board on which every cell is still absent.
    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        let len = (rows + 4) * (columns + 1) + 2;
        Self {
            stride: columns + 1,
            clues: vec![NO_CLUE; len],
            facts: vec![ABSENT; len],
            site: None,
        }
    }

    /// Counts one node, which is spent on this cell.
    #[inline(always)]
    pub(crate) fn tick(&self, cell: usize, meter: &mut Meter) -> Result<(), GiveUp> {
        meter.tick()?;
        if meter.is_watched() {
            self.show_visit(cell, meter);
        }
        Ok(())
    }

    #[cold]
    fn show_visit(&self, cell: usize, meter: &Meter) {
        let Some(Site { grid, top, left }) = self.site else { return };
        let (row, column) = self.place(cell);
        meter.show(Event::Visit((top + row) * grid.columns() + left + column));
    }

    /// How many cells there are, with the frame.
    pub(crate) fn len(&self) -> usize {
        self.clues.len()
    }

    /// How many cells are not absent.
    pub(crate) fn count_present(&self) -> usize {
        self.facts.iter().map(|&facts| u32::from(facts != ABSENT)).sum::<u32>() as usize
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> usize {
        (row + 2) * self.stride + column + 1
    }

    pub(crate) fn rows(&self) -> usize {
        (self.len() - 2) / self.stride - 4
    }

    pub(crate) fn columns(&self) -> usize {
        self.stride - 1
    }

    /// The row and the column of a cell. One of the frame is taken as the nearest one inside.
    fn place(&self, cell: usize) -> (usize, usize) {
        let row = (cell / self.stride).saturating_sub(2).min(self.rows() - 1);
        let column = (cell % self.stride).saturating_sub(1);
        (row, column)
    }

    /// The cells between the frame's top and bottom.
    pub(crate) fn inside(&self) -> Range<usize> {
        2 * self.stride + 1..self.len() - 2 * self.stride - 1
    }

    /// In the order of [`Side::ALL`].
    #[inline]
    pub(crate) fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    pub(crate) fn neighbour(&self, cell: usize, side: Side) -> usize {
        self.neighbours(cell)[side as usize]
    }

    /// For each cell [`Self::inside`], the values of its neighbours, in a way that vectorises.
    pub(crate) fn around<T: Copy>(&self, values: &[T]) -> impl Iterator<Item = [T; 4]> {
        let inside = self.inside();
        let from = |first: usize| &values[first..][..inside.len()];
        let [up, left, right, down] = map(self.neighbours(inside.start), from);
        (0..inside.len()).map(move |i| [up[i], left[i], right[i], down[i]])
    }

    /// In reading order, the 2×2 block in which `cell` is this corner.
    #[inline]
    pub(crate) fn block(&self, cell: usize, corner: usize) -> [usize; 4] {
        let first = cell - corner % 2 - corner / 2 * self.stride;
        [first, first + 1, first + self.stride, first + self.stride + 1]
    }
}
