//! Conflict-learning search on tiles: exact on any puzzle, exponential in the worst case, and about
//! linear in the number of cells on most.
//!
//! The search decides *comparisons*, "this neighbour is larger", and keeps bounds on each army as it
//! goes. For the row of clues `1 1 0`:
//!
//! ```text
//! the first clue has one neighbour to count     a < b          a ≤ 8, b ≥ 1
//! so the second has only one left               a < b < c      a ≤ 7, b in 1..=8, c ≥ 2
//! all is decided; take the middle of each       3   4   5
//! ```
//!
//! Where nothing follows it guesses, and where a guess ends in a conflict it learns a clause. A large
//! grid is cut into tiles, which are solved on several threads. Pick it for anything past 5×5.
//!
//! | module, from the bottom up | job |
//! | --- | --- |
//! | `four` | arrays of four sides or corners, in the inner loops |
//! | `facts`, `board` | what is known of a cell, and the cells of one search |
//! | `rules` | what follows from what, and why |
//! | `search` | one board: propagate, decide, learn |
//! | `tiling` | the whole grid: tiles, their shared plateaus, and their seams |
//! | `explain` | why a puzzle has no solution |
//! | `memory` | giving up where the system has none |
//! | `tuning` | every threshold |
//!
//! ```
//! use solver_tiled::{Puzzle, Solver, Tiled};
//!
//! let puzzle = Puzzle::new(1, 3, [1, 1, 0])?;
//! assert_eq!(Tiled::default().solve(&puzzle).to_string(), "3 4 5\n");
//! # Ok::<(), solver_tiled::GridError>(())
//! ```

mod board;
mod explain;
mod facts;
mod four;
mod memory;
mod rules;
mod search;
mod tiling;
mod tuning;

pub use solver_core::prelude::*;
use solver_core::{Event, Meter};

pub use explain::{Core, CoreCell, Explanation, explain};
use tiling::{Finding, Task};
use tuning::Tuning;

/// Takes any puzzle. A node is one visit to a cell to see what follows there. Work on many cells at once
/// counts less for each.
#[derive(Clone, Debug, Default)]
pub struct Tiled {
    tuning: Tuning,
}

impl Tiled {
    /// With tiles this small and every other threshold shrunk too, for tests of the rare paths.
    #[doc(hidden)]
    pub fn with_tiny_tiles(side: usize, look_ahead: usize) -> Self {
        Self { tuning: Tuning::tiny(side, look_ahead) }
    }

    /// [`explain()`] with these thresholds, for the same tests.
    #[doc(hidden)]
    pub fn explain(&self, puzzle: &Puzzle, budget: &Budget) -> Explanation {
        explain::explain_with(self.tuning, puzzle, budget)
    }
}

impl Solver for Tiled {
    fn name(&self) -> &'static str {
        "tiled"
    }

    fn about(&self) -> &'static str {
        "It works out which neighbours are larger, guesses where nothing follows, and learns from each dead \
         end. It fixes no army until the end. A node is one visit to a cell, and counts as a try there."
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| {
            // Under `auto`, the grid may still show what `peel` had tried.
            meter.show(Event::Restart(&[]));
            if puzzle.has_oversized_clue() {
                return Ok(None);
            }
            let task = Task { patch: &puzzle.into(), tuning: self.tuning };
            Ok(match tiling::solve(task, meter)? {
                Finding::Solved(armies) => Some(puzzle.answer(armies)),
                Finding::NoSolution(_) => None,
            })
        })
    }
}
