//! The armies behind the `dither` and `bayer` families: greys rendered in few levels.

use solver_core::Shape;

use crate::Dice;
use crate::greys::{WHITE, any_greys};
use crate::ground::paint;

/// Errors are carried in these parts of a step of brightness.
const FINE: i32 = 256;

pub(crate) fn dithered_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let greys = any_greys(shape, dice);
    let top = dice.top_of_few_levels(max_army);
    floyd_steinberg(&greys, shape.columns(), top)
}

/// Dithers rows of `columns` brightnesses, each from 0 to 255, to armies from 0 to `max_army`.
///
/// Each cell takes the nearest level, and passes what that leaves over to the cells still to come:
/// 7/16 to the right, and 3/16, 5/16 and 1/16 to the three below.
///
/// ```
/// let armies = shtirlits_puzzles::floyd_steinberg(&[128; 8], 4, 1);
/// assert_eq!(armies, [1, 0, 1, 0, 0, 1, 0, 1]);
/// ```
pub fn floyd_steinberg(greys: &[u8], columns: usize, max_army: u8) -> Vec<u8> {
    let top = i32::from(max_army);
    let level = i32::from(WHITE) * FINE;
    let mut armies = Vec::with_capacity(greys.len());
    // A spare place at each end takes the error that leaves the grid.
    let mut errors = vec![0; columns + 2];
    let mut below = vec![0; columns + 2];
    for row in greys.chunks(columns.max(1)) {
        for (place, &grey) in (1..).zip(row) {
            let wanted = i32::from(grey) * top * FINE + errors[place] / 16;
            let army = ((wanted + level / 2) / level).clamp(0, top);
            let error = wanted - army * level;
            errors[place + 1] += 7 * error;
            below[place - 1] += 3 * error;
            below[place] += 5 * error;
            below[place + 1] += error;
            armies.push(army as u8);
        }
        std::mem::swap(&mut errors, &mut below);
        below.fill(0);
    }
    armies
}

/// *Ordered dither*: a cell is rounded up if it passes its threshold in a matrix that repeats.
pub(crate) fn bayer_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let white = usize::from(WHITE);
    let top = usize::from(dice.top_of_few_levels(max_army));
    let side_bits = dice.pick(&[1, 2, 3]);
    let ranks = 1 << (2 * side_bits);
    let greys = any_greys(shape, dice);
    paint(shape, |row, column| {
        let grey = usize::from(greys[row * shape.columns() + column]);
        let rank = bayer_rank(row, column, side_bits);
        // The ranks share one level evenly, and each lifts its cell by the middle of its share.
        let lift = white * (2 * (ranks - rank) - 1) / (2 * ranks);
        ((grey * top + lift) / white) as u8
    })
}

/// The entry of Bayer's matrix with a side of two to the power of `side_bits`.
fn bayer_rank(row: usize, column: usize, side_bits: u32) -> usize {
    const SMALLEST: [[usize; 2]; 2] = [[0, 2], [3, 1]];
    let mut rank = 0;
    for bit in 0..side_bits {
        rank = 4 * rank + SMALLEST[(row >> bit) & 1][(column >> bit) & 1];
    }
    rank
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_matrix_is_bayers() {
        let ranks = (0..16).map(|cell| bayer_rank(cell / 4, cell % 4, 2));
        assert!(ranks.eq([0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]));
    }

    #[test]
    fn error_diffusion_keeps_the_mean_brightness() {
        for (grey, top) in [(0, 1), (77, 1), (255, 1), (30, 9), (200, 9), (255, 9)] {
            let armies = floyd_steinberg(&[grey; 10_000], 100, top);
            let sum: usize = armies.iter().map(|&army| usize::from(army)).sum();
            assert!(sum.abs_diff(10_000 * usize::from(grey) * usize::from(top) / 255) < 100);
        }
    }
}
