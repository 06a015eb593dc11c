//! The strategy that picks a strategy. Depend on this crate if you just want the answer.
//!
//! ```
//! use solver_auto::{Armies, Auto, Outcome, Puzzle, Solver};
//!
//! let puzzle = Puzzle::from_rows([[1, 2, 1], [1, 2, 1], [1, 1, 0]])?;
//! let Outcome::Solved(armies) = Auto::default().solve(&puzzle) else { unreachable!() };
//! assert!(armies[(0, 0)] < armies[(0, 1)]);
//! assert_eq!(armies.to_string().parse::<Armies>()?, armies);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Where there is no solution, [`explain`] says why.

pub use solver_core::prelude::*;
use solver_peel::Peel;
use solver_tiled::Tiled;
pub use solver_tiled::{Core, CoreCell, Explanation, explain};

/// Nodes that `peel` gets for each cell: they take about as long as `tiled` needs for a cell.
const PEEL_NODES_PER_CELL: u64 = 16;

/// Takes any puzzle. It gives `peel` a short try where the grid is small enough, then runs `tiled`.
///
/// It switches on shape and nodes, never on time, so its answer is the same on every run.
#[derive(Clone, Debug)]
pub struct Auto {
    peel_nodes_per_cell: u64,
    tiled: Tiled,
}

impl Default for Auto {
    #[inline]
    fn default() -> Self {
        Self::with_switch(PEEL_NODES_PER_CELL, Tiled::default())
    }
}

impl Auto {
    /// Switches to this `tiled` after so many nodes for each cell, for tests of the rare paths.
    #[doc(hidden)]
    #[inline]
    pub fn with_switch(peel_nodes_per_cell: u64, tiled: Tiled) -> Self {
        Self { peel_nodes_per_cell, tiled }
    }

    /// Whether every puzzle of this shape takes it less time than a person notices.
    #[doc(hidden)]
    pub fn is_prompt_on(shape: Shape) -> bool {
        shape.cells() <= Peel::MOST_CELLS
    }
}

impl Solver for Auto {
    fn name(&self) -> &'static str {
        "auto"
    }

    fn about(&self) -> &'static str {
        "On a grid of up to 64 cells it gives peel a short try. If that does not finish, or the grid is \
         larger, tiled takes over. Its nodes are those of both."
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let limit = budget.nodes().unwrap_or(u64::MAX);
        let share = self.peel_nodes_per_cell * puzzle.shape().cells() as u64;
        let budget = budget.started().with_nodes(share.min(limit));
        let first = Peel::default().solve_within(puzzle, &budget);
        if !matches!(first.outcome, Outcome::Unknown(GiveUp::TooLarge | GiveUp::NodeLimit)) {
            return first;
        }
        let second = self.tiled.solve_within(puzzle, &budget.with_nodes(limit - first.nodes));
        Report::new(second.outcome, first.nodes + second.nodes)
    }
}
