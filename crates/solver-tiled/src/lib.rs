//! Conflict-learning search on overlapping tiles: exact on any puzzle, exponential in the worst
//! case, and about linear in the number of cells on most.
//!
//! The search decides only *comparisons*, "this neighbour is larger", and keeps bounds on each army
//! as it goes. For the row of clues `1 1 0`:
//!
//! ```text
//! the first clue has one neighbour to count     a < b          a ≤ 8, b ≥ 1
//! so the second has only one left               a < b < c      a ≤ 7, b in 1..=8, c ≥ 2
//! all is decided; take the middle of each       3   4   5
//! ```
//!
//! Where nothing follows it guesses, and where a guess ends in a conflict it learns a clause and
//! takes back that guess alone. A large grid is cut into tiles, solved on the current rayon pool
//! with their finished surroundings fixed. Pick it for anything past 5×5.
//!
//! | module | job |
//! | --- | --- |
//! | `tiling` | which windows to solve, and what to do when one is stuck |
//! | `window`, `rect` | one piece of the grid |
//! | `search` | the loop: `decide`, `propagate`, `learn` |
//! | `facts`, `rules`, `reasons` | what is known of a cell, what follows from it, and why |
//! | `ledger`, `clauses`, `queue` | what the search remembers |
//!
//! ```
//! use solver_tiled::{Puzzle, Solver, Tiled};
//!
//! let puzzle = Puzzle::new(1, 3, [1, 1, 0])?;
//! assert_eq!(Tiled::default().solve(&puzzle).to_string(), "3 4 5\n");
//! # Ok::<(), solver_tiled::GridError>(())
//! ```

mod clauses;
mod decide;
mod facts;
mod learn;
mod ledger;
mod propagate;
mod queue;
mod reasons;
mod rect;
mod rules;
mod search;
mod tiling;
mod window;

use solver_core::Meter;
pub use solver_core::prelude::*;

use tiling::Tiling;

/// Takes any puzzle. A node is one visit to a cell to see what follows there.
#[derive(Clone, Debug, Default)]
pub struct Tiled {
    tiling: Tiling,
}

impl Tiled {
    /// With tiles so small that they often get stuck, for tests of the repairs.
    #[doc(hidden)]
    pub fn with_tiny_tiles(side: usize, look_ahead: usize) -> Self {
        Self { tiling: Tiling { side: side.max(1), look_ahead, first_ring: 1, ring_growth: 2 } }
    }
}

impl Solver for Tiled {
    fn name(&self) -> &'static str {
        "tiled"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| self.tiling.solve(puzzle, meter))
    }
}
