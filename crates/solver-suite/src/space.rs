//! The judge's input space, to sweep or to pick from.

use solver_core::{Puzzle, Shape};

/// Every square puzzle of this side, from 1 to 3, in dictionary order.
pub fn all_puzzles(side: usize) -> impl Iterator<Item = Puzzle> {
    puzzles(side, vec![4; side * side])
}

/// Those in which no clue is above its cell's number of neighbours.
pub fn plausible_puzzles(side: usize) -> impl Iterator<Item = Puzzle> {
    let shape = Shape::new(side, side).expect("the side is from 1 to 3");
    puzzles(side, (0..shape.cells()).map(|cell| shape.neighbours(cell).count()).collect())
}

fn puzzles(side: usize, largest: Vec<usize>) -> impl Iterator<Item = Puzzle> {
    (0..largest.iter().map(|clue| clue + 1).product()).map(move |mut number: usize| {
        let mut clues = vec![0; largest.len()];
        for (clue, largest) in clues.iter_mut().zip(&largest).rev() {
            *clue = (number % (largest + 1)) as u8;
            number /= largest + 1;
        }
        Puzzle::new(side, side, clues).expect("the side is from 1 to 3")
    })
}

/// The eight rotations and mirror images of a square puzzle, itself first. Some may be alike.
pub fn symmetries(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let side = puzzle.shape().rows();
    (0..8).map(move |turn| {
        let flip = |index: usize, bit: u8| if turn & bit == 0 { index } else { side - 1 - index };
        let clue = |cell: usize| {
            let (row, column) = (flip(cell / side, 1), flip(cell % side, 2));
            puzzle.clues()[if turn & 4 == 0 { row * side + column } else { column * side + row }]
        };
        Puzzle::new(side, side, (0..side * side).map(clue).collect::<Vec<_>>())
            .and_then(|turned| turned.with_max_army(puzzle.max_army()))
            .expect("the puzzle is square")
    })
}
