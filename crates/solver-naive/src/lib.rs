//! Brute force: every assignment of armies in turn, checked when complete.
//!
//! The armies turn like an odometer. For the clues `1 0` it tries `0 0`, then `0 1`, which fits.
//! A 3×3 grid has 10⁹ assignments, so that takes seconds. Pick it to read, not to run.
//!
//! ```
//! use solver_naive::{Naive, Puzzle, Solver};
//!
//! let puzzle = Puzzle::new(1, 2, [1, 0])?;
//! assert_eq!(Naive::default().solve(&puzzle).to_string(), "0 1\n");
//! # Ok::<(), solver_naive::GridError>(())
//! ```

use std::cmp::Ordering;

pub use solver_core::prelude::*;
use solver_core::{Cut, Event, Found, Meter};

const TOO_MANY: Cut =
    Cut::new("too many larger neighbours").because("{cell} has clue {clue}, and now has {larger}");
const TOO_FEW: Cut =
    Cut::new("too few larger neighbours").because("{cell} has clue {clue}, but has {larger}");

/// Tries every assignment. A node is one cell checked against its clue.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Naive;

impl Solver for Naive {
    fn name(&self) -> &'static str {
        "naive"
    }

    fn about(&self) -> &'static str {
        "It turns the armies like an odometer, and checks only full grids. A node is one clue checked, so \
         its tries do not add up to its nodes."
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        // The search is compiled twice, so that it pays nothing for a watcher who is not there.
        Meter::report(budget, |meter| {
            if meter.is_watched() {
                search::<true>(puzzle, meter)
            } else {
                search::<false>(puzzle, meter)
            }
        })
    }
}

fn search<const IS_WATCHED: bool>(puzzle: &Puzzle, meter: &mut Meter) -> Found {
    let mut armies = vec![0; puzzle.shape().cells()];
    let mut turned = 0;
    while !fits::<IS_WATCHED>(puzzle, &armies, turned, meter)? {
        let Some(cell) = armies.iter().rposition(|&army| army < puzzle.max_army()) else {
            return Ok(None);
        };
        armies[cell] += 1;
        armies[cell + 1..].fill(0);
        turned = cell;
    }
    Ok(Some(puzzle.answer(armies)))
}

/// `turned` is the first cell that differs from the grid before. Only a watcher needs that.
fn fits<const IS_WATCHED: bool>(
    puzzle: &Puzzle,
    armies: &[u8],
    turned: usize,
    meter: &mut Meter,
) -> Result<bool, GiveUp> {
    for (cell, &clue) in puzzle.clues().iter().enumerate() {
        meter.tick()?;
        let neighbours = puzzle.shape().neighbours(cell);
        let larger = neighbours.filter(|&other| armies[other] > armies[cell]).count();
        let against_clue = larger.cmp(&clue.into());
        if IS_WATCHED {
            show_check(armies, turned, cell, against_clue, meter);
        }
        if against_clue != Ordering::Equal {
            return Ok(false);
        }
    }
    Ok(true)
}

fn show_check(armies: &[u8], turned: usize, cell: usize, against_clue: Ordering, meter: &Meter) {
    // The changed armies are shown once, before the grid's first check.
    if cell == 0 {
        for (cell, &army) in armies.iter().enumerate().skip(turned) {
            meter.show(Event::Put { cell, army });
        }
    }
    meter.show(Event::Check(cell));
    match against_clue {
        Ordering::Less => meter.show(Event::Cut(TOO_FEW.at(cell))),
        Ordering::Equal => {}
        Ordering::Greater => meter.show(Event::Cut(TOO_MANY.at(cell))),
    }
}
