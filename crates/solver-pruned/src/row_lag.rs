//! The classic accepted solution, kept as the baseline for every speed ratio.

use std::cmp::Ordering;

use solver_core::{Budget, Cut, GiveUp, Meter, Puzzle, Report, Solver};

use crate::board::{Board, Cell};
use crate::cuts::{TOO_FEW, TOO_MANY};
use crate::walk::{Branch, Rules};

/// After placing a cell, checks the finished cell above it; checks the last row at the end.
/// A node is one army placed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RowLag;

impl Solver for RowLag {
    fn name(&self) -> &'static str {
        "row-lag"
    }

    fn about(&self) -> &'static str {
        "It fills the cells in reading order. It checks a cell only when the one below is filled, and the \
         last row only at the very last cell. A node is one army placed."
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let rules = Lagging { has_long_rows: puzzle.shape().columns() > 1024 };
        Meter::report(budget, |meter| Branch::default().walk(puzzle, rules, meter))
    }
}

#[derive(Clone, Copy)]
struct Lagging {
    has_long_rows: bool,
}

impl Rules for Lagging {
    #[inline(always)]
    fn inspect(self, board: &Board, Cell { row, column }: Cell) -> Result<(), Cut> {
        if row > 0 {
            check(board, Cell { row: row - 1, column })?;
        }
        if row + 1 == board.rows && column + 1 == board.columns {
            for column in 0..board.columns {
                check(board, Cell { row, column })?;
            }
        }
        Ok(())
    }

    /// The check of a long last row is one slow node among quick ones, which the meter cannot foresee.
    #[inline(always)]
    fn tick(self, meter: &mut Meter) -> Result<(), GiveUp> {
        if self.has_long_rows {
            meter.poll()?;
        }
        meter.tick()
    }
}

/// Checks a cell against its clue. All its neighbours are filled.
#[inline(always)]
fn check(board: &Board, cell: Cell) -> Result<(), Cut> {
    match board.larger(cell).cmp(&board.clue(cell)) {
        Ordering::Less => Err(TOO_FEW.at(board.number(cell))),
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(TOO_MANY.at(board.number(cell))),
    }
}
