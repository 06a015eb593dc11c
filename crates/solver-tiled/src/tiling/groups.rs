//! Finds the connected groups of zeros that cross from one tile into another.

use std::num::NonZeroU32;
use std::ops::Range;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::rect::Rect;
use super::tiles::Tiles;
use crate::tuning::CELLS_PER_POLL;

/// Long runs of zeros are measured so many at a time.
const WORD: [u8; 8] = [0; 8];

/// One more than the number of a cell's group, so that memory which was never written means none.
type Label = Option<NonZeroU32>;

#[derive(Default)]
pub(super) struct Groups {
    /// For each cell, or empty if there is no group.
    labels: Vec<Label>,
    /// For each group, its cells.
    pub(super) sizes: Vec<usize>,
}

impl Groups {
    pub(super) fn find(patch: &Patch, tiles: Tiles, meter: &Meter) -> Result<Self, GiveUp> {
        let grid = patch.shape;
        let mut groups = Self::default();
        for tile in (0..tiles.count()).map(|tile| tiles.rect(tile)) {
            meter.poll()?;
            if tile.top > 0 {
                let top_edge = Rect { bottom: tile.top + 1, ..tile };
                groups.flood_from_seam(patch, top_edge, grid.columns(), meter)?;
            }
            if tile.left > 0 {
                let left_edge = Rect { right: tile.left + 1, ..tile };
                groups.flood_from_seam(patch, left_edge, 1, meter)?;
            }
        }
        Ok(groups)
    }

    /// The number of a cell's group.
    pub(super) fn at(&self, cell: usize) -> Option<usize> {
        let label = self.labels.get(cell).copied().flatten()?;
        Some(label.get() as usize - 1)
    }

    /// `step_back` leads from a cell of the edge to its neighbour across the seam.
    fn flood_from_seam(
        &mut self,
        patch: &Patch,
        edge: Rect,
        step_back: usize,
        meter: &Meter,
    ) -> Result<(), GiveUp> {
        for cell in edge.rows(patch.shape).flatten() {
            let are_both_zero = patch.clues[cell] | patch.clues[cell - step_back] == 0;
            if are_both_zero && self.at(cell).is_none() {
                self.flood(patch, cell, meter)?;
            }
        }
        Ok(())
    }

    /// Labels the group that holds `seed`, one run of a row at a time.
    fn flood(&mut self, patch: &Patch, seed: usize, meter: &Meter) -> Result<(), GiveUp> {
        let grid = patch.shape;
        if self.labels.is_empty() {
            self.labels = vec![None; grid.cells()];
        }
        let label = NonZeroU32::new(self.sizes.len() as u32 + 1);
        let mut size = 0;
        let mut seeds = vec![seed];
        while let Some(seed) = seeds.pop() {
            if self.labels[seed].is_some() {
                continue;
            }
            let run = run_of_zeros(patch, seed);
            self.labels[run.clone()].fill(label);
            if size % CELLS_PER_POLL + run.len() >= CELLS_PER_POLL {
                meter.poll()?;
            }
            size += run.len();
            if let Some(above) = run.start.checked_sub(grid.columns()) {
                self.find_seeds(patch, above..above + run.len(), &mut seeds);
            }
            let below = run.start + grid.columns();
            if below < grid.cells() {
                self.find_seeds(patch, below..below + run.len(), &mut seeds);
            }
        }
        self.sizes.push(size);
        Ok(())
    }

    /// Adds a cell of each run of zeros among these that has no label yet.
    fn find_seeds(&self, patch: &Patch, cells: Range<usize>, seeds: &mut Vec<usize>) {
        let mut start = cells.start;
        while start < cells.end {
            let zeros = leading_zeros(&patch.clues[start..cells.end]);
            if zeros > 0 && self.labels[start].is_none() {
                seeds.push(start);
            }
            start += zeros + 1;
        }
    }
}

/// The zeros in a row on both sides of this one.
fn run_of_zeros(patch: &Patch, cell: usize) -> Range<usize> {
    let column = cell % patch.shape.columns();
    let row = &patch.clues[cell - column..][..patch.shape.columns()];
    let (before, after) = row.split_at(column);
    cell - trailing_zeros(before)..cell + leading_zeros(after)
}

fn leading_zeros(clues: &[u8]) -> usize {
    let (words, _) = clues.as_chunks();
    let in_words = WORD.len() * words.iter().take_while(|&&word| word == WORD).count();
    in_words + clues[in_words..].iter().take_while(|&&clue| clue == 0).count()
}

fn trailing_zeros(clues: &[u8]) -> usize {
    let (_, words) = clues.as_rchunks();
    let in_words = WORD.len() * words.iter().rev().take_while(|&&word| word == WORD).count();
    let rest = &clues[..clues.len() - in_words];
    in_words + rest.iter().rev().take_while(|&&clue| clue == 0).count()
}
