//! The comparisons that the windows have settled, and the bounds that follow over the whole grid.
//!
//! A window commits no armies, so its neighbours are held only to what they really must meet. The
//! armies are read at the very end, each from the middle of its bounds.
//!
//! Invariant: each cell has an army within its bounds, and no comparison could tighten any bound. So
//! the lower bounds meet all comparisons, as do the upper bounds, and so do their middles. A bound may
//! be tighter than it has to be.

use std::collections::VecDeque;

use solver_core::{GiveUp, Meter, Shape};

use super::chains::{Chain, Clash, Tracer};
use super::rect::Rect;
use super::sheet::Sheet;
use crate::facts::{AT_LEAST, BOUNDS, COMPARISONS, Facts, Side, between, middle, negated};
use crate::four::map;
use crate::memory::filled;
use crate::rules::{Lanes, border, occupied};
use crate::tuning::CELLS_PER_POLL;

/// Some facts about one cell.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) cell: usize,
    pub(super) facts: Facts,
}

pub(super) struct Ledger {
    grid: Shape,
    max_army: u8,
    entries: Vec<Facts>,
    /// The cells whose bounds have yet to be passed on.
    pending: VecDeque<u32>,
    visits: usize,
}

impl Ledger {
    pub(super) fn new(grid: Shape, max_army: u8) -> Result<Self, GiveUp> {
        let entries = filled(between(0, max_army), grid.cells())?;
        Ok(Self { grid, max_army, entries, pending: VecDeque::new(), visits: 0 })
    }

    pub(super) fn armies(&self) -> Vec<u8> {
        self.entries.iter().map(|&facts| middle(facts)).collect()
    }

    pub(super) fn copy(&self, part: Rect) -> Sheet {
        let mut entries = Vec::with_capacity(part.cells());
        for row in part.rows(self.grid) {
            entries.extend_from_slice(&self.entries[row]);
        }
        Sheet { part, entries, is_cramped: true }
    }

    /// Takes the comparisons of a part out. Those round it still give its cells their bounds, so the
    /// caller must then [`Self::loosen`] the part at least.
    pub(super) fn erase(&mut self, part: Rect) -> Sheet {
        let sheet = self.copy(part);
        self.keep_only(BOUNDS, part);
        sheet
    }

    fn keep_only(&mut self, kept: Facts, part: Rect) {
        for row in part.rows(self.grid) {
            for facts in &mut self.entries[row] {
                *facts &= kept;
            }
        }
    }

    /// Works out the bounds in a part afresh, from its comparisons and the bounds round it.
    pub(super) fn loosen(&mut self, part: Rect, meter: &Meter) -> Result<(), GiveUp> {
        self.keep_only(COMPARISONS | between(0, self.max_army), part);
        for row in part.grown(1, self.grid).rows(self.grid) {
            self.wake(row);
            let clash = self.spread(meter, |_| ())?;
            debug_assert!(clash.is_none(), "looser bounds fit wherever tighter ones did");
        }
        Ok(())
    }

    /// Enters a sheet in place of what its part had. Returns the *holes*: those cells on its rim
    /// whose comparisons do not fit the rest of the grid, and are left out.
    pub(super) fn commit(&mut self, sheet: &Sheet, meter: &Meter) -> Result<Vec<Entry>, GiveUp> {
        let grid = self.grid;
        // No comparison from outside reaches the inner part, and none of the core reaches out of that.
        let inner = sheet.part.shrunk(1, grid);
        let core = inner.shrunk(1, grid);
        self.overwrite(inner, sheet);
        let mut rim = Vec::new();
        for cell in sheet.part.without(core, grid) {
            let (row, column) = grid.place(cell);
            rim.push(Entry { cell, facts: sheet.at(row, column) });
            self.entries[cell] &= BOUNDS;
        }
        if sheet.is_cramped && !rim.is_empty() {
            self.loosen(inner, meter)?;
        }

        let mut holes = Vec::new();
        self.wake(sheet.part.grown(1, grid).without(core.shrunk(1, grid), grid));
        if !self.try_to_add(&rim, meter)? {
            for entry in rim {
                self.wake_around(entry.cell);
                if !self.try_to_add(&[entry], meter)? {
                    holes.push(entry);
                }
            }
        }
        Ok(holes)
    }

