//! The rule of the puzzle, written plainly. No search uses it to cut, so it can judge them all.

use crate::{Armies, Puzzle, Shape};

/// The first thing wrong with an answer. Fields count rows and columns from 0, messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Mismatch {
    #[error("the armies are {armies}, but the puzzle is {puzzle}")]
    #[non_exhaustive]
    Shape { puzzle: Shape, armies: Shape },
    #[error("row {}, column {}: army {army} is outside 0 to {max_army}", row + 1, column + 1)]
    #[non_exhaustive]
    Army { row: usize, column: usize, army: u8, max_army: u8 },
    #[error(
        "row {}, column {}: the clue is {clue}, but the number of larger neighbours is {larger}",
        row + 1, column + 1
    )]
    #[non_exhaustive]
    Clue { row: usize, column: usize, clue: u8, larger: u8 },
}

/// Whether `armies` solve `puzzle`. Takes time linear in the number of cells.
pub fn check(puzzle: &Puzzle, armies: &Armies) -> Result<(), Mismatch> {
    let shape = puzzle.shape();
    let max_army = puzzle.max_army();
    if armies.shape() != shape {
        return Err(Mismatch::Shape { puzzle: shape, armies: armies.shape() });
    }
    for (cell, &army) in armies.values().iter().enumerate() {
        if army > max_army {
            let (row, column) = shape.place(cell);
            return Err(Mismatch::Army { row, column, army, max_army });
        }
    }
    for (cell, &clue) in puzzle.clues().iter().enumerate() {
        let larger = armies.larger_neighbours(cell);
        if larger != clue {
            let (row, column) = shape.place(cell);
            return Err(Mismatch::Clue { row, column, clue, larger });
        }
    }
    Ok(())
}
