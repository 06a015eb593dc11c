//! The judge's input space, to sweep or to pick from.

use solver_core::{Puzzle, Shape};

/// Every square puzzle of this side, in dictionary order. The judge's sides are 1 to 3, and any
/// other has none.
pub fn all_puzzles(side: usize) -> impl Iterator<Item = Puzzle> {
    puzzles(side, |_, _| 4)
}

/// Those of [`all_puzzles`] in which no clue is above its cell's number of neighbours.
pub fn plausible_puzzles(side: usize) -> impl Iterator<Item = Puzzle> {
    puzzles(side, |shape, cell| shape.neighbours(cell).count())
}

fn puzzles(side: usize, largest: fn(Shape, usize) -> usize) -> impl Iterator<Item = Puzzle> {
    // For each cell, how many clues it may have.
    let mut choices = Vec::new();
    let mut count = 0;
    if (1..=3).contains(&side) {
        let shape = Shape::new(side, side).expect("it is a small square");
        choices = (0..shape.cells()).map(|cell| largest(shape, cell) + 1).collect();
        count = choices.iter().product();
    }
    (0..count).map(move |number| {
        Puzzle::new(side, side, digits(number, &choices)).expect("no clue is above 4")
    })
}

/// The digits of a number, highest first, where each place has a base of its own.
fn digits(mut number: usize, bases: &[usize]) -> Vec<u8> {
    let mut digits = vec![0; bases.len()];
    for (digit, base) in digits.iter_mut().zip(bases).rev() {
        *digit = (number % base) as u8;
        number /= base;
    }
    digits
}

/// The eight rotations and mirror images of a square puzzle with no cap, itself first. Some may be alike.
pub fn symmetries(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let side = puzzle.shape().rows();
    (0..8).map(move |turn| {
        let flips_rows = turn & 1 != 0;
        let flips_columns = turn & 2 != 0;
        let transposes = turn & 4 != 0;
        let clue = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            let row = if flips_rows { side - 1 - row } else { row };
            let column = if flips_columns { side - 1 - column } else { column };
            let source = if transposes { column * side + row } else { row * side + column };
            puzzle.clues()[source]
        };
        let clues: Vec<u8> = (0..side * side).map(clue).collect();
        Puzzle::new(side, side, clues).expect("it is square")
    })
}
