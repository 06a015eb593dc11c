//! Takes rows or columns out of a puzzle.
//!
//! Dropping a row of clues nearly always leaves a puzzle with no solution, which hides most faults.
//! So where armies are known, each cut is tried on them first, and the clues are worked out again.

use std::ops::Range;

use shtirlits_puzzles::Specimen;
use solver_core::Shape;

use super::recipe::shape;

/// The cuts of one length start at about so many places along a side, at most.
const MOST_STARTS: usize = 16;

pub(super) enum Cut {
    Rows(Range<usize>),
    Columns(Range<usize>),
}

impl Cut {
    /// Long cuts first: half of a side at each end and between, then a quarter, and so on down to
    /// `shortest`, which is at least 1.
    pub(super) fn all(shape: Shape, shortest: usize) -> Vec<Self> {
        let mut cuts = Vec::new();
        let mut length = shape.rows().max(shape.columns()) / 2;
        while length >= shortest {
            cuts.extend(stretches(shape.rows(), length).into_iter().map(Self::Rows));
            cuts.extend(stretches(shape.columns(), length).into_iter().map(Self::Columns));
            length /= 2;
        }
        cuts
    }

    /// The puzzles that the cut can leave: that of the remaining armies, the remaining clues lowered
    /// to the neighbour counts, and the remaining clues as they are.
    pub(super) fn apply(&self, specimen: &Specimen) -> Vec<Specimen> {
        let cap = specimen.puzzle().max_army();
        let before = specimen.puzzle().shape();
        let after = match self {
            Self::Rows(rows) => shape(before.rows() - rows.len(), before.columns()),
            Self::Columns(columns) => shape(before.rows(), before.columns() - columns.len()),
        };

        let mut results = Vec::new();
        if let Some(armies) = specimen.solution() {
            results.push(Specimen::from_armies(after, self.rest(before, armies.values()), cap));
        }
        let clues = self.rest(before, specimen.puzzle().clues());
        let lowered = |cell: usize| clues[cell].min(after.neighbours(cell).count() as u8);
        results.push(Specimen::from_clues(after, (0..after.cells()).map(lowered).collect(), cap));
        results.push(Specimen::from_clues(after, clues, cap));
        results
    }

    /// The values of the cells that stay.
    fn rest(&self, shape: Shape, values: &[u8]) -> Vec<u8> {
        let stays = |&cell: &usize| {
            let (row, column) = shape.place(cell);
            match self {
                Self::Rows(rows) => !rows.contains(&row),
                Self::Columns(columns) => !columns.contains(&column),
            }
        };
        (0..shape.cells()).filter(stays).map(|cell| values[cell]).collect()
    }
}

/// Stretches of this length that leave something of the side, from its far end back.
fn stretches(side: usize, length: usize) -> Vec<Range<usize>> {
    if length >= side {
        return Vec::new();
    }
    let last_start = side - length;
    let step = length.max(side / MOST_STARTS);
    let starts = (0..last_start).step_by(step).chain([last_start]);
    starts.rev().map(|start| start..start + length).collect()
}
