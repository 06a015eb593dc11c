//! The grid that is to be solved, and a part of it put on a board.

use std::ops::Range;

use shtirlits_patch::Patch;
use solver_core::Shape;

use super::rect::Rect;
use crate::board::{Board, NO_CLUE, Site};
use crate::facts::{ABSENT, between};
use crate::four::map;
use crate::tuning::Tuning;

/// The clues, and the thresholds under which they are solved.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) patch: &'a Patch<'a>,
    pub(crate) tuning: Tuning,
}

impl Task<'_> {
    pub(super) fn grid(self) -> Shape {
        self.patch.shape
    }
}

/// A board, and where it lies in the grid.
pub(super) struct Placed {
    /// Each cell that a clue looks at may have any army up to the cap.
    pub(super) board: Board,
    pub(super) area: Rect,
    grid: Shape,
}

/// The cells of one row, by their numbers on the board and in the grid.
pub(super) struct Row {
    pub(super) on_board: Range<usize>,
    pub(super) in_grid: Range<usize>,
}

impl Placed {
    /// A board with the clues of this part, and their neighbours.
    pub(super) fn new(patch: &Patch, with_clues: Rect) -> Self {
        let grid = patch.shape;
        let area = with_clues.grown(1, grid);
        let mut placed = Self { board: Board::new(area.height(), area.width()), area, grid };
        placed.board.site = Some(Site { grid, top: area.top, left: area.left });
        for row in placed.rows(with_clues) {
            placed.board.clues[row.on_board].copy_from_slice(&patch.clues[row.in_grid]);
        }
        for row in placed.rows(area) {
            placed.board.facts[row.on_board].fill(between(0, patch.max_army));
        }
        if with_clues.rows(grid).any(|row| patch.clues[row].contains(&Patch::BLANK)) {
            drop_bystanders(&mut placed.board);
        }
        placed
    }

    /// The cells of a part, row by row.
    pub(super) fn rows(&self, part: Rect) -> impl Iterator<Item = Row> + use<> {
        let first = self.board.cell(part.top - self.area.top, part.left - self.area.left);
        let rows = (first..).step_by(self.board.stride).zip(part.rows(self.grid));
        rows.map(|(start, in_grid)| Row { on_board: start..start + in_grid.len(), in_grid })
    }
}

/// Takes the cells that no clue looks at off the board.
fn drop_bystanders(board: &mut Board) {
    for cell in board.inside() {
        let around = map(board.neighbours(cell), |other| board.clues[other]);
        if board.clues[cell] == NO_CLUE && around == [NO_CLUE; 4] {
            board.facts[cell] = ABSENT;
        }
    }
}
