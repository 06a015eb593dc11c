//! `tiled` with tiles so small that a fuzzer's grids have many.

use solver_suite::{Budget, Puzzle, Report, Solver, Tiled};

/// The puzzle picks the size of the tiles, so that it alone replays a finding.
pub struct TinyTiles;

impl Solver for TinyTiles {
    fn name(&self) -> &'static str {
        "tiny-tiles"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let sum: usize = puzzle.clues().iter().map(|&clue| usize::from(clue)).sum();
        Tiled::with_tiny_tiles(1 + sum % 5, sum % 3).solve_within(puzzle, budget)
    }
}
