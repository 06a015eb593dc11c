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
    let shape = Shape::new(side, side).ok().filter(|_| side <= 3);
    shape.into_iter().flat_map(move |shape| {
        let choices: Vec<usize> = (0..shape.cells()).map(|cell| largest(shape, cell) + 1).collect();
        (0..choices.iter().product()).map(move |mut number: usize| {
            let mut clues = vec![0; choices.len()];
            for (clue, choices) in clues.iter_mut().zip(&choices).rev() {
                *clue = (number % choices) as u8;
                number /= choices;
            }
            Puzzle::new(side, side, clues).expect("no clue is above 4")
        })
    })
}

/// The eight rotations and mirror images of a square puzzle with no cap, itself first. Some may be alike.
pub fn symmetries(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let side = puzzle.shape().rows();
    (0..8).map(move |turn| {
        let flip = |index: usize, bit: u8| if turn & bit == 0 { index } else { side - 1 - index };
        let clue = |cell: usize| {
            let (row, column) = (flip(cell / side, 1), flip(cell % side, 2));
            puzzle.clues()[if turn & 4 == 0 { row * side + column } else { column * side + row }]
        };
        Puzzle::new(side, side, Vec::from_iter((0..side * side).map(clue))).expect("it is square")
    })
}
