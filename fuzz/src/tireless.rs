//! `auto`, with giving up made a fault.

use solver_suite::{Auto, Budget, Outcome, Puzzle, Report, Solver};

/// Some ten times what the hardest known puzzle of a fuzzer's size takes.
const GENEROUS_NODES: u64 = 5_000_000;

/// Panics if `auto` does not finish under a generous budget, and is otherwise `auto`.
pub struct Tireless;

impl Solver for Tireless {
    fn name(&self) -> &'static str {
        "tireless"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let generous = Budget::default().with_nodes(GENEROUS_NODES);
        let finishes = |outcome: &Outcome| !matches!(outcome, Outcome::Unknown(_));
        let report = Auto::default().solve_within(puzzle, budget);
        let again = || Auto::default().solve_within(puzzle, &generous).outcome;
        assert!(finishes(&report.outcome) || finishes(&again()), "auto stalls");
        report
    }
}
