//! The classic accepted solution, kept as the baseline for every speed ratio.

use solver_core::{Budget, Meter, Puzzle, Report, Solver};

use crate::board::{Board, Cell};
use crate::walk::Branch;

/// After placing a cell, checks the finished cell above it; checks the last row at the end.
/// A node is one army placed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RowLag;

impl Solver for RowLag {
    fn name(&self) -> &'static str {
        "row-lag"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| {
            // The check of the last row is one slow node among quick ones, which the meter cannot foresee.
            let long_rows = puzzle.shape().columns() > 1024;
            Branch::default().walk(puzzle, accepts, || {
                if long_rows {
                    meter.poll()?;
                }
                meter.tick()
            })
        })
    }
}

fn accepts(board: &Board, Cell { row, column }: Cell) -> bool {
    let fits = |cell| board.larger(cell) == board.clue(cell);
    let is_last = row + 1 == board.rows && column + 1 == board.columns;
    (row == 0 || fits(Cell { row: row - 1, column }))
        && (!is_last || (0..board.columns).all(|column| fits(Cell { row, column })))
}
