//! Hands the puzzle to CaDiCaL, a general SAT solver: the outside yardstick.
//!
//! There is a variable for each "this army is at least k" and each "this neighbour is larger". For
//! the clues `1 0`, the left cell's clue makes "the right one is larger" true, and from that follow
//! "right ≥ 1" and "left < 9".
//!
//! It takes up to 262,144 cells (512×512), at some 16 KB a cell, and needs a C++ compiler to build.
//! Pick it as a witness that shares no search with the other strategies.
//!
//! Past 256 cells, under a time limit or a cancel flag, CaDiCaL runs on a thread of its own. A call
//! that gives up returns at once, and that thread goes on freeing its memory for up to about as long
//! as the call took.
//!
//! ```
//! use solver_sat::{Outcome, Puzzle, Sat, Solver};
//!
//! let puzzle = Puzzle::new(1, 2, [1, 1])?;
//! assert_eq!(Sat::default().solve(&puzzle), Outcome::NoSolution);
//! # Ok::<(), solver_sat::GridError>(())
//! ```

mod search;
mod worker;

use solver_core::Meter;
pub use solver_core::prelude::*;

use search::search;
#[doc(hidden)]
pub use worker::wait_until_idle;

const MOST_CELLS: usize = 512 * 512;

/// Up to here CaDiCaL stops and frees its memory within milliseconds.
const MOST_CELLS_IN_PLACE: usize = 256;

/// CaDiCaL with its default settings. A node is one cell encoded or one clause learnt.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sat;

impl Solver for Sat {
    fn name(&self) -> &'static str {
        "sat"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let cells = puzzle.shape().cells();
        let budget = budget.started();
        if cells > MOST_CELLS {
            return Meter::report(&budget, |_| Err(GiveUp::TooLarge));
        }
        // With no limit to keep, the yardstick is timed as CaDiCaL alone, with no thread.
        let needs_worker = cells > MOST_CELLS_IN_PLACE && budget.can_interrupt();
        if needs_worker && let Some(report) = worker::search_aside(puzzle, &budget) {
            return report;
        }
        search(puzzle, &budget)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
