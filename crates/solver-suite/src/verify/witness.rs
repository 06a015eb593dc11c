//! A second opinion on a puzzle, to hold against a strategy's `NoSolution`.

use shtirlits_puzzles::Specimen;
use solver_auto::Auto;
use solver_core::{Budget, GiveUp, Outcome, Solver, check};

use super::deadline::Deadline;
use super::watchdog;

/// A witness may take so many nodes, and so many more for each cell.
const NODES: u64 = 1_000_000;
const NODES_PER_CELL: u64 = 1000;

/// Returns the specimen's own solution, or else asks `auto` and then `second`. Their armies count
/// only if they pass the check, so a faulty witness can miss a fault but never invent one.
pub(super) fn witness(specimen: &Specimen, second: Option<&dyn Solver>, by: Deadline) -> Outcome {
    if let Some(armies) = specimen.solution() {
        return Outcome::Solved(armies.clone());
    }
    let puzzle = specimen.puzzle();
    let nodes = NODES + NODES_PER_CELL * puzzle.shape().cells() as u64;
    let budget = || Budget::default().with_nodes(nodes);
    let first: &dyn Solver = &Auto::default();

    let mut verdict = Outcome::Unknown(GiveUp::NodeLimit);
    for solver in [first].into_iter().chain(second) {
        let Ok(report) = watchdog::solve_by(solver, specimen, budget, by) else { continue };
        match report.outcome {
            Outcome::Solved(armies) if check(puzzle, &armies).is_ok() => {
                return Outcome::Solved(armies);
            }
            Outcome::NoSolution => verdict = Outcome::NoSolution,
            _ => {}
        }
    }
    verdict
}
