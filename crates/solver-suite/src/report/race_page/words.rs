//! Lists, as a sentence gives them.

use solver_core::Shape;

/// A sentence names no more sizes than this.
const MOST_SIZES_NAMED: usize = 8;

/// Such as `3x3, 8x8 and 2x100`, or the number and the ends of a long list.
pub(super) fn sizes_in_words(shapes: impl IntoIterator<Item = Shape>) -> String {
    let mut shapes: Vec<Shape> = shapes.into_iter().collect();
    shapes.sort_by_key(|shape| (shape.cells(), shape.rows()));
    shapes.dedup();
    let names: Vec<String> = shapes.iter().map(Shape::to_string).collect();
    match &names[..] {
        [first, .., last] if names.len() > MOST_SIZES_NAMED => {
            format!("{} sizes from {first} to {last}", names.len())
        }
        _ => listed(&names),
    }
}

/// Such as `a, b and c`.
pub(super) fn listed(words: &[String]) -> String {
    match words {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
