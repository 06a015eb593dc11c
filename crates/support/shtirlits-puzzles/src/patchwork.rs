//! The armies behind the `patchwork` family: ground of all levels, with patches of other kinds.

use solver_core::Shape;

use crate::Dice;
use crate::dither::{bayer_armies, dithered_armies};
use crate::greys::{WHITE, blobs};
use crate::ground::{Ground, paint};
use crate::lattice::{lattice_armies, spoilt_lattice_armies};
use crate::peaks::peak_armies;
use crate::scatter::{coin_armies, uniform_armies};
use crate::smooth::blurred_armies;

const OF_FEW_LEVELS: [Ground; 5] =
    [lattice_armies, spoilt_lattice_armies, coin_armies, dithered_armies, bayer_armies];
const OF_ALL_LEVELS: [Ground; 3] = [uniform_armies, blurred_armies, peak_armies];

/// Half of the puzzles have noise for a background, and only patches of few levels.
pub(crate) fn patchwork_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let is_mixed = dice.one_in(2);
    let background = if is_mixed { dice.pick(&OF_ALL_LEVELS) } else { uniform_armies };
    let mut armies = background(shape, max_army, dice);
    for _ in 0..dice.between(2, 5) {
        let height = patch_side(shape.rows(), dice);
        let width = patch_side(shape.columns(), dice);
        let size = Shape::new(height, width).expect("a patch is within the grid");
        let top = dice.below(shape.rows() - height + 1);
        let left = dice.below(shape.columns() - width + 1);
        let patch = if is_mixed && dice.one_in(3) {
            let ground = dice.pick(&OF_ALL_LEVELS);
            ground(size, max_army, dice)
        } else {
            let ground = dice.pick(&OF_FEW_LEVELS);
            at_any_levels(ground, size, max_army, dice)
        };
        let is_covered = if dice.one_in(2) { blob(size, dice) } else { vec![true; size.cells()] };
        for cell in (0..size.cells()).filter(|&cell| is_covered[cell]) {
            let (row, column) = (top + cell / width, left + cell % width);
            armies[row * shape.columns() + column] = patch[cell];
        }
    }
    armies
}

/// From a quarter of the grid's side to a little over half of it.
fn patch_side(side: usize, dice: &mut Dice) -> usize {
    side.div_ceil(4) + dice.below(side.div_ceil(3))
}

/// Makes ground of up to three levels, and moves those to any levels within the cap, in the same
/// order.
fn at_any_levels(ground: Ground, size: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let armies = ground(size, max_army.min(2), dice);
    let top = armies.iter().copied().max().unwrap_or(0);
    let mut levels: Vec<u8> = (0..=max_army).collect();
    for _ in top..max_army {
        levels.remove(dice.below(levels.len()));
    }
    armies.into_iter().map(|army| levels[usize::from(army)]).collect()
}

/// For each cell, whether it lies in an oval with an uneven edge.
fn blob(size: Shape, dice: &mut Dice) -> Vec<bool> {
    let white = i64::from(WHITE);
    let spacing = (size.rows().min(size.columns()) / 4).max(1);
    // From −255 at one end of a side to 255 at the other.
    let offset = |place: usize, side: usize| (2 * place as i64 + 1) * white / side as i64 - white;
    let greys = blobs(size, spacing, dice);
    paint(size, |row, column| {
        let (down, across) = (offset(row, size.rows()), offset(column, size.columns()));
        let radius = (white + i64::from(greys[row * size.columns() + column])) / 2;
        down * down + across * across <= radius * radius
    })
}
