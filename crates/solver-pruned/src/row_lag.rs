//! The classic accepted solution, kept as the baseline for every speed ratio.

use std::cmp::Ordering;

use solver_core::{Budget, Cut, Event, Fault, Meter, Puzzle, Report, Solver};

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
        self.trace(puzzle, budget, |_| {})
    }
}

impl RowLag {
    /// Solves, and tells `watch` what it does.
    #[doc(hidden)]
    pub fn trace(&self, puzzle: &Puzzle, budget: &Budget, watch: impl FnMut(Event)) -> Report {
        Meter::report(budget, |meter| {
            // The check of the last row is one slow node among quick ones, which the meter cannot foresee.
            let long_rows = puzzle.shape().columns() > 1024;
            let tick = || {
                if long_rows {
                    meter.poll()?;
                }
                meter.tick()
            };
            Branch::default().walk(puzzle, inspect, tick, watch)
        })
    }
}

#[inline(always)]
fn inspect(board: &Board, Cell { row, column }: Cell) -> Result<(), Cut> {
    let check = |cell| match board.larger(cell).cmp(&board.clue(cell)) {
        Ordering::Less => Err(Fault::TooFew.at(board.number(cell))),
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(Fault::TooMany.at(board.number(cell))),
    };
    if row > 0 {
        check(Cell { row: row - 1, column })?;
    }
    if row + 1 == board.rows && column + 1 == board.columns {
        (0..board.columns).try_for_each(|column| check(Cell { row, column }))?;
    }
    Ok(())
}
