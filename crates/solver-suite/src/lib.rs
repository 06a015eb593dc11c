//! Every strategy in one list, and the kit that tests and compares them. A strategy in a crate of
//! your own gets the same kit, and needs no other dependency:
//!
//! | to | call |
//! | --- | --- |
//! | write it | [`Solver`], with [`Meter`] to honour the [`Budget`] |
//! | test it | [`verify()`], or for more [`Verifier`] and [`verify_judge_inputs`] |
//! | fuzz it | [`fuzz`] |
//! | show its search to `shtirlits trace` | [`Meter::show`], with [`Event`] and [`Cut`] |
//! | race it | [`compare`], on [`Sets`] of puzzles |
//! | see whether a change hurt it | [`Scoreboard::json`], and later [`Baseline::compare`] and [`Scoreboard::changes`] |
//! | find its hard cases | [`Hunt`] |
//! | bench it | [`bench()`] |
//!
//! ```
//! use solver_suite::{Budget, Meter, Puzzle, Report, Solver, verify};
//!
//! /// Takes every puzzle for a flat one.
//! struct Flat;
//!
//! impl Solver for Flat {
//!     fn name(&self) -> &'static str {
//!         "flat"
//!     }
//!
//!     fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
//!         Meter::report(budget, |meter| {
//!             meter.tick()?;
//!             let is_flat = puzzle.clues().iter().all(|&clue| clue == 0);
//!             Ok(is_flat.then(|| puzzle.answer(vec![0; puzzle.shape().cells()])))
//!         })
//!     }
//! }
//!
//! let disagreement = verify(&Flat).unwrap_err();
//! assert_eq!(disagreement.puzzle().shape().cells(), 2);
//! ```

mod bench;
mod hunt;
mod list;
mod mistake;
mod race;
mod report;
mod sgu125;
mod threads;
mod verify;

pub use bench::{Bench, bench};
pub use hunt::{Hardest, Hunt};
pub use list::{strategies, strategies_with, strategy};
pub use race::{Baseline, Scoreboard, Sets, Trial, Verdict, compare};
pub use report::Changes;
pub use sgu125::JUDGE_TIME_LIMIT;
pub use shtirlits_puzzles::{Family, Generator};
pub use solver_auto::{Auto, Core, CoreCell, Explanation, explain};
pub use solver_core::prelude::*;
pub use solver_core::{Allowance, Cut, Event, Found, Meter};
pub use solver_dp::{BigUint, Dp};
pub use solver_pruned::{solutions, solutions_within};
pub use solver_tiled::Tiled;
pub use verify::{Disagreement, Fuzzer, Swept, Verified, Verifier};
pub use verify::{fuzz, verify, verify_judge_inputs, verify_on};

// These serve the command line, the judge and the benchmarks, and may change with them.
#[doc(hidden)]
pub use {
    list::is_traced_by_default,
    race::{
        Entrant, Entrants, Entry, Purpose, Race, Reply, Timing, entrants, sample, samples_wanted,
    },
    report::{Figure, Seconds, Standing, Table, Trace, grouped, machine, printable, timed_ratio},
    sgu125::hardest_judge_inputs,
    shtirlits_puzzles::Specimen,
    solver_parallel::Parallel,
    verify::printf,
};
