//! The facts of a rectangle, on their way from a window to the ledger or back.

use shtirlits_patch::Patch;

use super::placed::{Placed, Row};
use super::rect::Rect;
use crate::facts::{ABSENT, BOUNDS, Facts, NOT_LARGER, Side, between};
use crate::search::Search;

#[derive(Clone)]
pub(super) struct Sheet {
    pub(super) part: Rect,
    /// Row by row. There must be no comparison with a cell past the left or the right edge of the grid.
    pub(super) entries: Vec<Facts>,
    /// Whether its bounds may be much tighter than its comparisons make them.
    pub(super) is_cramped: bool,
}

impl Sheet {
    /// What a solved search has found for a part of its board.
    pub(super) fn read(part: Rect, patch: &Patch, placed: &Placed, search: &Search) -> Self {
        let mut entries = vec![0; part.cells()];
        for (row, entries) in placed.rows(part).zip(entries.chunks_mut(part.width())) {
            read_row(row, patch, search.facts(), entries);
            if part.left == 0 {
                entries[0] &= !Side::Left.either();
            }
            if part.right == patch.shape.columns() {
                entries[part.width() - 1] &= !Side::Right.either();
            }
        }
        Self { part, entries, is_cramped: !search.has_plain_bounds() }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Facts]> {
        self.entries.chunks(self.part.width())
    }

    /// By the cell's row and column in the grid.
    pub(super) fn at(&self, row: usize, column: usize) -> Facts {
        self.entries[(row - self.part.top) * self.part.width() + column - self.part.left]
    }
}

/// A zero that was hollowed out is level with the nearest cell on its left that was not.
fn read_row(row: Row, patch: &Patch, facts: &[Facts], entries: &mut [Facts]) {
    let mut nearest = facts[..row.on_board.start].iter().copied().rfind(|&own| own != ABSENT);
    let cells = facts[row.on_board].iter().zip(&patch.clues[row.in_grid]);
    for (entry, (&own, &clue)) in entries.iter_mut().zip(cells) {
        *entry = if own != ABSENT {
            nearest = Some(own);
            if clue == Patch::BLANK { own & BOUNDS } else { own }
        } else if clue == Patch::BLANK {
            between(0, patch.max_army)
        } else {
            (nearest.expect("a plateau keeps its rim") & BOUNDS) | NOT_LARGER
        };
    }
}
