//! The ways to make a puzzle of a given shape and cap.

use shtirlits_puzzles::{Dice, Family, Specimen};
use solver_core::{MAX_ARMY, Shape};

/// The families from `Lattice` on, which share one recipe. Their puzzles are solvable, so a recipe for
/// each would leave too small a share for puzzles with no solution.
const POOLED: &[Family] = Family::ALL.split_at(Family::Lattice as usize).1;

pub(super) fn shape(rows: usize, columns: usize) -> Shape {
    Shape::new(rows, columns).expect("the size is within the limit")
}

/// A shape with these sides, lying or standing.
pub(super) fn shape_either_way(short_side: usize, long_side: usize, dice: &mut Dice) -> Shape {
    dice.pick(&[shape(short_side, long_side), shape(long_side, short_side)])
}

/// Any cap, but most often the full one.
pub(super) fn any_cap(dice: &mut Dice) -> u8 {
    if dice.one_in(3) { MAX_ARMY } else { dice.up_to(MAX_ARMY) }
}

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
    pub(super) fn all() -> Vec<Self> {
        use Recipe::{Islands, Overreach, Pooled, Slope, Spoilt, Squeezed};
        let families = Family::ALL.iter().copied().filter(|family| !POOLED.contains(family));
        let others = [Pooled, Slope, Overreach, Squeezed, Spoilt, Islands];
        families.map(Self::Family).chain(others).collect()
    }

    pub(super) fn any(dice: &mut Dice) -> Self {
        dice.pick(&Self::all())
    }

    pub(super) fn make(self, shape: Shape, cap: u8, dice: &mut Dice) -> Specimen {
        match self {
            Self::Family(family) => Specimen::of_family(family, shape, cap, dice),
            Self::Pooled => Specimen::of_family(dice.pick(POOLED), shape, cap, dice),
            Self::Slope => slope(shape, cap, cap, dice),
            Self::Overreach => slope(shape, cap + 1, cap, dice),
            Self::Squeezed => solvable(shape, MAX_ARMY.min(cap + 1), dice).with_max_army(cap),
            Self::Spoilt => {
                let unspoilt = solvable(shape, cap, dice);
                unspoilt.with_clue(dice.below(shape.cells()), dice.up_to(4))
            }
            Self::Islands => islands(shape, cap, dice),
        }
    }
}

fn solvable(shape: Shape, cap: u8, dice: &mut Dice) -> Specimen {
    let pooled = dice.pick(POOLED);
    let family = dice.pick(&[Family::Uniform, Family::Smooth, Family::Steep, pooled]);
    Specimen::of_family(family, shape, cap, dice)
}

fn islands(shape: Shape, cap: u8, dice: &mut Dice) -> Specimen {
    let mut armies = vec![dice.up_to(cap); shape.cells()];
    for _ in 0..=dice.below(3) {
        let army = dice.up_to(cap);
        let cell = dice.below(shape.cells());
        armies[cell] = army;
    }
    Specimen::from_armies(shape, armies, cap)
}

/// The clues of heights that rise by one from cell to cell until they reach `top`, which may be 10.
/// They wind through the rows, or else spread from a corner.
fn slope(shape: Shape, top: u8, cap: u8, dice: &mut Dice) -> Specimen {
    let is_winding = dice.one_in(2);
    let height = |cell: usize| {
        let (row, column) = shape.place(cell);
        let along_row = if row % 2 == 0 { column } else { shape.columns() - 1 - column };
        let steps = if is_winding { row * shape.columns() + along_row } else { row + column };
        steps.min(top.into()) as u8
    };
    let mut heights: Vec<u8> = (0..shape.cells()).map(height).collect();
    if dice.one_in(2) {
        heights.reverse();
    }
    if top <= MAX_ARMY {
        return Specimen::from_armies(shape, heights, cap);
    }
    let clue = |cell: usize| {
        let higher = shape.neighbours(cell).filter(|&other| heights[other] > heights[cell]);
        higher.count() as u8
    };
    Specimen::from_clues(shape, (0..shape.cells()).map(clue).collect(), cap)
}
