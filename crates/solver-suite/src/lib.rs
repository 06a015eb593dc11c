//! Every strategy in one list, and the means to compare them: seeded puzzles, a cross-check of
//! their answers, and timing. Tests, benchmarks, fuzz targets and the command line all start here.
//!
//! ```
//! use solver_suite::{Budget, Family, Generator, Shape, agree, strategies};
//!
//! let budget = Budget::default().with_nodes(100_000);
//! for puzzle in Generator::new(Family::NearMiss, Shape::new(3, 3)?, 7).take(10) {
//!     agree(&puzzle, &strategies(), &budget)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agreement;
mod auto;
mod generator;
mod measure;
mod smooth;
mod space;
mod table;

pub use agreement::{Disagreement, agree};
pub use auto::Auto;
pub use generator::{Family, Generator};
pub use solver_core::prelude::*;
pub use solver_dp::{BigUint, Dp};

#[doc(hidden)]
pub use {
    agreement::{Trial, Verdict},
    measure::{JUDGE_TIME_LIMIT, Seconds, Standing, median, race, steady_time},
    solver_core::Progress,
    solver_tiled::Tiled,
    space::{all_puzzles, plausible_puzzles, symmetries},
    table::Table,
};

/// Every strategy. A line here puts a new one in the tests, benchmarks, fuzzing and command line.
pub fn strategies() -> Vec<Box<dyn Solver>> {
    vec![
        Box::new(solver_naive::Naive::default()),
        Box::new(solver_pruned::RowLag::default()),
        Box::new(solver_pruned::Pruned::default()),
        Box::new(solver_parallel::Parallel::default()),
        Box::new(solver_peel::Peel::default()),
        Box::new(solver_dp::Dp::default()),
        Box::new(solver_tiled::Tiled::default()),
        #[cfg(feature = "sat")]
        Box::new(solver_sat::Sat::default()),
        Box::new(Auto::default()),
    ]
}

/// The strategy of this name, if the list has one.
pub fn strategy(name: &str) -> Option<Box<dyn Solver>> {
    strategies().into_iter().find(|solver| solver.name() == name)
}
