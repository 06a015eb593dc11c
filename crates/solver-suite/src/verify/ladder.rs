//! The puzzles that a fuzzer's bytes stand for: a *ladder* of ever larger ones, all of one kind.
//!
//! A search that only runs out of nodes shows nothing, and nobody can say beforehand which size a
//! strategy will finish. On a ladder each strategy meets the largest that it can, and gives up only once.
//!
//! A fuzzer starts with a few bytes and lengthens them slowly, so cells read straight from them would
//! stay 0. Here the first bytes seed whole puzzles, and each later group edits one cell, which gives the
//! fuzzer small steps to steer by.

use shtirlits_puzzles::{Dice, Specimen};
use solver_core::Shape;

use super::recipe::{Recipe, any_cap, shape_either_way};

const SEED_BYTES: usize = 8;

/// A puzzle takes at most one edit for so many cells, and one more. Further edits would leave nothing
/// of its kind.
const CELLS_PER_EDIT: usize = 4;

/// The first puzzle has up to so many cells.
const MOST_FIRST_CELLS: usize = 6;

/// The widest of the thin strips.
const WIDEST_STRIP: usize = 4;

#[derive(Clone, Copy)]
enum Outline {
    /// A thin strip that grows only in length.
    Strip { width: usize },
    /// A square, or a rectangle that is not far from one.
    Block,
}

pub(super) struct Ladder<'a> {
    dice: Dice,
    recipe: Recipe,
    cap: u8,
    outline: Outline,
    edits: &'a [[u8; 3]],
    /// About how many cells the next puzzle has.
    cells: usize,
    most_cells: usize,
    longest_side: usize,
}

impl<'a> Ladder<'a> {
    /// It ends before `most_cells` are passed, or those of a square with the longest side.
    pub(super) fn new(bytes: &'a [u8], most_cells: usize, longest_side: usize) -> Self {
        let (seed_bytes, edit_bytes) = bytes.split_at(bytes.len().min(SEED_BYTES));
        let mut seed = [0; SEED_BYTES];
        seed[..seed_bytes.len()].copy_from_slice(seed_bytes);
        let mut dice = Dice::new(u64::from_le_bytes(seed));

        let recipe = Recipe::any(&mut dice);
        let cap = any_cap(&mut dice);
        let outline = if dice.one_in(4) {
            Outline::Strip { width: 1 + dice.below(WIDEST_STRIP) }
        } else {
            Outline::Block
        };
        let most_cells = most_cells.min(longest_side * longest_side);
        let cells = 1 + dice.below(MOST_FIRST_CELLS.min(most_cells));
        let (edits, _) = edit_bytes.as_chunks();
        Self { dice, recipe, cap, outline, edits, cells, most_cells, longest_side }
    }

    fn next_shape(&mut self) -> Shape {
        let square_side = self.cells.isqrt();
        match self.outline {
            Outline::Strip { width } => {
                let width = width.min(square_side);
                shape_either_way(width, self.cells / width, &mut self.dice)
            }
            Outline::Block => {
                let short_side = square_side - self.dice.below(1 + square_side / 3);
                let long_side = self.longest_side.min(self.cells / short_side);
                shape_either_way(short_side, long_side, &mut self.dice)
            }
        }
    }
}

impl Iterator for Ladder<'_> {
    type Item = Specimen;

    fn next(&mut self) -> Option<Specimen> {
        if self.cells > self.most_cells {
            return None;
        }
        let shape = self.next_shape();
        // The steps are small, since a few more cells can cost a search many times the nodes.
        self.cells += 1 + self.dice.below(1 + self.cells / 2);

        let specimen = self.recipe.make(shape, self.cap, &mut self.dice);
        let most_edits = 1 + shape.cells() / CELLS_PER_EDIT;
        let edits = self.edits.iter().take(most_edits);
        let edits: Vec<Edit> = edits.map(|&bytes| Edit::new(bytes, shape)).collect();
        Some(edited(specimen, &edits))
    }
}

/// A change to one cell.
struct Edit {
    cell: usize,
    value: u8,
}

impl Edit {
    fn new([row, column, value]: [u8; 3], shape: Shape) -> Self {
        let row = usize::from(row) % shape.rows();
        let column = usize::from(column) % shape.columns();
        Self { cell: row * shape.columns() + column, value }
    }

    /// One value in sixteen changes a clue even where the armies are known. They lie in the middle,
    /// because a fuzzer is fond of 0 and 255.
    fn is_for_a_clue(&self) -> bool {
        (160..176).contains(&self.value)
    }
}

/// Most edits change an army, so that the puzzle stays solvable. If no armies are known, all change clues.
fn edited(mut specimen: Specimen, edits: &[Edit]) -> Specimen {
    let shape = specimen.puzzle().shape();
    let cap = specimen.puzzle().max_army();
    let mut clue_edits: Vec<&Edit> = edits.iter().collect();

    if let Some(solution) = specimen.solution()
        && !edits.is_empty()
    {
        let mut armies = solution.values().to_vec();
        for edit in edits.iter().filter(|edit| !edit.is_for_a_clue()) {
            armies[edit.cell] = edit.value % (cap + 1);
        }
        specimen = Specimen::from_armies(shape, armies, cap);
        clue_edits.retain(|edit| edit.is_for_a_clue());
    }
    if clue_edits.is_empty() {
        return specimen;
    }

    let mut clues = specimen.puzzle().clues().to_vec();
    for edit in clue_edits {
        let neighbours = shape.neighbours(edit.cell).count() as u8;
        clues[edit.cell] = edit.value % (neighbours + 1);
    }
    Specimen::from_clues(shape, clues, cap)
}
