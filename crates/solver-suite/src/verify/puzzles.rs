//! The puzzles of `verify`, all from fixed seeds.

use std::collections::HashSet;
use std::sync::LazyLock;

use shtirlits_puzzles::{Dice, Family, Origin, Specimen, all_puzzles, plausible_puzzles};
use solver_core::{MAX_ARMY, Puzzle, Shape};

use super::effort::Effort;
use super::recipe::{Recipe, shape};

/// Every shape of up to so many cells is tried.
const CELLS_OF_EVERY_SHAPE: usize = 16;

/// Shapes of more cells, as rows and columns, each tried both ways round. Their sides or their
/// numbers of cells lie just under or over 32, 64, 128 and 256, where bit sets and counters run out.
#[rustfmt::skip]
const SIZES: [[usize; 2]; 27] = [
    [4, 5], [2, 11], [5, 5], [3, 9], [1, 32], [1, 33], [2, 17], [6, 6], [4, 10], [7, 7],
    [1, 63], [3, 21], [7, 9], [1, 64], [2, 32], [4, 16], [8, 8], [1, 65], [5, 13], [2, 33], [8, 9],
    [10, 10], [1, 130], [2, 66], [12, 12], [3, 70], [17, 17],
];

/// Shapes with over 256 cells a side, with more than one tile, and with over 65,536 cells.
const LARGE_SIZES: [[usize; 2]; 6] =
    [[1, 300], [300, 2], [34, 34], [66, 66], [3, 1400], [260, 260]];

/// The usual effort takes a large shape of up to so many cells, which is all of them.
const MOST_LARGE_CELLS: u64 = 100_000;

const ENDLESS_SIZES: [[usize; 2]; 6] =
    [[8, 8], [4, 2000], [100, 100], [1, 100_000], [300, 300], [1000, 1000]];

/// How many 3×3 inputs are within the neighbour counts.
pub(super) const JUDGE_INPUTS: u64 = 103_680;

/// The judge's inputs up to 2×2, and those within the neighbour counts under every cap.
pub(super) fn small(effort: Effort) -> Vec<Specimen> {
    let effort = effort.min(Effort::USUAL);
    let mut specimens = Vec::new();
    let mut number = 0;
    for puzzle in (1..=2).flat_map(all_puzzles) {
        let lowest_cap = if puzzle.has_oversized_clue() { MAX_ARMY } else { 0 };
        for cap in (lowest_cap..=MAX_ARMY).rev() {
            if effort.takes(number) {
                specimens.push(Specimen::from(puzzle.clone()).with_max_army(cap));
            }
            number += 1;
        }
    }
    specimens
}

/// The 3×3 inputs within the neighbour counts, shuffled so that any first part is a fair sample.
/// Before them all come the easy ones.
pub(super) fn judge_inputs(effort: Effort) -> impl Iterator<Item = Specimen> {
    static IN_ORDER: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let mut puzzles: Vec<Puzzle> = plausible_puzzles(3).collect();
        let mut dice = Dice::new(3);
        for last in 1..puzzles.len() {
            puzzles.swap(last, dice.below(last + 1));
        }
        let easy = easy_judge_inputs();
        puzzles.sort_by_cached_key(|puzzle| !easy.contains(puzzle));
        puzzles
    });
    let count = effort.scale(JUDGE_INPUTS).min(JUDGE_INPUTS);
    IN_ORDER.iter().take(count as usize).cloned().map(Specimen::from)
}

/// Those of the armies 0 to 3 in the last five cells, which even brute force finishes.
fn easy_judge_inputs() -> HashSet<Puzzle> {
    let mut puzzles = HashSet::new();
    for number in 0..4u32.pow(5) {
        let digit_in_base_4 = |place: u32| (number / 4u32.pow(place) % 4) as u8;
        let armies = (0..9).rev().map(digit_in_base_4).collect();
        puzzles.insert(Specimen::from_armies(shape(3, 3), armies, MAX_ARMY).into_puzzle());
    }
    puzzles
}

/// One round of every recipe under every cap, in shapes of up to some hundred cells.
pub(super) fn mixed(effort: Effort, round: u64) -> impl Iterator<Item = Specimen> {
    let recipes = Recipe::all();
    let mut dice = Dice::new(1 + round);
    let mut number = 0;
    let of_shape = move |shape| {
        let mut specimens = Vec::new();
        // Most users never lower the cap, so the full one comes twice.
        for cap in (0..=MAX_ARMY).chain([MAX_ARMY]) {
            for recipe in &recipes {
                if effort.takes(number) {
                    specimens.push(recipe.make(shape, cap, &mut dice));
                }
                number += 1;
            }
        }
        specimens
    };
    mixed_shapes().into_iter().flat_map(of_shape)
}

/// The smallest come first.
fn mixed_shapes() -> Vec<Shape> {
    let mut shapes = Vec::new();
    for cells in 1..=CELLS_OF_EVERY_SHAPE {
        for rows in (1..=cells).filter(|&rows| cells.is_multiple_of(rows)) {
            shapes.push(shape(rows, cells / rows));
        }
    }
    for [rows, columns] in SIZES {
        shapes.push(shape(rows, columns));
        if rows != columns {
            shapes.push(shape(columns, rows));
        }
    }
    shapes
}

/// One round of a few puzzles on which counters and indices of 8 or 16 bits overflow.
pub(super) fn large(effort: Effort, round: u64) -> Vec<Specimen> {
    let mut specimens = Vec::new();
    for [rows, columns] in LARGE_SIZES {
        if (rows * columns) as u64 > effort.scale(MOST_LARGE_CELLS) {
            continue;
        }
        for family in [Family::Uniform, Family::Ties, Family::Terraces, Family::Impossible] {
            specimens
                .push(Specimen::first_of(Origin { family, seed: round }, shape(rows, columns)));
        }
    }
    specimens
}

/// Puzzles that keep any strategy busy for long enough to be interrupted.
pub(super) fn endless() -> &'static [Specimen] {
    static SPECIMENS: LazyLock<[Specimen; ENDLESS_SIZES.len()]> = LazyLock::new(|| {
        let origin = Origin { family: Family::Smooth, seed: 0 };
        ENDLESS_SIZES.map(|[rows, columns]| Specimen::first_of(origin, shape(rows, columns)))
    });
    &*SPECIMENS
}
