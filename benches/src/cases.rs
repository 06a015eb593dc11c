//! The puzzles behind the figures.

use solver_suite::{Auto, Family, Generator, Outcome, Puzzle, Shape, Solver};

/// The unsolvable puzzle on which the time of `row-lag` is the baseline T.
pub const ROW_LAG_KILLER: &str = "030/303/012";

/// The 100×100 photographs.
pub const SMALL_PHOTOS: [&str; 3] = ["brick-100", "camera-100", "grass-100"];

/// One of the files in `photos`.
pub fn photo(name: &str) -> Puzzle {
    let path = format!("{}/photos/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).expect("the photo exists").parse().expect("the photo is a puzzle")
}

/// Seeded puzzles.
pub fn generator(family: Family, rows: usize, columns: usize, seed: u64) -> Generator {
    Generator::new(family, Shape::new(rows, columns).expect("the size is within the limit"), seed)
}

/// Near misses with no solution. They are harder than `random` puzzles, which fail everywhere.
pub fn unsolvable(side: usize) -> impl Iterator<Item = Puzzle> {
    generator(Family::NearMiss, side, side, 0)
        .filter(|puzzle| Auto::default().solve(puzzle) == Outcome::NoSolution)
}
