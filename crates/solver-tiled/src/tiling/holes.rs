//! The cells whose comparisons did not fit the ledger, and the repairs that are put round them.
//!
//! A repair that leaves half of its holes or more comes back wider. A new hole also starts wider the
//! more rounds have gone by. So in the end some repair spans the grid, and that has no rim on which it
//! could leave a hole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use solver_core::{Meter, Shape};

use super::rect::Rect;
use super::round::solve_all;
use super::tiles::Tiles;
use super::window::{Draft, Step, Window};
use crate::search::Turn;
use crate::tuning::REPAIR_GROWTH;

/// A part of the grid that is to be solved again.
pub(super) struct Repair {
    pub(super) free: Rect,
    /// How far it goes past its holes.
    reach: usize,
}

pub(super) struct Holes {
    grid: Shape,
    /// For each hole, the reach that the repairs so far have shown it to need.
    reaches: BTreeMap<usize, usize>,
}

impl Holes {
    pub(super) fn new(grid: Shape) -> Self {
        Self { grid, reaches: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, cells: Vec<usize>, reach: usize) {
        self.reaches.extend(cells.into_iter().map(|cell| (cell, reach)));
    }

    /// Takes out those in a part of the grid.
    pub(super) fn take(&mut self, part: Rect) -> Vec<usize> {
        let found = part.rows(self.grid).flat_map(|row| self.reaches.range(row));
        let cells = Vec::from_iter(found.map(|(&cell, _)| cell));
        cells.iter().for_each(|cell| _ = self.reaches.remove(cell));
        cells
    }

    /// Repairs in rounds until no hole is left.
    pub(super) fn repair_all(mut self, tiles: Tiles, draft: &mut Draft, meter: &mut Meter) -> Step {
        let mut round = 0;
        while !self.reaches.is_empty() {
            round += 1;
            let repairs = self.next_repairs(tiles, draft.task.tuning.repair_reach.max(round));
            self.repair(&repairs, draft, meter)?;
        }
        Ok(())
    }

    /// One repair for the holes of each tile, as far as they keep clear of each other. The widest
    /// have the first claim, as they may make others needless.
    pub(super) fn next_repairs(&self, tiles: Tiles, least_reach: usize) -> Vec<Repair> {
        let mut by_tile = BTreeMap::new();
        for (&cell, &reach) in &self.reaches {
            let (tile, spot) = (tiles.of_cell(cell), Rect::of_cell(cell, self.grid));
            let all = by_tile.entry(tile).or_insert(Repair { free: spot, reach: least_reach });
            (all.free, all.reach) = (all.free.spanning(spot), all.reach.max(reach));
        }
        let mut wanted = Vec::from_iter(by_tile.into_values());
        wanted.sort_by_key(|repair| Reverse(repair.reach));
        let mut repairs: Vec<Repair> = Vec::new();
        for mut repair in wanted {
            repair.free = repair.free.grown(repair.reach, self.grid);
            let claim = repair.free.grown(least_reach, self.grid);
            if !repairs.iter().any(|other| other.free.overlaps(claim)) {
                repairs.push(repair);
            }
        }
        repairs
    }

    /// Solves those parts again, in one round.
    fn repair(&mut self, repairs: &[Repair], draft: &mut Draft, meter: &mut Meter) -> Step {
        meter.count("repairs", repairs.len() as u64);
        let mut earlier = Vec::new();
        for repair in repairs {
            earlier.push(draft.ledger.erase(repair.free));
            draft.ledger.loosen(repair.free.grown(2 * repair.reach, self.grid), meter)?;
        }
        let windows = Vec::from_iter(earlier.iter().map(|sheet| Window {
            free: sheet.part,
            with_clues: sheet.part.grown(draft.task.tuning.look_ahead, self.grid),
            turns: Turn::USUAL,
            earlier: Some(sheet),
        }));
        for (repair, solution) in repairs.iter().zip(solve_all(&windows, draft, meter)?) {
            let sheet = solution.expect("the usual turns end in a verdict").sheet;
            let (old, new) = (self.take(repair.free), draft.ledger.commit(&sheet, meter)?);
            let reach = if 2 * new.len() < old.len() { 0 } else { REPAIR_GROWTH * repair.reach };
            self.add(new, reach);
        }
        Ok(())
    }
}
