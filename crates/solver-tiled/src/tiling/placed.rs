//! A part of the grid, put on a board.

use std::ops::Range;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Shape};

use super::rect::Rect;
use super::window::UNSET;
use crate::board::{Board, NO_CLUE};
use crate::facts::{ABSENT, Facts, between};
use crate::search::Search;

/// A board, and where it lies in the grid.
pub(super) struct Placed {
    pub(super) board: Board,
    pub(super) area: Rect,
    pub(super) grid: Shape,
}

/// The cells of one row, by their numbers on the board and in the grid.
pub(super) struct Row {
    pub(super) on_board: Range<usize>,
    pub(super) in_grid: Range<usize>,
}

impl Placed {
    /// A board with the clues of this part, and their neighbours. It gives up unless there is room
    /// to search it as well.
    pub(super) fn new(patch: &Patch, with_clues: Rect) -> Result<Self, GiveUp> {
        let (grid, area) = (patch.shape(), with_clues.grown(1, patch.shape()));
        Search::need_room(area.height(), area.width())?;
        let mut placed = Self { board: Board::new(area.height(), area.width()), area, grid };
        for row in placed.rows(with_clues) {
            placed.board.clues[row.on_board].copy_from_slice(&patch.clues()[row.in_grid]);
        }
        Ok(placed)
    }

    /// Any army up to the cap, for each cell that a clue looks at.
    pub(super) fn root_facts(&self, patch: &Patch, with_clues: Rect) -> Vec<Facts> {
        let mut facts = vec![ABSENT; self.board.len()];
        self.rows(self.area).for_each(|row| facts[row.on_board].fill(between(0, patch.max_army())));
        if with_clues.rows(self.grid).any(|row| patch.clues()[row].contains(&Patch::BLANK)) {
            drop_bystanders(&self.board, &mut facts);
        }
        facts
    }

    /// The number in the grid of a cell of the board.
    pub(super) fn in_grid(&self, cell: usize) -> usize {
        let (past_first, stride) = (cell - self.board.cell(0, 0), self.board.stride());
        (self.area.top + past_first / stride) * self.grid.columns()
            + self.area.left
            + past_first % stride
    }

    pub(super) fn rows(&self, part: Rect) -> impl Iterator<Item = Row> + use<> {
        let first = self.board.cell(part.top - self.area.top, part.left - self.area.left);
        let starts = (first..).step_by(self.board.stride());
        starts
            .zip(part.rows(self.grid))
            .map(|(start, in_grid)| Row { on_board: start..start + in_grid.len(), in_grid })
    }

    /// The armies in some parts of the grid, by their cells on the board.
    pub(super) fn armies(&self, parts: &[Rect], armies: &[u8]) -> Vec<u8> {
        let mut copy = vec![UNSET; self.board.len()];
        for row in parts.iter().flat_map(|part| self.rows(part.within(self.area))) {
            copy[row.on_board].copy_from_slice(&armies[row.in_grid]);
        }
        copy
    }
}

/// Takes the cells that no clue looks at off the board.
fn drop_bystanders(board: &Board, facts: &mut [Facts]) {
    for (cell, around) in board.inside().zip(board.around(&board.clues)) {
        if board.clues[cell] == NO_CLUE && around == [NO_CLUE; 4] {
            facts[cell] = ABSENT;
        }
    }
}
