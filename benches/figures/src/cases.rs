//! The puzzles behind the figures.

use std::fs::{self, File};
use std::path::PathBuf;

use solver_suite::{Auto, Family, Generator, Outcome, Puzzle, Shape, Solver};

use crate::pages::root;

/// The families whose seeds differ so little that one can stand for all.
pub(crate) const EVEN_FAMILIES: &[Family] = &[
    Family::Uniform,
    Family::Ties,
    Family::Smooth,
    Family::NearMiss,
    Family::Random,
    Family::Terraces,
    Family::Impossible,
];

/// The puzzles in `hard`, in the order of their names.
pub(crate) fn hard() -> Vec<Puzzle> {
    let entries = fs::read_dir(root().join("benches/hard")).expect("the folder exists");
    let mut paths: Vec<PathBuf> =
        entries.map(|entry| entry.expect("the folder reads").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "txt"));
    paths.sort();
    let read =
        |path| Puzzle::read(File::open(path).expect("the file exists")).expect("it is a puzzle");
    paths.iter().map(read).collect()
}

/// Seeded puzzles.
pub(crate) fn generator(family: Family, rows: usize, columns: usize, seed: u64) -> Generator {
    Generator::new(family, Shape::new(rows, columns).expect("the size is within the limit"), seed)
}

/// A puzzle's clues on one line, such as `01/10`.
pub(crate) fn spelt(puzzle: &Puzzle) -> String {
    let text = puzzle.to_string().replace(' ', "");
    text.lines().skip(1).collect::<Vec<_>>().join("/")
}

/// Near misses with no solution. They are harder than `random` puzzles, which fail everywhere.
pub(crate) fn unsolvable(side: usize) -> impl Iterator<Item = Puzzle> {
    generator(Family::NearMiss, side, side, 0)
        .filter(|puzzle| Auto::default().solve(puzzle) == Outcome::NoSolution)
}
