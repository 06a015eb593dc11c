//! `verify`, and its settings.

use std::time::Duration;

use shtirlits_puzzles::Specimen;
use solver_core::{Puzzle, Solver};

use super::disagreement::Disagreement;
use super::effort::Effort;
use super::stages::Stages;
use super::verified::Verified;
use crate::threads::on_one_thread;

/// The default time limit for each round of puzzles, in seconds.
const SECONDS_PER_ROUND: u64 = 300;

/// Tests a strategy on seeded puzzles, and cuts down the first that shows a fault. It takes a few
/// seconds for a fast strategy in an optimised build. [`Verifier`] tries more, or less.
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
/// Nodes alone choose what is tried, so a strategy gets the same [`Verified`] on any machine. If the
/// test has not ended after five minutes, it returns an error that says what to set.
///
/// A strategy that never returns cannot be stopped. After a minute on one puzzle, `verify` writes
/// that puzzle to standard error and ends the process with status 101.
pub fn verify(solver: &dyn Solver) -> Result<Verified, Disagreement> {
    Verifier::default().run(solver)
}

/// Looks for the faults of [`verify`] on one puzzle, and does not shrink it. The test that comes
/// with a [`Disagreement`] calls this.
pub fn verify_on(solver: &dyn Solver, puzzle: &Puzzle) -> Result<(), Disagreement> {
    Verifier::default().run_on(solver, puzzle)
}

/// [`verify`] with settings.
///
/// ```
/// use solver_suite::{Auto, Verifier};
///
/// let verified = Verifier::default().with_effort(0.01).run(&Auto::default())?;
/// assert_eq!(verified.judge_inputs, 1037);
/// # Ok::<(), solver_suite::Disagreement>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verifier {
    effort: Effort,
    time_limit: Option<Duration>,
}

impl Default for Verifier {
    fn default() -> Self {
        Self { effort: Effort::USUAL, time_limit: None }
    }
}

impl Verifier {
    /// Tries so many times the puzzles and the nodes of [`verify`], from 0.001 to 1,000,000. A value
    /// outside that range counts as its nearer end.
    #[must_use]
    pub fn with_effort(self, factor: f64) -> Self {
        Self { effort: Effort::new(factor), ..self }
    }

    /// Returns an error if the test has not ended after this long. It never changes what is tried.
    /// The default is five minutes, times the effort rounded up.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// As [`verify`].
    pub fn run(&self, solver: &dyn Solver) -> Result<Verified, Disagreement> {
        on_one_thread(|| self.stages(solver).run())
    }

    /// As [`verify_on`]. The effort sets the node limit, which is about a million times the effort.
    pub fn run_on(&self, solver: &dyn Solver, puzzle: &Puzzle) -> Result<(), Disagreement> {
        let specimen = Specimen::from(puzzle.clone());
        on_one_thread(|| self.stages(solver).run_on(&specimen))
    }

    fn stages<'a>(&self, solver: &'a dyn Solver) -> Stages<'a> {
        let default_limit = Duration::from_secs(SECONDS_PER_ROUND * self.effort.rounds());
        Stages::new(solver, self.effort, self.time_limit.unwrap_or(default_limit))
    }
}
