//! The armies behind the `peaks` family: the cap less the distance to the nearest of some points.

use solver_core::Shape;

use crate::Dice;

/// From the offsets down and across.
type Distance = fn(usize, usize) -> usize;

/// The longer of the two offsets, which makes square pyramids.
const CHEBYSHEV: Distance = usize::max;
/// Their sum, which makes diamonds.
const MANHATTAN: Distance = |down, across| down + across;
/// The straight line, rounded down, which makes cones.
const EUCLIDEAN: Distance = |down, across| (down * down + across * across).isqrt();

pub(crate) fn peak_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let distance = dice.pick(&[CHEBYSHEV, CHEBYSHEV, MANHATTAN, EUCLIDEAN]);
    let any_density = 50 + dice.below(251);
    let cells_per_peak = dice.pick(&[100, any_density]);

    let top = usize::from(max_army);
    let near = |place: usize, side: usize| place.saturating_sub(top)..side.min(place + top + 1);
    let mut armies = vec![0; shape.cells()];
    for _ in 0..shape.cells().div_ceil(cells_per_peak) {
        let peak_row = dice.below(shape.rows());
        let peak_column = dice.below(shape.columns());
        for row in near(peak_row, shape.rows()) {
            for column in near(peak_column, shape.columns()) {
                let away = distance(row.abs_diff(peak_row), column.abs_diff(peak_column));
                let on_slope = top.saturating_sub(away) as u8;
                let army = &mut armies[row * shape.columns() + column];
                *army = on_slope.max(*army);
            }
        }
    }
    armies
}
