//! `verify` and `fuzz`, and the ways in which their tests plant a fault.

mod built_in;
mod faults;
mod fuzzing;

use solver_suite::{Auto, Budget, Disagreement, Meter, Puzzle, Report, Solver, Verified, verify};

/// A strategy with a fault planted in it.
struct Planted<F>(F);

impl<F: Fn(&Puzzle, &Budget) -> Report + Send + Sync> Solver for Planted<F> {
    fn name(&self) -> &'static str {
        "planted"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        self.0(puzzle, budget)
    }
}

fn right(puzzle: &Puzzle, budget: &Budget) -> Report {
    Auto::default().solve_within(puzzle, budget)
}

/// Says `NO SOLUTION` to the puzzles that `is_hit` picks.
fn denying(is_hit: fn(&Puzzle) -> bool) -> impl Solver {
    Planted(move |puzzle: &Puzzle, budget: &Budget| match is_hit(puzzle) {
        true => Meter::report(budget, |_| Ok(None)),
        false => right(puzzle, budget),
    })
}

fn non_zero_clues(puzzle: &Puzzle) -> usize {
    puzzle.clues().iter().filter(|&&clue| clue > 0).count()
}

fn is_late(found: &Disagreement) -> bool {
    found.to_string().lines().next().unwrap().contains("it goes on for")
}

/// `verify` times a strategy's return by the clock, so a very busy machine can make a right one seem
/// late. This believes such a finding only when it comes three times running.
fn verify_despite_load(solver: &dyn Solver) -> Result<Verified, Disagreement> {
    let mut attempts = (0..2).map(|_| verify(solver));
    attempts.find(|result| !result.as_ref().is_err_and(is_late)).unwrap_or_else(|| verify(solver))
}
