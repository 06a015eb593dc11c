//! Finds the connected groups of zeros that cross from one tile into another.

use std::num::NonZeroU32;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::rect::Rect;
use super::tiles::Tiles;

/// Cells flooded between two looks at the clock.
const POLL_CELLS: usize = 1 << 16;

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
        let (grid, clues) = (patch.shape, &patch.clues);
        let mut groups = Self::default();
        for tile in (0..tiles.count()).map(|tile| tiles.rect(tile)) {
            meter.poll()?;
            let top_edge = Rect { bottom: tile.top + usize::from(tile.top > 0), ..tile };
            let left_edge = Rect { right: tile.left + usize::from(tile.left > 0), ..tile };
            for (edge, step_out) in [(top_edge, grid.columns()), (left_edge, 1)] {
                for cell in edge.rows(grid).flatten() {
                    if clues[cell] | clues[cell - step_out] == 0 && groups.at(cell).is_none() {
                        groups.flood(patch, cell, meter)?;
                    }
                }
            }
        }
        Ok(groups)
    }

    /// The number of a cell's group.
    pub(super) fn at(&self, cell: usize) -> Option<usize> {
        Some((*self.labels.get(cell)?)?.get() as usize - 1)
    }

    /// Labels the group that holds `seed`, one run of a row at a time.
    fn flood(&mut self, patch: &Patch, seed: usize, meter: &Meter) -> Result<(), GiveUp> {
        let (grid, clues) = (patch.shape, &patch.clues);
        if self.labels.is_empty() {
            self.labels = vec![None; grid.cells()];
        }
        let label = NonZeroU32::new(self.sizes.len() as u32 + 1);
        let (mut size, mut seeds) = (0, vec![seed]);
        while let Some(seed) = seeds.pop() {
            if self.labels[seed].is_some() {
                continue;
            }
            let column = seed % grid.columns();
            let (before, after) = clues[seed - column..][..grid.columns()].split_at(column);
            let is_zero = |clue: &&u8| **clue == 0;
            let run = seed - before.iter().rev().take_while(is_zero).count()
                ..seed + after.iter().take_while(is_zero).count();
            self.labels[run.clone()].fill(label);
            if size % POLL_CELLS + run.len() >= POLL_CELLS {
                meter.poll()?;
            }
            size += run.len();

            let above = run.start.checked_sub(grid.columns());
            let below = Some(run.start + grid.columns()).filter(|&start| start < grid.cells());
            for mut start in above.into_iter().chain(below) {
                for zeros in clues[start..][..run.len()].split(|&clue| clue != 0) {
                    if !zeros.is_empty() && self.labels[start].is_none() {
                        seeds.push(start);
                    }
                    start += zeros.len() + 1;
                }
            }
        }
        self.sizes.push(size);
        Ok(())
    }
}
