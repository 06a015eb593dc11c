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

impl Cone {
    fn any(dice: &mut Dice) -> Self {
        let x = dice.between(0, SIDE - 1);
        let y = dice.between(0, SIDE - 1);
        let base = dice.between(0, SIDE / 4 - 1);
        Self { x, y, base }
    }

    /// It stands on its tip, so the ground rises with the distance from there.
    fn height_at(&self, x: i64, y: i64) -> i64 {
        self.base + ((x - self.x).pow(2) + (y - self.y).pow(2)).isqrt()
    }
}

pub(crate) fn terraced_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let count = dice.between(1, 3);
    let cones: Vec<Cone> = (0..count).map(|_| Cone::any(dice)).collect();
    let levels = i64::from(max_army + 1).min(dice.pick(&[5, 7, 10, 10]));
    let is_upside_down = dice.one_in(2);

    let heights = paint(shape, |row, column| {
        let x = column as i64 * SIDE / shape.columns() as i64;
        let y = row as i64 * SIDE / shape.rows() as i64;
        cones.iter().map(|cone| cone.height_at(x, y)).min().unwrap_or(0) as u32
    });
    let lowest = heights.iter().copied().min().unwrap_or(0);
    let highest = heights.iter().copied().max().unwrap_or(0);
    let range = highest - lowest + 1;
    let army = |&height: &u32| {
        let level = i64::from(height - lowest) * levels / i64::from(range);
        (if is_upside_down { levels - 1 - level } else { level }) as u8
    };
    heights.iter().map(army).collect()
}
