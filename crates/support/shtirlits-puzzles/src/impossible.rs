//! The clues of the `impossible` family.
//!
//! A few clues in a patch of up to 3×3 cells are changed until the patch alone has no armies, even
//! with any number of levels and a free choice at each border that leaves it. That is decided here
//! by trying every order of the cells, so the family rests on no strategy and can judge them all.

use std::ops::Range;

use solver_core::Shape;

use crate::Dice;

const PATCH_SIDE: usize = 3;
const MOST_CHANGES: usize = 4;

/// Most contradictions that arise by chance are obvious. For this many tries, those are rejected.
const FUSSY_TRIES: usize = 400;

/// Cells of a patch, one bit for each.
type Cells = usize;

struct PatchCell {
    /// Its number in the grid.
    cell: usize,
    clue: u8,
    neighbours: u8,
    /// Those of its neighbours that are in the patch.
    inside: Cells,
}

pub(crate) fn make_impossible(shape: Shape, mut clues: Vec<u8>, dice: &mut Dice) -> Vec<u8> {
    if shape.cells() == 1 {
        return vec![1];
    }
    let fussy_tries = if dice.one_in(4) { 0 } else { FUSSY_TRIES };
    // Two neighbours that each want the other larger fit in any patch, so some try succeeds.
    for tries in 1.. {
        let mut patch = pick_patch(shape, &clues, dice);
        for _ in 0..MOST_CHANGES {
            let place = dice.below(patch.len());
            patch[place].clue = dice.up_to(patch[place].neighbours);
            let is_wanted = tries > fussy_tries || !is_plainly_impossible(&patch);
            if is_wanted && !has_armies(&patch) {
                for changed in &patch {
                    clues[changed.cell] = changed.clue;
                }
                return clues;
            }
        }
    }
    unreachable!("the tries do not end")
}

fn pick_patch(shape: Shape, clues: &[u8], dice: &mut Dice) -> Vec<PatchCell> {
    let rows = pick_span(shape.rows(), dice);
    let columns = pick_span(shape.columns(), dice);
    let in_row = |row| columns.clone().map(move |column| row * shape.columns() + column);
    let cells: Vec<usize> = rows.flat_map(in_row).collect();
    let bit = |cell| match cells.iter().position(|&other| other == cell) {
        Some(place) => 1 << place,
        None => 0,
    };
    let describe = |&cell: &usize| PatchCell {
        cell,
        clue: clues[cell],
        neighbours: shape.neighbours(cell).count() as u8,
        inside: shape.neighbours(cell).map(bit).sum(),
    };
    cells.iter().map(describe).collect()
}

/// The rows or the columns of a patch, along a side of this length.
fn pick_span(side: usize, dice: &mut Dice) -> Range<usize> {
    let length = side.min(PATCH_SIDE);
    let first = dice.below(side - length + 1);
    first..first + length
}

/// Whether a clue needs a neighbour to be larger that is itself smaller than all around it.
fn is_plainly_impossible(patch: &[PatchCell]) -> bool {
    let pits = select(patch, |own| own.clue == own.neighbours);
    patch.iter().any(|own| own.clue + (own.inside & pits).count_ones() as u8 > own.neighbours)
}

/// Places the levels from the top down, in every way. All that matters of the levels so far is
/// which cells they hold.
fn has_armies(patch: &[PatchCell]) -> bool {
    let all: Cells = (1 << patch.len()) - 1;
    let mut is_reached = vec![false; all + 1];
    is_reached[0] = true;
    for above in 0..all {
        if !is_reached[above] {
            continue;
        }
        let is_content = |own: &PatchCell| {
            let larger = (own.inside & above).count_ones() as u8;
            let outside = own.neighbours - own.inside.count_ones() as u8;
            (larger..=larger + outside).contains(&own.clue)
        };
        let ready = select(patch, is_content) & !above;
        // Any subset of the ready cells may be the next level.
        let mut level = ready;
        while level != 0 {
            is_reached[above | level] = true;
            level = (level - 1) & ready;
        }
    }
    is_reached[all]
}

fn select(patch: &[PatchCell], is_chosen: impl Fn(&PatchCell) -> bool) -> Cells {
    patch.iter().enumerate().map(|(place, own)| Cells::from(is_chosen(own)) << place).sum()
}
