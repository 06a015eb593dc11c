//! Lifts off the largest armies level by level, on bitboards.
//!
//! The largest armies have clue 0, and adjacent cells of clue 0 are equal. So the top level is a
//! union of connected groups of zeros. Lift them off, lower their neighbours' clues, and the rest
//! is the same puzzle with one level fewer:
//!
//! ```text
//! 0 1   lift the corner    . 0   lift the group    9 8
//! 1 0   --------------->   0 0   -------------->   8 8
//! ```
//!
//! The only choice is which groups to lift, and lifting them all can be wrong: lifting both corners
//! above would take each 1 to −1. A group that stays behind must wait until it has grown, because
//! lifting it unchanged later is no better than lifting it now. So no position is searched twice.
//!
//! The search allocates nothing and holds no table. It takes up to 64 cells of any shape, and is
//! the fastest on most such puzzles. But its worst case is exponential in the number of groups: pick
//! it alone up to 25 cells, and past that with a node budget and a fallback, as `auto` does.
//!
//! ```
//! use solver_peel::{Peel, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "2\n0 1\n1 0".parse()?;
//! assert_eq!(Peel::default().solve(&puzzle).to_string(), "9 8\n8 8\n");
//! # Ok::<(), solver_peel::ParseError>(())
//! ```

mod board;
mod nibbles;
mod planes;
mod search;
mod words;

pub use solver_core::prelude::*;
use solver_core::{Found, Meter};

use nibbles::Nibbles;
use planes::Planes;

/// Peels grids of up to 64 cells. A node is one set of groups tried at one level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Peel;

impl Peel {
    /// Past this it gives up at once: a plane of the grid is one word.
    #[doc(hidden)]
    pub const MOST_CELLS: usize = 64;
}

impl Solver for Peel {
    fn name(&self) -> &'static str {
        "peel"
    }

    fn about(&self) -> &'static str {
        words::ABOUT
    }

    // Inlined into `solve`, the empty budget and the copies of the report fall away.
    #[inline(always)]
    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(
            budget,
            #[inline(always)]
            |meter| {
                // The search is compiled twice, so that it pays nothing for a watcher who is not there.
                if meter.is_watched() {
                    solve_watched(puzzle, meter)
                } else {
                    solve::<false>(puzzle, meter)
                }
            },
        )
    }
}

#[cold]
fn solve_watched(puzzle: &Puzzle, meter: &mut Meter) -> Found {
    solve::<true>(puzzle, meter)
}

#[inline(always)]
fn solve<const IS_WATCHED: bool>(puzzle: &Puzzle, meter: &mut Meter) -> Found {
    match puzzle.clues().try_into() {
        Ok(nine_clues) if puzzle.shape().rows() == 3 => {
            search::solve::<_, IS_WATCHED>(puzzle, Nibbles::start(nine_clues), meter)
        }
        _ => solve_any_shape::<IS_WATCHED>(puzzle, meter),
    }
}

/// Kept out of line, so that the 3×3 path stays short.
#[inline(never)]
fn solve_any_shape<const IS_WATCHED: bool>(puzzle: &Puzzle, meter: &mut Meter) -> Found {
    if puzzle.shape().cells() > Peel::MOST_CELLS {
        return Err(GiveUp::TooLarge);
    }
    search::solve::<_, IS_WATCHED>(puzzle, Planes::start(puzzle), meter)
}
