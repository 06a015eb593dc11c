//! One call of the strategy under test, with all that can be checked of any call.

use std::time::{Duration, Instant};

use shtirlits_puzzles::Specimen;
use solver_core::{Budget, Outcome, Report, Solver, check};

use super::deadline::Deadline;
use super::fault::Fault;
use super::watchdog;
use super::witness::witness;
use crate::list::wait_until_idle;

/// A strategy under test. Call it from a pool of one thread, where node counts repeat exactly.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) solver: &'a dyn Solver,
    /// A strategy that may refute a `NoSolution` where `auto` cannot.
    pub(super) second_witness: Option<&'a dyn Solver>,
    /// After this every search gives up, so that nothing more is tested.
    pub(super) deadline: Deadline,
}

impl<'a> Subject<'a> {
    pub(super) fn new(solver: &'a dyn Solver, deadline: Deadline) -> Self {
        Self { solver, second_witness: None, deadline }
    }

    pub(super) fn run_within(&self, specimen: &Specimen, nodes: u64) -> Result<Report, Fault> {
        self.run(specimen, || Budget::default().with_nodes(nodes))
    }

    /// Runs under a budget in which the clock has no part.
    pub(super) fn run(
        &self,
        specimen: &Specimen,
        budget: impl Fn() -> Budget,
    ) -> Result<Report, Fault> {
        let report = watchdog::solve_by(self.solver, specimen, &budget, self.deadline)?;
        wait_until_idle();
        self.check_answer(specimen, &report.outcome)?;
        if let Some(limit) = budget().nodes()
            && report.nodes > limit
        {
            return Err(Fault::OverNodes { nodes: report.nodes, limit });
        }
        Ok(report)
    }

    /// Runs under a real time limit.
    pub(super) fn run_for(
        &self,
        specimen: &Specimen,
        budget: Budget,
        time_limit: Duration,
    ) -> Result<Timed, Fault> {
        let start = Instant::now();
        let report = watchdog::solve(self.solver, specimen, budget, time_limit)?;
        let time = start.elapsed();
        wait_until_idle();
        self.check_answer(specimen, &report.outcome)?;
        Ok(Timed { report, time })
    }

    /// The right verdict, as far as it can be found.
    pub(super) fn truth(&self, specimen: &Specimen) -> Outcome {
        witness(specimen, self.second_witness, self.deadline)
    }

    fn check_answer(&self, specimen: &Specimen, outcome: &Outcome) -> Result<(), Fault> {
        match outcome {
            Outcome::Solved(armies) => check(specimen.puzzle(), armies).map_err(Fault::Misfit),
            Outcome::NoSolution if self.truth(specimen).armies().is_some() => Err(Fault::Denial),
            _ => Ok(()),
        }
    }
}

/// A report, and how long the strategy took over it.
pub(super) struct Timed {
    pub(super) report: Report,
    pub(super) time: Duration,
}

/// Giving up is not an answer.
pub(super) fn is_answer(outcome: &Outcome) -> bool {
    !matches!(outcome, Outcome::Unknown(_))
}

/// Whether both are answers, and not the same one.
pub(super) fn differ(one: &Outcome, other: &Outcome) -> bool {
    is_answer(one) && is_answer(other) && one != other
}
