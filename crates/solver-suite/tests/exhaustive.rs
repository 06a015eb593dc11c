//! The strategies against the oracle, on whole input spaces.

mod oracle;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use shtirlits_puzzles::{all_puzzles, plausible_puzzles};
use solver_suite::{
    BigUint, Budget, Dp, Explanation, Outcome, Puzzle, Solver, Tiled, explain, strategies,
};

const FASTEST: [&str; 3] = ["peel", "tiled", "auto"];

/// These are too slow for 3×3 at the full cap.
const SLOW: [&str; 3] = ["naive", "row-lag", "sat"];

/// Under the lowest caps they get one puzzle in so many. It shares no factor with 3, 4 or 5, so
/// the sample has every clue in every cell.
const SLOW_STEP: usize = 7;

/// Holds every answer against the oracle, and returns how many puzzles were solved.
fn sweep(solver: &dyn Solver, puzzles: &[Puzzle], counts: &[u32]) -> usize {
    let is_solved = |puzzle: &&Puzzle| {
        let (columns, clues) = (puzzle.shape().columns(), puzzle.clues());
        let outcome = solver.solve(puzzle);
        let is_right = match &outcome {
            Outcome::Solved(armies) => {
                oracle::fits(columns, puzzle.max_army(), clues, armies.values())
            }
            Outcome::NoSolution => counts[oracle::index(clues)] == 0,
            Outcome::Unknown(_) => false,
        };
        assert!(is_right, "{} gave {outcome:?} for {puzzle:?}", solver.name());
        outcome != Outcome::NoSolution
    };
    puzzles.par_iter().filter(is_solved).count()
}

/// As [`sweep`], with one thread for each solve. On tiny tiles, it takes longer to start a second thread
/// than to solve the puzzle. `agreement.rs` runs such tiles on several threads.
fn sweep_without_helpers(solver: &dyn Solver, puzzles: &[Puzzle], counts: &[u32]) -> usize {
    let on_one_thread = |part: &[Puzzle]| {
        let pool = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        pool.install(|| sweep(solver, part, counts))
    };
    puzzles.par_chunks(10_000).map(on_one_thread).sum()
}

/// Holds every count against the oracle, and returns their sum.
fn sweep_counts(puzzles: &[Puzzle], counts: &[u32]) -> BigUint {
    let count = |puzzle: &Puzzle| {
        let count = Dp::default().count(puzzle, &Budget::default()).unwrap();
        assert_eq!(count, counts[oracle::index(puzzle.clues())].into(), "{puzzle:?}");
        count
    };
    puzzles.par_iter().map(count).sum()
}

fn capped(puzzles: impl Iterator<Item = Puzzle>, max_army: u8) -> Vec<Puzzle> {
    puzzles.map(|puzzle| puzzle.with_max_army(max_army).unwrap()).collect()
}

#[test]
fn every_strategy_is_right_on_every_input_up_to_2x2() {
    for (side, inputs, solvable) in [(1, 5, 1), (2, 625, 41)] {
        let (puzzles, counts) =
            (capped(all_puzzles(side), 9), oracle::solution_counts(side, side, 9));
        assert_eq!(puzzles.len(), inputs);
        for solver in strategies() {
            assert_eq!(sweep(&*solver, &puzzles, &counts), solvable);
        }
    }
}

/// Sweeps every 3×3 input with the strategies of these names, and returns the oracle's counts.
fn sweep_3x3(puzzles: &[Puzzle], is_chosen: impl Fn(&str) -> bool) -> Vec<u32> {
    let counts = oracle::solution_counts(3, 3, 9);
    assert_eq!((puzzles.len(), plausible_puzzles(3).count()), (1_953_125, 103_680));
    for solver in strategies().iter().filter(|solver| is_chosen(solver.name())) {
        assert_eq!(sweep(&**solver, puzzles, &counts), 29_957);
    }
    counts
}

#[test]
fn the_fastest_strategies_are_right_on_every_3x3_input() {
    let counts = sweep_3x3(&capped(all_puzzles(3), 9), |name| FASTEST.contains(&name));
    assert_eq!(counts[oracle::index(&[1, 2, 1, 1, 2, 1, 1, 1, 0])], 10_872);
    assert_eq!(counts.iter().max(), Some(&8_459_769));
}

