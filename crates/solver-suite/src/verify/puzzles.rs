//! The puzzles of `verify`, all from fixed seeds.

use std::collections::HashSet;

use shtirlits_puzzles::{Dice, Family, Origin, Specimen, all_puzzles, plausible_puzzles};
use solver_core::{MAX_ARMY, Shape};

/// Shapes of over 16 cells, as rows and columns, each tried both ways round. Their sides or their
/// numbers of cells lie just under or over 32, 64, 128 and 256, where bit sets and counters run out.
#[rustfmt::skip]
const SHAPES: [[usize; 2]; 27] = [
    [4, 5], [2, 11], [5, 5], [3, 9], [1, 32], [1, 33], [2, 17], [6, 6], [4, 10], [7, 7],
    [1, 63], [3, 21], [7, 9], [1, 64], [2, 32], [4, 16], [8, 8], [1, 65], [5, 13], [2, 33], [8, 9],
    [10, 10], [1, 130], [2, 66], [12, 12], [3, 70], [17, 17],
];

/// Shapes with over 256 cells a side, with more than one tile, and with over 65,536 cells.
const LARGE_SHAPES: [[usize; 2]; 6] =
    [[1, 300], [300, 2], [34, 34], [66, 66], [3, 1400], [260, 260]];

/// The families from `Lattice` on, which share one recipe. Their puzzles are solvable, so a recipe for
/// each would leave too small a share for puzzles with no solution.
const POOLED: &[Family] = Family::ALL.split_at(Family::Lattice as usize).1;

pub(super) fn shape([rows, columns]: [usize; 2]) -> Shape {
    Shape::new(rows, columns).expect("the size is within the limit")
}

/// Every shape of up to so many cells, the smallest first.
pub(super) fn shapes_up_to(most: usize) -> impl Iterator<Item = Shape> {
    (1..=most).flat_map(|cells| {
        let divisors = (1..=cells).filter(move |rows| cells % rows == 0);
        divisors.map(move |rows| shape([rows, cells / rows]))
    })
}

/// The judge's inputs up to 2×2, under every cap.
pub(super) fn small() -> impl Iterator<Item = Specimen> {
    (1..=2).flat_map(all_puzzles).flat_map(|puzzle| {
        let is_plausible = !puzzle.has_oversized_clue();
        let caps = (if is_plausible { 0 } else { MAX_ARMY }..=MAX_ARMY).rev();
        caps.map(move |cap| Specimen::from(puzzle.clone()).with_max_army(cap))
    })
}

/// How many puzzles [`judge_inputs`] gives.
pub(super) const JUDGE_INPUTS: u64 = 103_680;

/// The 3×3 inputs within the neighbour counts, shuffled so that any first part is a fair sample.
/// Before them all come those of a few low armies in the last cells, which even brute force finishes.
pub(super) fn judge_inputs() -> impl Iterator<Item = Specimen> {
    let mut puzzles: Vec<_> = plausible_puzzles(3).collect();
    let mut dice = Dice::new(3);
    for last in 1..puzzles.len() {
        puzzles.swap(last, dice.below(last + 1));
    }
    let low_armies =
        |number: u32| (0..9).rev().map(|digit| (number >> (2 * digit)) as u8 % 4).collect();
    let easy = (0..4u32.pow(5))
        .map(|number| Specimen::from_armies(shape([3, 3]), low_armies(number), MAX_ARMY));
    let easy: HashSet<_> = easy.map(Specimen::into_puzzle).collect();
    puzzles.sort_by_cached_key(|puzzle| !easy.contains(puzzle));
    puzzles.into_iter().map(Specimen::from)
}

/// Every recipe under every cap, in shapes of up to some hundred cells.
pub(super) fn mixed() -> impl Iterator<Item = Specimen> {
    let both_ways = SHAPES.into_iter().flat_map(|[rows, columns]| {
        std::iter::once([rows, columns]).chain((rows != columns).then_some([columns, rows]))
    });
    let mut dice = Dice::new(1);
    shapes_up_to(16).chain(both_ways.map(shape)).flat_map(move |shape| {
        // Most users never lower the cap.
        let caps = (0..=MAX_ARMY).chain([MAX_ARMY]);
        let recipes = caps.flat_map(|cap| Recipe::all().map(move |recipe| (recipe, cap)));
        recipes.map(|(recipe, cap)| recipe.make(shape, cap, &mut dice)).collect::<Vec<_>>()
    })
}

