//! The same walk with sound cuts.

use solver_core::{Armies, Budget, GiveUp, Meter, Puzzle, Report, Solver};

use crate::walk::{Board, Cell, FLOOR, walk};

/// Backs up as soon as a cell can no longer meet its clue, or is larger than it need be.
/// A node is one army placed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pruned;

impl Pruned {
    /// The branch of the search in which the first cells hold `prefix`.
    #[doc(hidden)]
    pub fn branch(
        puzzle: &Puzzle,
        prefix: &[u8],
        tick: impl FnMut() -> Result<(), GiveUp>,
    ) -> Result<Option<Armies>, GiveUp> {
        walk(puzzle, prefix, accepts, tick)
    }

    /// Whether the search gets past these armies in the first cells.
    #[doc(hidden)]
    pub fn passes(puzzle: &Puzzle, prefix: &[u8]) -> bool {
        let mut board = Board::new(puzzle);
        prefix.iter().enumerate().all(|(number, &army)| {
            let cell = Cell { row: number / board.columns, column: number % board.columns };
            board.place(cell, FLOOR + army);
            accepts(&board, cell)
        })
    }
}

impl Solver for Pruned {
    fn name(&self) -> &'static str {
        "pruned"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| {
            if puzzle.has_oversized_clue() {
                return Ok(None);
            }
            Self::branch(puzzle, &[], || meter.tick())
        })
    }
}

/// Looks at the three cells that a new army bears on: above it, left of it, and its own.
#[inline]
fn accepts(board: &Board, cell @ Cell { row, column }: Cell) -> bool {
    let (below, right) = (u8::from(row + 1 < board.rows), u8::from(column + 1 < board.columns));
    (row == 0 || is_viable(board, Cell { row: row - 1, column }, 0))
        && (column == 0 || is_viable(board, Cell { row, column: column - 1 }, below))
        && is_viable(board, cell, below + right)
}

/// Whether a filled cell with `empty` empty neighbours can be part of the first solution.
#[inline]
fn is_viable(board: &Board, cell: Cell, empty: u8) -> bool {
    let army = board.army(cell);
    match board.clue(cell).checked_sub(board.larger(cell)) {
        None => false,
        // With no neighbour equal or just below, the army could shrink by one and change no
        // comparison. That solution comes earlier, so this one is not the first.
        Some(0) if empty == 0 => {
            army == FLOOR || board.neighbours(cell).iter().any(|&n| n == army || n + 1 == army)
        }
        Some(0) => true,
        Some(owed) => owed <= empty && army < board.ceiling,
    }
}
