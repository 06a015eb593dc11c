//! A second opinion on a puzzle, to hold against a strategy's `NoSolution`.

use shtirlits_puzzles::Specimen;
use solver_auto::Auto;
use solver_core::{Budget, GiveUp, Outcome, Solver, check};

use super::watchdog::{self, HANG_TIME};

/// Returns the specimen's own solution, or else asks `auto` and then `second`. Their armies count
/// only if they pass the check, so a faulty witness can miss a fault but never invent one.
pub(super) fn witness(specimen: &Specimen, second: Option<&dyn Solver>) -> Outcome {
    if let Some(armies) = specimen.solution() {
        return Outcome::Solved(armies.clone());
    }
    let puzzle = specimen.puzzle();
    let nodes = 1_000_000 + 1000 * puzzle.shape().cells() as u64;
    // The time limit keeps a slow witness from being reported as one that hangs.
    let ample = Budget::default().with_nodes(nodes).with_time(HANG_TIME / 2);
    let mut best = Outcome::Unknown(GiveUp::NodeLimit);
    for solver in [Some(&Auto::default() as &dyn Solver), second].into_iter().flatten() {
        match watchdog::solve(solver, specimen, &ample).map(|report| report.outcome) {
            Ok(Outcome::Solved(armies)) if check(puzzle, &armies).is_ok() => {
                return Outcome::Solved(armies);
            }
            Ok(Outcome::NoSolution) => best = Outcome::NoSolution,
            _ => {}
        }
    }
    best
}
