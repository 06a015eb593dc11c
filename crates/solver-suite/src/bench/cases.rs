//! The puzzles that criterion times.

use shtirlits_puzzles::{Family, Generator};
use solver_auto::Auto;
use solver_core::{Budget, Outcome, Puzzle, Shape, Solver, check};

/// Criterion solves each case some twenty times, so a strategy sits out a standard case in which one
/// puzzle takes it more nodes than this. Unlike time, nodes give the same benchmarks on every machine.
const MOST_NODES: u64 = 1_000_000;

const PUZZLES_IN_A_CASE: usize = 8;

/// Puzzles of one kind, timed together.
#[derive(Clone, Debug)]
pub(super) struct Case {
    /// The name of its group of benchmarks.
    pub(super) name: String,
    /// One iteration of a benchmark solves them all.
    pub(super) puzzles: Vec<Puzzle>,
    pub(super) budget: Budget,
}

impl Case {
    /// Generated puzzles of the judge's sizes. The unsolvable ones are near misses, which are harder
    /// than `random` puzzles.
    pub(super) fn standard() -> Vec<Self> {
        let case = |name: &str, family, side| {
            let is_wanted = |puzzle: &Puzzle| {
                family == Family::Uniform || Auto::default().solve(puzzle) == Outcome::NoSolution
            };
            let puzzles = Generator::new(family, square(side), 0).filter(is_wanted);
            let budget = Budget::default().with_nodes(MOST_NODES);
            Self { name: name.into(), puzzles: puzzles.take(PUZZLES_IN_A_CASE).collect(), budget }
        };
        vec![
            case("2x2-solvable", Family::Uniform, 2),
            case("3x3-solvable", Family::Uniform, 3),
            case("3x3-unsolvable", Family::NearMiss, 3),
        ]
    }

    /// Whether the strategy is quick enough on this case to be timed.
    ///
    /// # Panics
    ///
    /// If it gives a wrong answer: no time may rest on one.
    pub(super) fn admits(&self, solver: &dyn Solver) -> bool {
        for puzzle in &self.puzzles {
            let is_right = match solver.solve_within(puzzle, &self.budget).outcome {
                Outcome::Solved(armies) => check(puzzle, &armies).is_ok(),
                Outcome::NoSolution => Auto::default().solve(puzzle) == Outcome::NoSolution,
                Outcome::Unknown(_) => return false,
            };
            assert!(is_right, "{} is wrong on\n{puzzle}", solver.name());
        }
        true
    }
}

pub(super) fn square(side: usize) -> Shape {
    Shape::new(side, side).expect("the size is within the limit")
}
