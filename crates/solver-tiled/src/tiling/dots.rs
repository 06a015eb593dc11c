//! Finds the lattices of dots, as in a halftone, and which of their zeros the dots are.
//!
//! ```text
//! armies   1 0 1 0 1      clues   0 2 0 2 0      A 2 among four zeros is a *link*. Its dots lie to
//!          0 0 0 0 0              2 0 2 0 2      the left and right, or above and below.
//!          1 0 1 0 1              0 2 0 2 0
//! ```
//!
//! Inside a lattice the clues cannot tell the dots from the background, and a search finds countless
//! uneven solutions that fail only far away. But its rim and its defects do tell. So they vote, and
//! every window prefers the comparisons that win.
//!
//! A slanting slope that climbs one level in two cells has the same clues, and no dots. Its ridge gives
//! it away: there a zero lies where a link would, and makes a dot level with the background.

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter, Shape};

use super::placed::Placed;
use super::rect::Rect;
use crate::board::NO_CLUE;
use crate::facts::{COMPARISONS, Facts, LARGER, Side, negated};
use crate::tuning::{CELLS_PER_POLL, FEWEST_LINKS, RIDGE_RARITY, ROWS_PER_LOOK_FOR_LINKS};

/// The two sides of a link on which its dots lie, as bits of [`LARGER`].
const BESIDE: u8 = (Side::Left.larger() | Side::Right.larger()) as u8;
const ABOVE_AND_BELOW: u8 = (Side::Up.larger() | Side::Down.larger()) as u8;

/// Marks a link that has been seen, and has no dots so far.
const SEEN: u8 = u8::MAX;

#[derive(Default)]
pub(super) struct Dots {
    /// For each cell, 0 or one of the three constants. It is empty if the grid has no lattice.
    sides: Vec<u8>,
}

impl Dots {
    pub(super) fn find(patch: &Patch, meter: &Meter) -> Result<Self, GiveUp> {
        let columns = patch.shape.columns();
        let mut dots = Self::default();
        for row in (1..patch.shape.rows() - 1).step_by(ROWS_PER_LOOK_FOR_LINKS) {
            if row * columns % CELLS_PER_POLL < ROWS_PER_LOOK_FOR_LINKS * columns {
                meter.poll()?;
            }
            for cell in row * columns + 1..(row + 1) * columns - 1 {
                if has_clues_of_link(patch, cell)
                    && dots.sides.get(cell).is_none_or(|&sides| sides == 0)
                {
                    dots.add_lattice(patch, cell, meter)?;
                }
            }
        }
        Ok(dots)
    }

    pub(super) fn links_in(&self, part: Rect, grid: Shape) -> usize {
        if self.sides.is_empty() {
            return 0;
        }
        part.rows(grid).flatten().filter(|&cell| self.comparisons(cell) != 0).count()
    }

    /// Adds the comparisons of each link to the preferences of a board, unless those have some for it.
    pub(super) fn prefer(&self, placed: &Placed, preferred: &mut [Facts]) {
        if self.sides.is_empty() {
            return;
        }
        for row in placed.rows(placed.area) {
            for (cell, in_grid) in row.on_board.zip(row.in_grid) {
                if placed.board.clues[cell] != NO_CLUE && preferred[cell] & COMPARISONS == 0 {
                    preferred[cell] |= self.comparisons(in_grid);
                }
            }
        }
    }

    /// The comparisons of a link in a lattice, and none for any other cell.
    pub(super) fn comparisons(&self, cell: usize) -> Facts {
        match self.sides[cell] {
            0 | SEEN => 0,
            sides => Facts::from(sides) | negated(LARGER & !Facts::from(sides)),
        }
    }