/// A few puzzles on which counters and indices of 8 or 16 bits overflow.
pub(super) fn large() -> impl Iterator<Item = Specimen> {
    let families = [Family::Uniform, Family::Ties, Family::Terraces, Family::Impossible];
    let origins = families.map(|family| Origin { family, seed: 0 });
    let of_size = move |size| origins.map(|origin| Specimen::first_of(origin, shape(size)));
    LARGE_SHAPES.into_iter().flat_map(of_size)
}

/// Puzzles that keep any strategy busy for long enough to be interrupted.
pub(super) fn endless() -> impl Iterator<Item = Specimen> {
    let sizes = [[8, 8], [4, 2000], [100, 100], [1, 100_000], [300, 300], [1000, 1000]];
    let origin = Origin { family: Family::Smooth, seed: 0 };
    sizes.into_iter().map(move |size| Specimen::first_of(origin, shape(size)))
}

/// A way to make a puzzle.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Family(Family),
    /// One of the [`POOLED`] families.
    Pooled,
    /// A slope that needs every level, where the grid has room for it.
    Slope,
    /// A slope with one level more than the cap allows.
    Overreach,
    /// A puzzle that is solvable with one more level, and so seldom without.
    Squeezed,
    /// A solvable puzzle with one clue set to anything, even above its number of neighbours.
    Spoilt,
    /// One plateau with a few pits and peaks, which no family has on a small grid.
    Islands,
}

impl Recipe {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Recipe::{Islands, Overreach, Pooled, Slope, Spoilt, Squeezed};
        let others = [Pooled, Slope, Overreach, Squeezed, Spoilt, Islands];
        let families = Family::ALL.iter().copied().filter(|family| !POOLED.contains(family));
        families.map(Self::Family).chain(others)
    }

    /// Any recipe, under any cap but most often the full one.
    pub(super) fn make_any(shape: Shape, dice: &mut Dice) -> Specimen {
        let recipe = dice.pick(&Self::all().collect::<Vec<_>>());
        let cap = if dice.one_in(3) { MAX_ARMY } else { dice.up_to(MAX_ARMY) };
        recipe.make(shape, cap, dice)
    }

    fn make(self, shape: Shape, cap: u8, dice: &mut Dice) -> Specimen {
        let mut planted = |cap| {
            let pooled = dice.pick(POOLED);
            let family = dice.pick(&[Family::Uniform, Family::Smooth, Family::Steep, pooled]);
            Specimen::of_family(family, shape, cap, dice)
        };
        match self {
            Self::Family(family) => Specimen::of_family(family, shape, cap, dice),
            Self::Pooled => Specimen::of_family(dice.pick(POOLED), shape, cap, dice),
            Self::Slope => slope(shape, cap, cap, dice),
            Self::Overreach => slope(shape, cap + 1, cap, dice),
            Self::Squeezed => planted(MAX_ARMY.min(cap + 1)).with_max_army(cap),
            Self::Spoilt => planted(cap).with_clue(dice.below(shape.cells()), dice.up_to(4)),
            Self::Islands => islands(shape, cap, dice),
        }
    }
}

fn islands(shape: Shape, cap: u8, dice: &mut Dice) -> Specimen {
    let mut armies = vec![dice.up_to(cap); shape.cells()];
    for _ in 0..=dice.below(3) {
        armies[dice.below(shape.cells())] = dice.up_to(cap);
    }
    Specimen::from_armies(shape, armies, cap)
}

/// The clues of heights that rise by one from cell to cell until they reach `top`, which may be 10.
/// They wind through the rows, or else spread from a corner.
fn slope(shape: Shape, top: u8, cap: u8, dice: &mut Dice) -> Specimen {
    let (is_winding, is_reversed) = (dice.one_in(2), dice.one_in(2));
    let height = |cell: usize| {
        let cell = if is_reversed { shape.cells() - 1 - cell } else { cell };
        let (row, column) = (cell / shape.columns(), cell % shape.columns());
        let along = if row % 2 == 0 { column } else { shape.columns() - 1 - column };
        let steps = if is_winding { row * shape.columns() + along } else { row + column };
        steps.min(top.into()) as u8
    };
    let cells = 0..shape.cells();
    if top <= MAX_ARMY {
        return Specimen::from_armies(shape, cells.map(height).collect(), cap);
    }
    let clue = |cell| shape.neighbours(cell).filter(|&other| height(other) > height(cell)).count();
    Specimen::from_clues(shape, cells.map(|cell| clue(cell) as u8).collect(), cap)
}
