//! The armies behind the `smooth` and `blur` families: blurred noise, cut into equally filled
//! levels.

use solver_core::Shape;

use crate::Dice;

/// 1024 · exp(−x² / 2σ²) for σ = 1.5, rounded, for x from −5 to 5.
const KERNEL: [u64; 11] = [4, 29, 139, 421, 820, 1024, 820, 421, 139, 29, 4];

pub(crate) fn smooth_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    blurred_noise(&KERNEL, shape, max_army, dice)
}

pub(crate) fn blurred_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let twice_sigma = dice.pick(&[4, 5, 6, 6, 8, 10]);
    blurred_noise(&bell(twice_sigma), shape, max_army, dice)
}

/// A bell curve out to 3σ whose weights add up to just under 4096. It is the binomial distribution
/// of 4σ² tosses, which needs no exponential.
fn bell(twice_sigma: u64) -> Vec<u64> {
    let half_tosses = twice_sigma * twice_sigma / 2;
    let mut side = vec![1 << 32];
    for x in 0..3 * twice_sigma / 2 {
        side.push(side[x as usize] * (half_tosses - x) / (half_tosses + x + 1));
    }
    let weights = side[1..].iter().rev().chain(&side);
    let sum: u64 = weights.clone().sum();
    weights.map(|weight| weight * 4096 / sum).collect()
}

fn blurred_noise(kernel: &[u64], shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let noise = (0..shape.cells()).map(|_| dice.below(1 << 16) as u32).collect();
    let along_rows = blur(kernel, noise, 1, shape.columns());
    let heights = blur(kernel, along_rows, shape.columns(), shape.rows());
    into_levels(&heights, max_army)
}

/// Gives each level equally many cells, in the order of their heights.
fn into_levels(heights: &[u32], max_army: u8) -> Vec<u8> {
    let cells = heights.len();
    let levels = usize::from(max_army + 1);
    let mut order: Vec<u32> = (0..cells as u32).collect();
    order.sort_unstable_by_key(|&cell| (heights[cell as usize], cell));
    let mut armies = vec![0; cells];
    for (rank, cell) in order.into_iter().enumerate() {
        armies[cell as usize] = (rank * levels / cells) as u8;
    }
    armies
}

/// Blurs along lines of `length` cells that lie `step` apart, mirrored at their ends. It scales
/// values by at most 256, so two passes over 16 bits still fit in 32.
fn blur(kernel: &[u64], values: Vec<u32>, step: usize, length: usize) -> Vec<u32> {
    let mirrored = |place: isize| {
        if (0..length as isize).contains(&place) {
            return place as usize;
        }
        let place = place.rem_euclid(2 * length as isize) as usize;
        place.min(2 * length - 1 - place)
    };
    let blurred = |cell: usize| {
        let place = cell / step % length;
        let line_start = cell - place * step;
        let first = place as isize - kernel.len() as isize / 2;
        let taps = kernel
            .iter()
            .zip(first..)
            .map(|(weight, other)| weight * u64::from(values[line_start + mirrored(other) * step]));
        (taps.sum::<u64>() >> 4) as u32
    };
    (0..values.len()).map(blurred).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bell_has_about_the_variance_that_was_asked_for() {
        for twice_sigma in 4..=10 {
            let weights = bell(twice_sigma);
            let middle = weights.len() as u64 / 2;
            let moment: u64 = (0..).zip(&weights).map(|(x, w)| w * middle.abs_diff(x).pow(2)).sum();
            let percent = 400 * moment / weights.iter().sum::<u64>() / twice_sigma.pow(2);
            assert!((93..=100).contains(&percent), "{percent}%");
        }
    }
}
