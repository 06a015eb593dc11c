//! Armies that are drawn each on its own: those of `uniform`, `ties` and `coins`.

use solver_core::Shape;

use crate::Dice;

pub(crate) fn uniform_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    (0..shape.cells()).map(|_| dice.up_to(max_army)).collect()
}

pub(crate) fn coin_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let percent_heads = 5 + dice.below(91);
    let toss = |_| {
        let is_heads = dice.below(100) < percent_heads;
        u8::from(is_heads).min(max_army)
    };
    (0..shape.cells()).map(toss).collect()
}
