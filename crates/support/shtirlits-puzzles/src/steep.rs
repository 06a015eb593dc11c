//! The armies behind the `steep` family. A *pattern* says how far along the slope each cell lies,
//! and that distance is folded into the levels: as a saw, `0 1 … 9 0 1 …`, or as a wave,
//! `0 1 … 9 8 … 1 0 1 …`.

use solver_core::Shape;

use crate::Dice;
use crate::ground::paint;

/// Lengths are in these parts of a cell.
const UNIT: i64 = 256;

#[derive(Clone, Copy)]
enum Pattern {
    /// Straight lines, which rise by so much across and so much down. The longer is [`UNIT`].
    Lines {
        across: i64,
        down: i64,
    },
    Rings,
    SquareRings,
    Spiral,
}

fn any_pattern(dice: &mut Dice) -> Pattern {
    let any_slant = dice.between(-UNIT, UNIT);
    let slant = dice.pick(&[0, UNIT, -UNIT, any_slant, any_slant]);
    let lines = [
        Pattern::Lines { across: UNIT, down: slant },
        Pattern::Lines { across: slant, down: UNIT },
    ];
    let round = [Pattern::Rings, Pattern::SquareRings, Pattern::Spiral];
    if dice.below(5) < 2 { dice.pick(&lines) } else { dice.pick(&round) }
}

/// The centre is a cell or a corner between cells, in the middle half of each side.
fn any_centre(side: usize, dice: &mut Dice) -> i64 {
    let side = side as i64;
    let half_cells = dice.between(side / 2, side * 3 / 2);
    half_cells * UNIT / 2
}

pub(crate) fn steep_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let pattern = any_pattern(dice);
    let is_saw = dice.one_in(2);
    let any_width = dice.between(UNIT * 3 / 4, UNIT * 2);
    let level_width = dice.pick(&[UNIT, UNIT, 2 * UNIT, any_width, any_width]);
    let is_upside_down = dice.one_in(2);

    let top = i64::from(max_army);
    let steps = if is_saw { top + 1 } else { (2 * top).max(1) };
    let period = steps * level_width;
    let phase = dice.between(0, period - 1);
    let centre_y = any_centre(shape.rows(), dice);
    let centre_x = any_centre(shape.columns(), dice);

    paint(shape, |row, column| {
        let (x, y) = (column as i64 * UNIT - centre_x, row as i64 * UNIT - centre_y);
        let distance = match pattern {
            Pattern::Lines { across, down } => (x * across + y * down) / UNIT,
            Pattern::Rings => radius(x, y),
            Pattern::SquareRings => x.abs().max(y.abs()),
            Pattern::Spiral => radius(x, y) + part_of_turn(x, y, period),
        };
        let step = (distance + phase).rem_euclid(period) / level_width;
        let army = if step <= top { step } else { 2 * top - step };
        (if is_upside_down { top - army } else { army }) as u8
    })
}

/// The centre lies in the middle half of the grid, so that the squares fit in 64 unsigned bits.
fn radius(x: i64, y: i64) -> i64 {
    (x.unsigned_abs().pow(2) + y.unsigned_abs().pow(2)).isqrt() as i64
}

/// A number that rises from 0 to `turn` as a point goes once round the centre. It measures along a
/// diamond, which is near enough to the angle and needs no trigonometry.
fn part_of_turn(x: i64, y: i64, turn: i64) -> i64 {
    let size = (x.abs() + y.abs()).max(1);
    let along_diamond = if y >= 0 { size - x } else { 3 * size + x };
    along_diamond * turn / (4 * size)
}
