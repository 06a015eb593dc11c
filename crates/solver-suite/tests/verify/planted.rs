//! The ways in which these tests plant a fault.

use solver_suite::{Auto, Budget, Disagreement, Meter, Puzzle, Report, Solver};

/// A strategy with a fault planted in it.
pub(crate) struct Planted<F>(pub(crate) F);

impl<F: Fn(&Puzzle, &Budget) -> Report + Send + Sync> Solver for Planted<F> {
    fn name(&self) -> &'static str {
        "planted"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        self.0(puzzle, budget)
    }
}

pub(crate) fn right(puzzle: &Puzzle, budget: &Budget) -> Report {
    Auto::default().solve_within(puzzle, budget)
}

/// Says `NO SOLUTION` to the puzzles that `is_hit` picks.
pub(crate) fn denying(is_hit: fn(&Puzzle) -> bool) -> impl Solver {
    denying_after(0, is_hit)
}

/// The same, but only after so many nodes.
pub(crate) fn denying_after(nodes: u64, is_hit: fn(&Puzzle) -> bool) -> impl Solver {
    Planted(move |puzzle: &Puzzle, budget: &Budget| {
        if !is_hit(puzzle) {
            return right(puzzle, budget);
        }
        Meter::report(budget, |meter| {
            for _ in 0..nodes {
                meter.tick()?;
            }
            Ok(None)
        })
    })
}

pub(crate) fn non_zero_clues(puzzle: &Puzzle) -> usize {
    puzzle.clues().iter().filter(|&&clue| clue > 0).count()
}

/// The first line of a finding, which names the fault.
pub(crate) fn headline(found: &Disagreement) -> String {
    found.to_string().lines().next().unwrap().to_string()
}
