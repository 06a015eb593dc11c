//! The armies behind the `smooth` family: blurred noise, cut into equally filled levels.

use solver_core::Shape;

use crate::Dice;

/// 1024 · exp(−x² / 2σ²) for σ = 1.5, rounded, for x from −5 to 5.
const KERNEL: [u64; 11] = [4, 29, 139, 421, 820, 1024, 820, 421, 139, 29, 4];

pub(crate) fn smooth_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let noise = (0..shape.cells()).map(|_| dice.below(1 << 16) as u32).collect();
    let along_rows = blur(noise, 1, shape.columns());
    let heights = blur(along_rows, shape.columns(), shape.rows());
    let mut order: Vec<u32> = (0..shape.cells() as u32).collect();
    order.sort_unstable_by_key(|&cell| (heights[cell as usize], cell));
    let mut armies = vec![0; shape.cells()];
    for (rank, cell) in order.into_iter().enumerate() {
        armies[cell as usize] = (rank * usize::from(max_army + 1) / shape.cells()) as u8;
    }
    armies
}

/// Blurs along lines of `length` cells that lie `step` apart, mirrored at their ends. It scales
/// values by about 240, so two passes over 16 bits still fit in 32.
fn blur(values: Vec<u32>, step: usize, length: usize) -> Vec<u32> {
    let blurred = |cell: usize| {
        let place = cell / step % length;
        let taps = KERNEL.iter().zip(place as isize - 5..).map(|(weight, other)| {
            let other = other.rem_euclid(2 * length as isize) as usize;
            let other = other.min(2 * length - 1 - other);
            weight * u64::from(values[cell - place * step + other * step])
        });
        (taps.sum::<u64>() >> 4) as u32
    };
    (0..values.len()).map(blurred).collect()
}
