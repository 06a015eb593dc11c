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
use solver_core::{Event, Fault, Meter};

/// Tries every assignment. A node is one cell held against its clue.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Naive;

impl Solver for Naive {
    fn name(&self) -> &'static str {
        "naive"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        self.trace(puzzle, budget, |_| {})
    }
}

impl Naive {
    /// Solves, and tells `watch` what it does.
    #[doc(hidden)]
    pub fn trace(&self, puzzle: &Puzzle, budget: &Budget, mut watch: impl FnMut(Event)) -> Report {
        Meter::report(budget, |meter| {
            let (mut armies, mut changed) = (vec![0; puzzle.shape().cells()], 0);
            loop {
                (changed..armies.len())
                    .for_each(|cell| watch(Event::Put { cell, army: armies[cell] }));
                if fits(puzzle, &armies, meter, &mut watch)? {
                    return Ok(Some(puzzle.answer(armies)));
                }
                let Some(cell) = armies.iter().rposition(|&army| army < puzzle.max_army()) else {
                    return Ok(None);
                };
                armies[cell] += 1;
                armies[cell + 1..].fill(0);
                changed = cell;
            }
        })
    }
}

fn fits(
    puzzle: &Puzzle,
    armies: &[u8],
    meter: &mut Meter,
    watch: &mut impl FnMut(Event),
) -> Result<bool, GiveUp> {
    for (cell, &clue) in puzzle.clues().iter().enumerate() {
        meter.tick()?;
        let larger = puzzle.shape().neighbours(cell).filter(|&other| armies[other] > armies[cell]);
        let verdict = match larger.count().cmp(&clue.into()) {
            Ordering::Less => Err(Fault::TooFew.at(cell)),
            Ordering::Equal => Ok(()),
            Ordering::Greater => Err(Fault::TooMany.at(cell)),
        };
        watch(Event::Check(cell));
        watch(Event::Node(verdict));
        if verdict.is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}
