//! A piece of the grid, numbered on its own inside a frame of outside cells.
//!
//! ```text
//! . . . . . .    x  the cells to solve
//! . c c c c .    c  their neighbours, whose clues depend on them and so must hold too
//! . c x x c .    .  the neighbours of those: an army, but no clue
//! ```

use solver_core::{GiveUp, Meter, Puzzle};

use crate::facts::{Facts, OUTSIDE, Side, between, high, low};
use crate::rect::Rect;
use crate::rules::NO_CLUE;

/// The army of a cell that no tile has finished yet.
pub(crate) const UNSET: u8 = u8::MAX;

/// Cells of set-up between two looks at the clock.
const POLL_CELLS: usize = 1 << 16;

pub(crate) struct Window {
    area: Rect,
    /// One outside cell parts each row from the next.
    stride: usize,
    pub(crate) clues: Vec<u8>,
}

impl Window {
    pub(crate) fn new(puzzle: &Puzzle, to_solve: Rect, meter: &Meter) -> Result<Self, GiveUp> {
        let grid = puzzle.shape();
        let (with_clues, area) = (to_solve.grown(1, grid), to_solve.grown(2, grid));
        let stride = area.width() + 1;
        let mut window =
            Self { area, stride, clues: vec![NO_CLUE; (area.height() + 2) * stride + 1] };
        for (row, cells) in (with_clues.top..).zip(with_clues.rows(grid)) {
            let start = window.cell(row, with_clues.left);
            window.clues[start..][..cells.len()].copy_from_slice(&puzzle.clues()[cells]);
        }
        meter.poll().map(|()| window)
    }

    /// What is known at the start: finished armies stay as they are, except in `free`.
    pub(crate) fn facts(
        &self,
        puzzle: &Puzzle,
        armies: &[u8],
        free: Rect,
        meter: &Meter,
    ) -> Result<Vec<Facts>, GiveUp> {
        let any = between(0, puzzle.max_army());
        let mut facts = Vec::with_capacity(self.clues.len());
        for (row, cells) in (self.area.top..).zip(self.area.rows(puzzle.shape())) {
            if facts.len() % POLL_CELLS < self.stride {
                meter.poll()?;
            }
            facts.resize(self.cell(row, self.area.left), OUTSIDE);
            facts.extend((self.area.left..).zip(&armies[cells]).map(|(column, &army)| {
                if free.contains(row, column) || army == UNSET { any } else { between(army, army) }
            }));
        }
        facts.resize(self.clues.len(), OUTSIDE);
        Ok(facts)
    }

    /// Once every comparison is decided, the low bounds are a solution, and so are the high ones
    /// and their mean. The mean leaves the most room to the tiles still to come.
    pub(crate) fn armies(&self, facts: &[Facts], part: Rect) -> Vec<u8> {
        let mut armies = Vec::with_capacity(part.width() * part.height());
        for row in part.top..part.bottom {
            let facts = &facts[self.cell(row, part.left)..][..part.width()];
            armies.extend(facts.iter().map(|&facts| (low(facts) + high(facts)) / 2));
        }
        armies
    }

    /// For each cell, whether it and its four neighbours all have clue 0.
    pub(crate) fn inland(&self) -> Vec<bool> {
        let mut is_inland = vec![false; self.clues.len()];
        for (cell, around) in self.inside().zip(self.around(&self.clues)) {
            is_inland[cell] = around.iter().fold(self.clues[cell], |any, clue| any | clue) == 0;
        }
        is_inland
    }

    /// For each cell [`Self::inside`], the values of its neighbours, in a way that vectorises.
    pub(crate) fn around<T: Copy>(&self, values: &[T]) -> impl Iterator<Item = [T; 4]> {
        let inside = self.inside();
        let [up, left, right, down] =
            self.neighbours(inside.start).map(|first| &values[first..][..inside.len()]);
        (0..inside.len()).map(move |i| [up[i], left[i], right[i], down[i]])
    }

    /// The numbers between the frame's top and bottom. All have eight cells around them.
    pub(crate) fn inside(&self) -> std::ops::Range<usize> {
        self.stride + 1..self.clues.len() - self.stride - 1
    }

    /// In the order of [`Side::ALL`].
    #[inline]
    pub(crate) fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    pub(crate) fn neighbour(&self, cell: usize, side: Side) -> usize {
        self.neighbours(cell)[side as usize]
    }

    /// In reading order, the 2×2 block in which `cell` is this corner.
    #[inline]
    pub(crate) fn block(&self, cell: usize, corner: usize) -> [usize; 4] {
        let first = cell - corner % 2 - corner / 2 * self.stride;
        [first, first + 1, first + self.stride, first + self.stride + 1]
    }

    fn cell(&self, row: usize, column: usize) -> usize {
        (row - self.area.top + 1) * self.stride + column - self.area.left + 1
    }
}
