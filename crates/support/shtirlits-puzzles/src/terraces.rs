//! The armies behind the `terraces` family: a few cones, cut into bands of equal height.

use solver_core::Shape;

use crate::Dice;
use crate::ground::paint;

/// The grid is stretched to a square of this side, so that the plateaus grow with it.
const SIDE: i64 = 1 << 24;

struct Cone {
    x: i64,
    y: i64,
    /// How far its tip lies above the lowest that a tip can be.
    base: i64,
}

pub(crate) fn terraced_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let count = dice.between(1, 3);
    let cone = |_| {
        let [x, y, base] = [SIDE, SIDE, SIDE / 4].map(|bound| dice.between(0, bound - 1));
        Cone { x, y, base }
    };
    let cones: Vec<Cone> = (0..count).map(cone).collect();
    let levels = i64::from(max_army + 1).min(dice.pick(&[5, 7, 10, 10]));
    let is_upside_down = dice.one_in(2);

    let heights = paint(shape, |row, column| {
        let x = column as i64 * SIDE / shape.columns() as i64;
        let y = row as i64 * SIDE / shape.rows() as i64;
        let on = |cone: &Cone| cone.base + ((x - cone.x).pow(2) + (y - cone.y).pow(2)).isqrt();
        cones.iter().map(on).min().unwrap_or(0) as u32
    });
    let lowest = heights.iter().copied().min().unwrap_or(0);
    let range = heights.iter().copied().max().unwrap_or(0) - lowest + 1;
    let army = |&height: &u32| {
        let level = i64::from(height - lowest) * levels / i64::from(range);
        (if is_upside_down { levels - 1 - level } else { level }) as u8
    };
    heights.iter().map(army).collect()
}
