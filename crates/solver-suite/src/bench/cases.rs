//! The standard cases, and who is entered in which.

use shtirlits_puzzles::{Family, Generator, written};
use solver_auto::Auto;
use solver_core::{Outcome, Puzzle, Shape, Solver};

/// Puzzles of one kind, timed together.
pub(super) struct Case {
    /// The criterion group, and the row in the closing table.
    pub(super) name: String,
    pub(super) shape: Shape,
    pub(super) puzzles: Box<dyn Fn() -> Vec<Puzzle>>,
}

impl Case {
    /// Whether a strategy is entered. Criterion takes ten samples however slow they are, so each
    /// built-in one stays within its reach. That goes by shape and never by the clock, so that the
    /// list of benchmarks is the same everywhere.
    pub(super) fn admits(&self, strategy: &str) -> bool {
        let (cells, width) = (self.shape.cells(), self.shape.rows().min(self.shape.columns()));
        match strategy {
            "naive" => cells <= 4,
            "row-lag" => cells <= 9,
            "pruned" | "parallel" => cells <= 16,
            "peel" => cells <= 36,
            "dp" => width <= 4,
            "sat" => cells <= 900,
            _ => true,
        }
    }
}

/// The smallest first.
pub(super) fn standard() -> Vec<Case> {
    let mut cases = vec![generated("2x2-solvable", Family::Uniform, square(2), 8)];
    // The sample, then the hardest known for `row-lag`, `pruned` and `peel`.
    for clues in ["121/121/110", "030/303/012", "020/202/032", "010/131/010"] {
        let name = format!("3x3-{}", clues.replace('/', "-"));
        cases.push(Case { name, shape: square(3), puzzles: Box::new(|| vec![written(clues)]) });
    }
    for shape in [3, 4, 6, 8, 30].map(square) {
        cases.push(generated(&format!("{shape}-solvable"), Family::Uniform, shape, 8));
        cases.push(unsolvable(shape, 8));
    }
    let of_family =
        |family, shape, count| generated(&format!("{shape}-{family}"), family, shape, count);
    cases.extend([16, 48].map(|side| of_family(Family::Steep, square(side), 8)));
    cases.push(of_family(Family::Uniform, Shape::new(3, 200).expect("a small shape"), 1));
    for family in
        [Family::Uniform, Family::Ties, Family::Smooth, Family::Terraces, Family::Impossible]
    {
        cases.push(of_family(family, square(100), 1));
    }
    cases.push(unsolvable(square(100), 1));
    cases.push(of_family(Family::Uniform, square(1000), 1));
    cases.sort_by_key(|case| case.shape.cells());
    cases
}

fn square(side: usize) -> Shape {
    Shape::new(side, side).expect("the size is within the limit")
}

fn generated(name: &str, family: Family, shape: Shape, count: usize) -> Case {
    let puzzles = move || Generator::new(family, shape, 0).take(count).collect();
    Case { name: name.into(), shape, puzzles: Box::new(puzzles) }
}

/// Near misses with no solution. They are harder than `random` puzzles, which fail everywhere.
fn unsolvable(shape: Shape, count: usize) -> Case {
    let puzzles = move || {
        let is_unsolvable = |puzzle: &Puzzle| Auto::default().solve(puzzle) == Outcome::NoSolution;
        Generator::new(Family::NearMiss, shape, 0).filter(is_unsolvable).take(count).collect()
    };
    Case { name: format!("{shape}-unsolvable"), shape, puzzles: Box::new(puzzles) }
}
