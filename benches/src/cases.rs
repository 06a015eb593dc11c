//! The puzzles that the strategies are compared on.

use solver_suite::{Auto, Family, Generator, Outcome, Puzzle, Shape, Solver};

/// Puzzles of one kind, timed together.
pub struct Case {
    /// The criterion group, and the row in the closing table.
    pub name: String,
    /// One puzzle or more.
    pub puzzles: Vec<Puzzle>,
}

/// The cases of `cargo bench`, smallest first.
pub fn quick() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name: String, puzzles: Vec<Puzzle>| cases.push(Case { name, puzzles });
    // The sample, then the hardest known for `row-lag`, `pruned` and `peel`.
    for clues in ["121/121/110", ROW_LAG_KILLER, "020/202/032", "010/131/010"] {
        add(format!("3x3-{}", clues.replace('/', "-")), vec![written(clues)]);
    }
    for side in [3, 4, 6, 8, 30] {
        add(
            format!("{side}x{side}-solvable"),
            generator(Family::Uniform, side, side, 0).take(8).collect(),
        );
        add(format!("{side}x{side}-unsolvable"), unsolvable(side).take(8).collect());
    }
    add("3x200-uniform".into(), vec![generator(Family::Uniform, 3, 200, 0).puzzle()]);
    for family in [Family::Uniform, Family::Ties, Family::Smooth] {
        add(format!("100x100-{family}"), vec![generator(family, 100, 100, 0).puzzle()]);
    }
    add("100x100-unsolvable".into(), unsolvable(100).take(1).collect());
    for name in SMALL_PHOTOS {
        add(name.into(), vec![photo(name)]);
    }
    add("1000x1000-uniform".into(), vec![generator(Family::Uniform, 1000, 1000, 0).puzzle()]);
    cases
}

/// The unsolvable puzzle on which the time of `row-lag` is the baseline T.
pub const ROW_LAG_KILLER: &str = "030/303/012";

/// The 100×100 photographs.
pub const SMALL_PHOTOS: [&str; 3] = ["brick-100", "camera-100", "grass-100"];

/// A puzzle from its rows of digits, such as `01/10`.
pub fn written(rows: &str) -> Puzzle {
    let clues: Vec<u8> =
        rows.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let rows = rows.split('/').count();
    Puzzle::new(rows, clues.len() / rows, clues).expect("the rows are of one length")
}

/// The inverse of [`written`].
pub fn spelt(puzzle: &Puzzle) -> String {
    let text = puzzle.to_string().replace(' ', "");
    text.lines().skip(1).collect::<Vec<_>>().join("/")
}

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
