//! `auto`, with giving up made a fault.

use solver_suite::{Auto, Budget, GiveUp, Outcome, Puzzle, Report, Solver};

/// A larger puzzle may be hard in earnest.
const MOST_CELLS: usize = 400;

/// Some ten times what the hardest known puzzle of that size takes.
const GENEROUS_NODES: u64 = 5_000_000;

/// Panics if `auto` does not finish a small puzzle under a generous budget, and is otherwise `auto`.
pub struct Tireless;

impl Solver for Tireless {
    fn name(&self) -> &'static str {
        "tireless"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let auto = Auto::default();
        let budget = budget.started();
        let report = auto.solve_within(puzzle, &budget);
        let stall = Outcome::Unknown(GiveUp::NodeLimit);
        if report.outcome == stall && puzzle.shape().cells() <= MOST_CELLS {
            let again = auto.solve_within(puzzle, &budget.with_nodes(GENEROUS_NODES));
            assert!(again.outcome != stall, "auto stalls");
        }
        report
    }
}
