//! Pictures with no detail, as one brightness for each cell, from 0 to 255.

use solver_core::Shape;

use crate::Dice;
use crate::ground::paint;

pub(crate) const WHITE: u8 = u8::MAX;

/// A flat grey, a ramp or soft blobs.
pub(crate) fn any_greys(shape: Shape, dice: &mut Dice) -> Vec<u8> {
    match dice.below(3) {
        0 => {
            let percent = dice.between(5, 95);
            let grey = (i64::from(WHITE) * percent / 100) as u8;
            vec![grey; shape.cells()]
        }
        1 => ramp(shape, dice),
        _ => {
            let spacing = 8 + dice.below(93);
            blobs(shape, spacing, dice)
        }
    }
}

/// From dark to light across the whole grid, along a side or at a slant. One in three goes all the
/// way from black to white.
fn ramp(shape: Shape, dice: &mut Dice) -> Vec<u8> {
    let [down, across] = dice.pick(&[[0, 1], [0, 1], [1, 0], [1, 1], [1, 3]]);
    let ends = [dice.up_to(WHITE / 3), WHITE - dice.up_to(WHITE / 3)];
    let [dark, light] = dice.pick(&[[0, WHITE], ends, ends]);
    let along = |row: usize, column: usize| down * row as u64 + across * column as u64;
    let length = along(shape.rows() - 1, shape.columns() - 1).max(1);
    paint(shape, |row, column| dark + (along(row, column) * u64::from(light - dark) / length) as u8)
}

/// Random greys at knots that lie `spacing` cells apart, blended in between (*value noise*).
pub(crate) fn blobs(shape: Shape, spacing: usize, dice: &mut Dice) -> Vec<u8> {
    let down = shape.rows() / spacing + 2;
    let across = shape.columns() / spacing + 2;
    let knots: Vec<u8> = (0..down * across).map(|_| dice.up_to(WHITE)).collect();
    // The blend follows 3t² − 2t³, which leaves no crease at a knot.
    let blend = |from: u8, to: u8, place: usize| {
        let part = (place % spacing) as i64;
        let whole = spacing as i64;
        let rise = (i64::from(to) - i64::from(from)) * part * part * (3 * whole - 2 * part);
        (i64::from(from) + rise / whole.pow(3)) as u8
    };
    paint(shape, |row, column| {
        let first = row / spacing * across + column / spacing;
        let in_row = |left: usize| blend(knots[left], knots[left + 1], column);
        blend(in_row(first), in_row(first + across), row)
    })
}
