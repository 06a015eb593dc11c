//! Puzzles from a fuzzer's bytes. Raw clues almost never have a solution, so most are planted.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use solver_suite::{Armies, Budget, MAX_ARMY, Outcome, Puzzle, Solver, Tiled, agree};

/// A puzzle, and the tiles to cut it into.
pub struct Case {
    pub puzzle: Puzzle,
    is_planted: bool,
    tiny_tiles: Tiled,
}

impl Case {
    pub fn new(bytes: &[u8], longest_side: usize) -> Result<Self> {
        let mut bytes = Unstructured::new(bytes);
        let (rows, columns) =
            (bytes.int_in_range(1..=longest_side)?, bytes.int_in_range(1..=longest_side)?);
        let (max_army, kind) = (bytes.int_in_range(0..=MAX_ARMY)?, bytes.int_in_range(0..=3)?);
        let tiny_tiles =
            Tiled::with_tiny_tiles(bytes.int_in_range(1..=5)?, bytes.int_in_range(0..=2)?);
        let (spoilt, clue) = (bytes.choose_index(rows * columns)?, bytes.int_in_range(0..=4)?);
        let mut grid = |largest: u8| {
            (0..rows * columns)
                .map(|_| bytes.int_in_range(0..=largest))
                .collect::<Result<Vec<u8>>>()
        };
        let planted =
            |armies| Puzzle::from(&Armies::new(rows, columns, armies).unwrap()).clues().to_vec();
        let clues = match kind {
            0 => planted(grid(max_army)?),
            // Two kinds of near miss: one clue changed, and one level too many.
            1 => {
                let mut clues = planted(grid(max_army)?);
                clues[spoilt] = clue;
                clues
            }
            2 => planted(grid(MAX_ARMY.min(max_army + 1))?),
            _ => grid(4)?,
        };
        let puzzle = Puzzle::new(rows, columns, clues).unwrap().with_max_army(max_army).unwrap();
        Ok(Self { puzzle, is_planted: kind == 0, tiny_tiles })
    }

    /// Panics unless the solvers, and `tiled` with tiny tiles, agree. The budget is in nodes and
    /// not in time, so that a finding replays.
    pub fn assert_agreement(&self, mut solvers: Vec<Box<dyn Solver>>, nodes: u64) {
        solvers.push(Box::new(self.tiny_tiles.clone()));
        let outcome = agree(&self.puzzle, &solvers, &Budget::default().with_nodes(nodes));
        let outcome = outcome.unwrap_or_else(|disagreement| panic!("{disagreement}"));
        assert!(!self.is_planted || outcome != Outcome::NoSolution, "all missed {:?}", self.puzzle);
    }
}
