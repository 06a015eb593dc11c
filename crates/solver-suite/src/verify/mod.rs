//! Is a strategy right?
//!
//! | module | job |
//! | --- | --- |
//! | `puzzles`, `fuzz` | the puzzles to try: from a fixed seed, or from a fuzzer's bytes |
//! | `stages` | takes a strategy through those of the fixed seed, and counts how it did |
//! | `tester` | the ways to try a strategy on a puzzle |
//! | `witness` | a second opinion on a puzzle |
//! | `shrink` | cuts down a puzzle that shows a fault |
//! | `fault`, `disagreement` | what went wrong, and the report on it |
//! | `watchdog` | reports a strategy that never returns |

mod disagreement;
mod fault;
mod fuzz;
mod puzzles;
mod shrink;
mod stages;
mod tester;
mod watchdog;
mod witness;

use solver_core::{Puzzle, Solver};

pub use disagreement::{Disagreement, printf};
pub use fuzz::{Fuzzer, fuzz};
pub use stages::Verified;
use stages::{RESERVE, Stages, share_of};
use tester::{Probe, Tester};

use crate::threads::on_one_thread;

/// Tests a strategy on seeded puzzles, and cuts down the first that shows a fault. It takes a few
/// seconds for a fast strategy in an optimised build.
///
/// The puzzles are the judge's inputs, every family under every cap in shapes from 1×1 to 1000×1000,
/// slopes that need every level or one more, and plateaus with islands. Giving up is not a fault. The
/// faults are:
///
/// - armies that do not fit, or `NoSolution` where some do;
/// - a panic;
/// - an answer that changes from run to run, or with the number of rayon's threads;
/// - more nodes than the budget allows, a search under a budget that is spent from the start, or
///   a late return after the time limit or a cancellation;
/// - finishing under 100 of the judge's 3×3 inputs, which is too few to say anything.
///
/// A strategy that never returns cannot be stopped. After a minute on one puzzle, `verify` writes
/// that puzzle to standard error and ends the process with status 101.
pub fn verify(solver: &dyn Solver) -> Result<Verified, Disagreement> {
    on_one_thread(|| Stages::run(&Tester { solver, second_witness: None }))
}

/// Looks for the faults of [`verify`] on one puzzle, and does not shrink it. The test that comes
/// with a [`Disagreement`] calls this.
pub fn verify_on(solver: &dyn Solver, puzzle: &Puzzle) -> Result<(), Disagreement> {
    let (tester, specimen) = (Tester { solver, second_witness: None }, puzzle.clone().into());
    let limits = share_of(RESERVE, puzzle);
    let result = on_one_thread(|| tester.test(&specimen, Probe::ALL, limits));
    result.map(drop).map_err(|fault| tester.report(fault, &specimen))
}
