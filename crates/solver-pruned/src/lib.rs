//! Depth-first search over armies: fill the grid row by row, smallest army first, and back up as
//! soon as a clue is broken. A cell's *army* is the number that it holds, and its *clue* says how many
//! of its neighbours hold a larger one.
//!
//! [`RowLag`] and [`Pruned`] share the walk and differ in how soon they notice. Take the clues
//! `0 1 / 1 0` with the top row filled as `0 1`. `RowLag` goes on to try ten armies below the
//! corner. `Pruned` sees at once that the corner has a larger neighbour too many.
//!
//! Both return the first solution in dictionary order, and both take exponential time. Pick
//! `Pruned` for a solver that is short enough to verify by eye, on grids up to about 4×4.
//! [`solutions()`] lists all the solutions of such a grid.
//!
//! ```
//! use solver_pruned::{Outcome, Pruned, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "3\n1 2 1\n1 2 1\n1 1 0".parse()?;
//! assert_eq!(Pruned::default().solve(&puzzle).to_string(), "0 0 1\n1 1 2\n2 3 4\n");
//! assert_eq!(Pruned::default().solve(&"030/303/012".parse()?), Outcome::NoSolution);
//! # Ok::<(), solver_pruned::ParseError>(())
//! ```

mod board;
mod cuts;
mod pruned;
mod row_lag;
mod solutions;
mod split;
mod walk;

pub use pruned::Pruned;
pub use row_lag::RowLag;
pub use solutions::{solutions, solutions_within};
pub use solver_core::prelude::*;
#[doc(hidden)]
pub use walk::Branch;
