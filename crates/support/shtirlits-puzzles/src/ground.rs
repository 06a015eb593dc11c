//! What all families that are made from armies share.

use solver_core::Shape;

use crate::Dice;

/// Makes the armies of one kind of ground, in a shape and under a cap.
pub(crate) type Ground = fn(Shape, u8, &mut Dice) -> Vec<u8>;

/// A value for each cell, from its row and its column.
pub(crate) fn paint<T>(shape: Shape, value: impl Fn(usize, usize) -> T) -> Vec<T> {
    (0..shape.cells()).map(|cell| value(cell / shape.columns(), cell % shape.columns())).collect()
}