#[test]
#[ignore = "takes a minute; CI runs it"]
fn the_other_strategies_and_the_counts_are_right_on_every_3x3_input() {
    let puzzles = capped(all_puzzles(3), 9);
    let counts = sweep_3x3(&puzzles, |name| !FASTEST.contains(&name) && !SLOW.contains(&name));
    assert_eq!(sweep_counts(&puzzles, &counts), 1_000_000_000u32.into());
}

#[test]
#[ignore = "takes a minute; CI runs it"]
fn every_3x3_puzzle_is_right_under_every_lower_cap() {
    let mut solvable = 0;
    for (max_army, need_exactly) in (0..).zip([1, 497, 7_485, 11_282, 6_624, 2_812, 896, 320, 40]) {
        let (puzzles, counts) =
            (capped(plausible_puzzles(3), max_army), oracle::solution_counts(3, 3, max_army));
        solvable += need_exactly;
        for solver in strategies() {
            if !SLOW.contains(&solver.name()) {
                assert_eq!(sweep(&*solver, &puzzles, &counts), solvable);
            } else if max_army <= 2 {
                let sample = Vec::from_iter(puzzles.iter().step_by(SLOW_STEP).cloned());
                assert!(sweep(&*solver, &sample, &counts) > 0);
            }
        }
        assert_eq!(
            sweep_without_helpers(&Tiled::with_tiny_tiles(1, 0), &puzzles, &counts),
            solvable
        );
        assert_eq!(sweep_counts(&puzzles, &counts), BigUint::from(max_army + 1).pow(9));
    }
}

#[test]
#[ignore = "takes a minute; CI runs it"]
fn every_unsolvable_3x3_input_gets_a_minimal_core() {
    // Some of a puzzle's clues, by the bits of `kept`, as a number in base 6 with 5 for a blank.
    let code = |puzzle: &Puzzle, kept: usize| {
        let digit = |cell: usize| if kept >> cell & 1 == 1 { puzzle.clues()[cell] } else { 5 };
        (0..9).fold(0, |code, cell| 6 * code + usize::from(digit(cell)))
    };
    let counts = oracle::solution_counts(3, 3, 9);
    let (solvable, unsolvable): (Vec<_>, Vec<_>) =
        all_puzzles(3).partition(|puzzle| counts[oracle::index(puzzle.clues())] > 0);
    let mut can_be_met = vec![false; 6usize.pow(9)];
    for puzzle in &solvable {
        (0..512).for_each(|kept| can_be_met[code(puzzle, kept)] = true);
    }
    unsolvable.par_iter().for_each(|puzzle| {
        let Explanation::NoSolution(core) = explain(puzzle, &Budget::default().with_nodes(10_000))
        else {
            panic!("{puzzle:?} has no core")
        };
        let bits = || core.cells().map(|cell| 1 << (3 * cell.row + cell.column));
        let kept = bits().sum();
        assert!(core.is_minimal() && !can_be_met[code(puzzle, kept)], "{puzzle:?}");
        assert!(bits().all(|bit| can_be_met[code(puzzle, kept - bit)]), "{puzzle:?}");
    });
}

#[test]
fn every_strategy_is_right_on_small_rectangles() {
    for (rows, columns, max_army) in [(1, 5, 2), (5, 1, 3), (2, 3, 0), (2, 3, 2), (3, 2, 3)] {
        let counts = oracle::solution_counts(rows, columns, max_army);
        let clues = |index: usize| {
            (0..(rows * columns) as u32)
                .map(|cell| (index / 5usize.pow(cell) % 5) as u8)
                .collect::<Vec<_>>()
        };
        let puzzles = capped(
            (0..counts.len()).map(|index| Puzzle::new(rows, columns, clues(index)).unwrap()),
            max_army,
        );
        for solver in strategies() {
            assert_eq!(
                sweep(&*solver, &puzzles, &counts),
                counts.iter().filter(|&&count| count > 0).count()
            );
        }
        assert_eq!(
            sweep_counts(&puzzles, &counts),
            BigUint::from(max_army + 1).pow((rows * columns) as u32)
        );
    }
}