    /// Copies a part of a sheet, with no regard to the cells round it.
    fn overwrite(&mut self, part: Rect, sheet: &Sheet) {
        let sheet_rows = sheet.rows().skip(part.top - sheet.part.top);
        for (row, entries) in part.rows(self.grid).zip(sheet_rows) {
            let entries = &entries[part.left - sheet.part.left..][..part.width()];
            self.entries[row].copy_from_slice(entries);
        }
    }

    /// Gives a hole its comparisons if they fit by now. If not, returns the chain that is in their way.
    pub(super) fn fill(
        &mut self,
        hole: Entry,
        tracer: &mut Tracer,
        meter: &Meter,
    ) -> Result<Option<Chain>, GiveUp> {
        self.wake_around(hole.cell);
        let mut replaced = Vec::new();
        let Some(clash) = self.add(&[hole], &mut replaced, meter)? else { return Ok(None) };
        let chain = tracer.trace(clash, &self.entries, meter)?;
        self.restore(&replaced);
        Ok(Some(chain))
    }

    /// Gives cells their comparisons if they all fit, and otherwise changes nothing.
    fn try_to_add(&mut self, wanted: &[Entry], meter: &Meter) -> Result<bool, GiveUp> {
        let mut replaced = Vec::new();
        let fits = self.add(wanted, &mut replaced, meter)?.is_none();
        if !fits {
            self.restore(&replaced);
        }
        Ok(fits)
    }

    /// Gives cells their comparisons, and records each entry that this replaces. Those cells and their
    /// neighbours must be pending.
    fn add(
        &mut self,
        wanted: &[Entry],
        replaced: &mut Vec<Entry>,
        meter: &Meter,
    ) -> Result<Option<Clash>, GiveUp> {
        for &Entry { cell, facts } in wanted {
            replaced.push(Entry { cell, facts: self.entries[cell] });
            self.entries[cell] |= facts & COMPARISONS;
        }
        self.spread(meter, |entry| replaced.push(entry))
    }

    fn restore(&mut self, replaced: &[Entry]) {
        for entry in replaced.iter().rev() {
            self.entries[entry.cell] = entry.facts;
        }
    }

    fn wake(&mut self, cells: impl Iterator<Item = usize>) {
        for cell in cells {
            self.pending.push_back(cell as u32);
        }
    }

    fn wake_around(&mut self, cell: usize) {
        self.wake(self.grid.neighbours(cell).chain([cell]));
    }

    /// Passes on the pending bounds by the border rule, and tells `replace` of each entry that this
    /// does away with. It stops where some cell would be left with no army.
    fn spread(
        &mut self,
        meter: &Meter,
        mut replace: impl FnMut(Entry),
    ) -> Result<Option<Clash>, GiveUp> {
        let columns = self.grid.columns();
        while let Some(cell) = self.pending.pop_front() {
            let cell = cell as usize;
            self.visits += 1;
            if self.visits.is_multiple_of(CELLS_PER_POLL) {
                meter.poll()?;
            }
            // These wrap round at the left and the right edge, where there is no comparison. A cell
            // above or below the grid has every bound, so gains none.
            let neighbours =
                [cell.wrapping_sub(columns), cell.wrapping_sub(1), cell + 1, cell + columns];
            let facts_of = |other: usize| *self.entries.get(other).unwrap_or(&BOUNDS);
            let around = Lanes::new(map(neighbours, facts_of));
            let news = border::outward(self.entries[cell], around) & Lanes::splat(BOUNDS) & !around;
            for side in Side::each(occupied(news)) {
                let other = neighbours[side as usize];
                let gain = news.as_array()[side as usize];
                let known = self.entries[other];
                let denied = gain & negated(known | gain);
                if denied != 0 {
                    self.pending.clear();
                    return Ok(Some(if denied & AT_LEAST != 0 {
                        Clash { lower: cell, upper: other }
                    } else {
                        Clash { lower: other, upper: cell }
                    }));
                }
                replace(Entry { cell: other, facts: known });
                self.entries[other] = known | gain;
                self.pending.push_back(other as u32);
            }
        }
        Ok(None)
    }
}
