//! The search of [`Pruned`], split by rayon on the first cell's values.
//!
//! Ten branches are too uneven to keep even two cores busy, so each is split again on the second
//! cell: `0 0 …`, `0 1 …`, up to `9 9 …`. Threads take them in that order. The earliest branch with
//! a solution wins, so the answer is the one `Pruned` gives, and later branches stop at once.
//!
//! It gains where there is no solution, since every branch has to be searched, and loses on easy
//! puzzles, which take less time than waking a thread. It runs on the current rayon pool.
//!
//! ```
//! use solver_parallel::{Outcome, Parallel, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "3\n0 3 0\n3 0 3\n0 1 2".parse()?;
//! assert_eq!(Parallel::default().solve(&puzzle), Outcome::NoSolution);
//! # Ok::<(), solver_parallel::ParseError>(())
//! ```

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;
use solver_core::Meter;
pub use solver_core::prelude::*;
use solver_pruned::Pruned;

/// [`Pruned`] on all cores. A node is one army placed, on any thread.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Parallel;

impl Solver for Parallel {
    fn name(&self) -> &'static str {
        "parallel"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| {
            if puzzle.has_oversized_clue() {
                return Ok(None);
            }
            let allowance = meter.share();
            let levels = puzzle.max_army() + 1;
            // The earliest branch that has a solution or gave up. Either settles the outcome: past
            // a branch that gave up, a solution might not be the first one.
            let decisive = AtomicU8::new(u8::MAX);
            let is_beaten = |branch| decisive.load(Relaxed) < branch;
            let search = |branch| {
                let mut meter = allowance.meter();
                let tick = || if is_beaten(branch) { Err(GiveUp::Cancelled) } else { meter.tick() };
                let prefix = [branch / levels, branch % levels];
                let result = Pruned::branch(puzzle, &prefix, tick).transpose()?;
                decisive.fetch_min(branch, Relaxed);
                Some((branch, result))
            };
            let branches = (0..levels * levels).take_while(|&branch| !is_beaten(branch));
            let first = branches.par_bridge().filter_map(search).min_by_key(|(branch, _)| *branch);
            first.map(|(_, result)| result).transpose()
        })
    }
}
