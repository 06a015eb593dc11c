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

use super::rect::Rect;
use crate::facts::{BOUNDS, COMPARISONS, Facts, Side, between, middle, negated};
use crate::four::map;
use crate::memory::filled;
use crate::rules::{Lanes, border, occupied};

/// Cells visited between two looks at the clock.
const VISITS_PER_POLL: usize = 1 << 16;

/// What a window has found for its free cells.
pub(super) struct Sheet {
    pub(super) part: Rect,
    /// Row by row. There must be no comparison with a cell past the left or the right edge of the grid.
    pub(super) entries: Vec<Facts>,
    /// Whether its bounds may be much tighter than its comparisons make them.
    pub(super) is_cramped: bool,
}

/// Some facts about one cell.
#[derive(Clone, Copy)]
struct Entry {
    cell: u32,
    facts: Facts,
}

pub(super) struct Ledger {
    grid: Shape,
    /// What holds of any army under the cap.
    any_army: Facts,
    entries: Vec<Facts>,
    /// The cells whose bounds have yet to be passed on.
    pending: VecDeque<u32>,
    visits: usize,
}

impl Ledger {
    pub(super) fn new(grid: Shape, max_army: u8) -> Result<Self, GiveUp> {
        let any_army = between(0, max_army);
        let entries = filled(any_army, grid.cells())?;
        Ok(Self { grid, any_army, entries, pending: VecDeque::new(), visits: 0 })
    }

    /// `None` if nothing is known of the cell.
    #[inline]
    pub(super) fn facts(&self, cell: usize) -> Option<Facts> {
        Some(self.entries[cell]).filter(|&facts| facts != self.any_army)
    }

    pub(super) fn armies(&self) -> Vec<u8> {
        self.entries.iter().map(|&facts| middle(facts)).collect()
    }

    /// Takes the comparisons of a part out. Those round it still give its cells their bounds, so the
    /// caller must then [`Self::loosen`] the part at least.
    pub(super) fn erase(&mut self, part: Rect) -> Sheet {
        let mut entries = Vec::with_capacity(part.cells());
        for row in part.rows(self.grid) {
            entries.extend(&self.entries[row.clone()]);
            self.entries[row].iter_mut().for_each(|facts| *facts &= BOUNDS);
        }
        Sheet { part, entries, is_cramped: true }
    }

    /// Works out the bounds in a part afresh, from its comparisons and the bounds round it.
    pub(super) fn loosen(&mut self, part: Rect, meter: &Meter) -> Result<(), GiveUp> {
        for row in part.rows(self.grid) {
            self.entries[row].iter_mut().for_each(|facts| *facts &= COMPARISONS | self.any_army);
        }
        for row in part.grown(1, self.grid).rows(self.grid) {
            self.pending.extend(row.map(|cell| cell as u32));
            let fits = self.spread(meter, |_| ())?;
            debug_assert!(fits, "looser bounds fit wherever tighter ones did");
        }
        Ok(())
    }

    /// Enters a sheet in place of what its part had. Returns the *holes*: those cells on its rim
    /// whose comparisons do not fit the rest of the grid, and are left out.
    pub(super) fn commit(&mut self, sheet: &Sheet, meter: &Meter) -> Result<Vec<usize>, GiveUp> {
        // No comparison from outside reaches the inner part, and none of the core reaches out of that.
        let (part, grid) = (sheet.part, self.grid);
        let (inner, core) = (part.shrunk(1, grid), part.shrunk(1, grid).shrunk(1, grid));
        let (width, columns) = (part.width(), grid.columns());
        let on_sheet = |cell| (cell / columns - part.top) * width + cell % columns - part.left;
        for row in inner.rows(grid).filter(|row| !row.is_empty()) {
            let entries = &sheet.entries[on_sheet(row.start)..][..row.len()];
            self.entries[row].copy_from_slice(entries);
        }
        let mut rim = Vec::new();
        for cell in part.without(core, grid) {
            self.entries[cell] &= BOUNDS;
            rim.push(Entry { cell: cell as u32, facts: sheet.entries[on_sheet(cell)] });
        }
        if sheet.is_cramped && !rim.is_empty() {
            self.loosen(inner, meter)?;
        }

        let mut holes = Vec::new();
        let near_rim = part.grown(1, grid).without(core.shrunk(1, grid), grid);
        self.pending.extend(near_rim.map(|cell| cell as u32));
        if !self.try_to_add(&rim, meter)? {
            for one in rim {
                let cell = one.cell as usize;
                self.pending.extend(grid.neighbours(cell).chain([cell]).map(|it| it as u32));
                holes.extend((!self.try_to_add(&[one], meter)?).then_some(cell));
            }
        }
        Ok(holes)
    }

    /// Gives cells their comparisons if they all fit, and otherwise changes nothing. Those cells and
    /// their neighbours must be pending.
    fn try_to_add(&mut self, wanted: &[Entry], meter: &Meter) -> Result<bool, GiveUp> {
        let mut earlier = Vec::new();
        for &Entry { cell, facts } in wanted {
            earlier.push(Entry { cell, facts: self.entries[cell as usize] });
            self.entries[cell as usize] |= facts & COMPARISONS;
        }
        let fits = self.spread(meter, |replaced| earlier.push(replaced))?;
        if !fits {
            earlier.iter().rev().for_each(|old| self.entries[old.cell as usize] = old.facts);
        }
        Ok(fits)
    }

    /// Passes on the pending bounds by the border rule, and tells `replace` of each entry that this
    /// does away with. Returns whether every cell still has an army.
    fn spread(&mut self, meter: &Meter, mut replace: impl FnMut(Entry)) -> Result<bool, GiveUp> {
        let columns = self.grid.columns();
        while let Some(cell) = self.pending.pop_front().map(|cell| cell as usize) {
            self.visits += 1;
            if self.visits.is_multiple_of(VISITS_PER_POLL) {
                meter.poll()?;
            }
            // These wrap round at the left and the right edge, where there is no comparison. A cell
            // above or below the grid has every bound, so gains none.
            let cells =
                [cell.wrapping_sub(columns), cell.wrapping_sub(1), cell + 1, cell + columns];
            let around = Lanes::new(map(cells, |it| *self.entries.get(it).unwrap_or(&BOUNDS)));
            let news = border::outward(self.entries[cell], around) & Lanes::splat(BOUNDS) & !around;
            for side in Side::each(occupied(news)) {
                let (other, gain) = (cells[side as usize], news.as_array()[side as usize]);
                replace(Entry { cell: other as u32, facts: self.entries[other] });
                self.entries[other] |= gain;
                if self.entries[other] & negated(gain) != 0 {
                    self.pending.clear();
                    return Ok(false);
                }
                self.pending.push_back(other as u32);
            }
        }
        Ok(true)
    }
}
