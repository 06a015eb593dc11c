//! Plain patterns from formulas, on which `tiled` is tuned and judged.
//!
//! Every value in `tiled` is chosen on [`FOR_TUNING`]. [`SET_ASIDE`] shows how it does on ground that it has
//! not seen, so nothing may be chosen by looking at that part.

mod for_tuning;
mod pattern;
mod set_aside;
mod shapes;

pub use for_tuning::FOR_TUNING;
pub use pattern::Pattern;
pub use set_aside::SET_ASIDE;

#[cfg(test)]
mod tests {
    use rayon::prelude::*;
    use solver_suite::{Budget, Family, Generator, Outcome, Shape, Solver, check};
    use solver_tiled::Tiled;

    use super::*;

    /// Most of `tiled` is there for speed alone, and no answer would show its loss. Any one puzzle may
    /// get slower, but not their geometric mean. The ceiling is some 5% above it; lower it after a gain.
    #[test]
    fn tiled_keeps_its_mean_of_nodes_for_each_cell() {
        const SIDE: usize = 160;
        const CEILING: f64 = 4.7;
        const STALL: u64 = 100;

        let shape = Shape::new(SIDE, SIDE).unwrap();
        let families = Family::ALL.iter().filter(|family| family.has_planted_answer());
        let seeded = families.flat_map(|&family| Generator::new(family, shape, 0).take(2));
        let puzzles: Vec<_> = FOR_TUNING.iter().map(|it| it.puzzle(SIDE)).chain(seeded).collect();
        let budget = Budget::default().with_nodes(STALL * shape.cells() as u64);
        let logarithm = |puzzle| {
            let report = Tiled::default().solve_within(puzzle, &budget);
            assert_ne!(report.outcome, Outcome::NoSolution);
            if let Outcome::Solved(armies) = &report.outcome {
                check(puzzle, armies).unwrap();
            }
            // Below one node a cell, the passes over the grid take most of the time.
            (report.nodes as f64 / shape.cells() as f64).max(1.0).ln()
        };
        let mean = (puzzles.par_iter().map(logarithm).sum::<f64>() / puzzles.len() as f64).exp();
        assert!(mean <= CEILING, "{mean} nodes for each cell");
    }
}
