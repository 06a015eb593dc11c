//! Strategies held against each other on one puzzle.

use std::time::{Duration, Instant};

use shtirlits_puzzles::Specimen;
use solver_core::{Budget, GiveUp, Outcome, Puzzle, Report, Solver, check};

use super::Disagreement;
use super::fault::Fault;
use crate::list::wait_until_idle;

/// Runs each solver under `budget`, checks every answer, and holds every `NO SOLUTION` against the
/// others' answers. Returns a checked solution if any found one, else `NoSolution` if any said so,
/// else `Unknown`. To give up is never a fault.
///
/// ```
/// use solver_suite::{Budget, Family, Generator, Shape, agree, strategies};
///
/// let budget = Budget::default().with_nodes(100_000);
/// for puzzle in Generator::new(Family::NearMiss, Shape::new(3, 3)?, 7).take(10) {
///     agree(&puzzle, &strategies(), &budget)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn agree(
    puzzle: &Puzzle,
    solvers: &[Box<dyn Solver>],
    budget: &Budget,
) -> Result<Outcome, Disagreement> {
    let CrossCheck { attempts, best } =
        cross_check(puzzle, solvers.iter().map(|solver| &**solver), budget);
    let mut faults =
        attempts.into_iter().filter_map(|attempt| Some((attempt.solver, attempt.fault?)));
    let Some((solver, fault)) = faults.next() else { return Ok(best) };
    let specimen = match best {
        Outcome::Solved(armies) => Specimen::from(puzzle.clone()).with_solution(armies),
        _ => puzzle.clone().into(),
    };
    Err(Disagreement::new(solver, fault, specimen))
}

pub(crate) struct CrossCheck<'a> {
    pub(crate) attempts: Vec<Attempt<'a>>,
    /// The most that the strategies found out between them.
    best: Outcome,
}

pub(crate) struct Attempt<'a> {
    pub(crate) solver: &'a dyn Solver,
    pub(crate) report: Report,
    pub(crate) time: Duration,
    pub(crate) fault: Option<Fault>,
}

pub(crate) fn cross_check<'a>(
    puzzle: &Puzzle,
    solvers: impl IntoIterator<Item = &'a dyn Solver>,
    budget: &Budget,
) -> CrossCheck<'a> {
    let attempt = |solver: &'a dyn Solver| {
        let start = Instant::now();
        let report = solver.solve_within(puzzle, budget);
        let time = start.elapsed();
        wait_until_idle();
        let fault = match &report.outcome {
            Outcome::Solved(armies) => check(puzzle, armies).err().map(Fault::Misfit),
            _ => None,
        };
        Attempt { solver, report, time, fault }
    };
    let mut attempts: Vec<Attempt> = solvers.into_iter().map(attempt).collect();

    let sound = attempts.iter().filter(|attempt| attempt.fault.is_none());
    let best = sound.map(|attempt| &attempt.report.outcome).min_by_key(|outcome| match outcome {
        Outcome::Solved(_) => 0,
        Outcome::NoSolution => 1,
        Outcome::Unknown(GiveUp::TooLarge) => 3,
        Outcome::Unknown(_) => 2,
    });
    let best = best.cloned().unwrap_or(Outcome::Unknown(GiveUp::TooLarge));
    for attempt in &mut attempts {
        if attempt.report.outcome == Outcome::NoSolution && matches!(best, Outcome::Solved(_)) {
            attempt.fault = Some(Fault::Denial);
        }
    }
    CrossCheck { attempts, best }
}