    /// Gives its dots to the lattice that holds this link, unless that is small, a slope, or gives no sign.
    fn add_lattice(&mut self, patch: &Patch, first: usize, meter: &Meter) -> Result<(), GiveUp> {
        let others = diagonal_neighbours(patch, first).into_iter();
        if others.filter(|&other| is_link(patch, other)).count() < 2 {
            return Ok(());
        }
        let Lattice { links, voters } = self.flood(patch, first, meter)?;
        let ridge = voters.iter().filter(|&&voter| patch.clues[voter as usize] == 0).count();
        if links.len() < FEWEST_LINKS || RIDGE_RARITY * ridge > voters.len() {
            return Ok(());
        }
        let mut votes = 0;
        for voter in voters {
            votes += self.vote_for_even_rows(patch, voter as usize);
        }
        if votes == 0 {
            return Ok(());
        }
        for link in links {
            let (row, _) = patch.shape.place(link as usize);
            let is_in_row_of_dots = row.is_multiple_of(2) == (votes > 0);
            self.sides[link as usize] = if is_in_row_of_dots { BESIDE } else { ABOVE_AND_BELOW };
        }
        Ok(())
    }

    /// Goes from link to link, and marks them as seen.
    fn flood(&mut self, patch: &Patch, first: usize, meter: &Meter) -> Result<Lattice, GiveUp> {
        if self.sides.is_empty() {
            self.sides = vec![0; patch.clues.len()];
        }
        self.sides[first] = SEEN;
        let mut lattice = Lattice { links: vec![first as u32], voters: Vec::new() };
        let mut next = 0;
        while let Some(&link) = lattice.links.get(next) {
            next += 1;
            if next.is_multiple_of(CELLS_PER_POLL) {
                meter.poll()?;
            }
            for other in diagonal_neighbours(patch, link as usize) {
                if self.sides[other] != 0 {
                    continue;
                }
                if is_link(patch, other) {
                    self.sides[other] = SEEN;
                    lattice.links.push(other as u32);
                } else {
                    lattice.voters.push(other as u32);
                }
            }
        }
        Ok(lattice)
    }

    /// What a cell in the place of a link says for the dots being in the even rows. Two zeros of the
    /// lattice on opposite sides of it are no dots if its clue is 1. They are dots if its other
    /// neighbours are too few for its clue.
    fn vote_for_even_rows(&self, patch: &Patch, cell: usize) -> i64 {
        let grid = patch.shape;
        let other_neighbours = grid.neighbours(cell).count() - 2;
        let vote_for_pair = match patch.clue(cell) {
            Some(1) => -1,
            Some(clue) if usize::from(clue) > other_neighbours => 1,
            _ => return 0,
        };
        let is_in_lattice = |zero| grid.neighbours(zero).any(|link| self.sides[link] == SEEN);
        let has_pair = |place: usize, length: usize, step: usize| {
            let has_room = 0 < place && place + 1 < length;
            has_room && is_in_lattice(cell - step) && is_in_lattice(cell + step)
        };
        let (row, column) = grid.place(cell);
        let mut vote_for_own_row = 0;
        if has_pair(column, grid.columns(), 1) {
            vote_for_own_row += vote_for_pair;
        }
        if has_pair(row, grid.rows(), grid.columns()) {
            vote_for_own_row -= vote_for_pair;
        }
        if row.is_multiple_of(2) { vote_for_own_row } else { -vote_for_own_row }
    }
}

struct Lattice {
    links: Vec<u32>,
    /// The cells of its rim and its defects, which lie where a link would.
    voters: Vec<u32>,
}

/// For a link, where the next links would lie.
fn diagonal_neighbours(patch: &Patch, link: usize) -> [usize; 4] {
    let above = link - patch.shape.columns();
    let below = link + patch.shape.columns();
    [above - 1, above + 1, below - 1, below + 1]
}

fn is_link(patch: &Patch, cell: usize) -> bool {
    patch.shape.neighbours(cell).count() == 4 && has_clues_of_link(patch, cell)
}

/// For a cell that has four neighbours.
#[inline]
fn has_clues_of_link(patch: &Patch, cell: usize) -> bool {
    let clues = &patch.clues;
    let columns = patch.shape.columns();
    let around = clues[cell - columns] | clues[cell - 1] | clues[cell + 1] | clues[cell + columns];
    (clues[cell] == 2) & (around == 0)
}
