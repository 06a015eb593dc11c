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
use crate::facts::{Facts, LARGER, NOT_LARGER, Side, between, high, low, negated};
use crate::memory::filled;

/// Cells visited between two looks at the clock.
const VISITS_PER_POLL: usize = 1 << 16;

/// How far an army must lie above 0, and how far below the cap.
#[derive(Clone, Copy, Default, PartialEq)]
struct Margins {
    above: u8,
    below: u8,
}

/// The facts of one cell in three bytes. The default has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// A bit for each side that is larger, and above those for each that is not.
    sides: u8,
    margins: Margins,
}

impl Entry {
    /// It must have no comparison with a cell past the left or the right edge of the grid.
    pub(super) fn new(facts: Facts, max_army: u8) -> Self {
        let sides = (facts & LARGER) | negated(facts & NOT_LARGER) << 4;
        let margins = Margins { above: low(facts), below: max_army - high(facts) };
        Self { sides: sides as u8, margins }
    }

    pub(super) fn comparisons(self) -> Facts {
        Facts::from(self.sides) & LARGER | negated(Facts::from(self.sides >> 4))
    }

    /// The least by which the neighbour on this side exceeds it. `None` if it may be smaller.
    #[inline(always)]
    fn rise(self, side: Side, neighbour: Self) -> Option<u8> {
        let is_larger = self.sides >> side as u8 & 1;
        let is_not_smaller = neighbour.sides >> (4 + side.opposite() as u8) & 1;
        (is_larger | is_not_smaller != 0).then_some(is_larger)
    }
}

/// What a window has found for its free cells.
pub(super) struct Sheet {
    pub(super) part: Rect,
    /// Row by row.
    pub(super) entries: Vec<Entry>,
    /// Whether its bounds may be much tighter than its comparisons make them.
    pub(super) is_cramped: bool,
}

/// A cell near the edge of a sheet, with the comparisons that it is to get.
#[derive(Clone, Copy)]
struct RimCell {
    cell: usize,
    sides: u8,
}

pub(super) struct Ledger {
    grid: Shape,
    max_army: u8,
    entries: Vec<Entry>,
    /// The cells whose bounds have yet to be passed on.
    pending: VecDeque<u32>,
    visits: usize,
}

impl Ledger {
    pub(super) fn new(grid: Shape, max_army: u8) -> Result<Self, GiveUp> {
        let entries = filled(Entry::default(), grid.cells())?;
        Ok(Self { grid, max_army, entries, pending: VecDeque::new(), visits: 0 })
    }

    /// None at all if nothing is known of the cell.
    #[inline]
    pub(super) fn facts(&self, cell: usize) -> Facts {
        let entry @ Entry { margins, .. } = self.entries[cell];
        if entry.sides == 0 && margins == Margins::default() {
            return 0;
        }
        entry.comparisons() | between(margins.above, self.max_army - margins.below)
    }

    pub(super) fn armies(&self) -> Vec<u8> {
        let middle = |Margins { above, below }| (above + self.max_army - below) / 2;
        self.entries.iter().map(|entry| middle(entry.margins)).collect()
    }

    /// Takes the comparisons of a part out. Those round it still give its cells their bounds, so the
    /// caller must then [`Self::loosen`] the part at least.
    pub(super) fn erase(&mut self, part: Rect) -> Sheet {
        let mut entries = Vec::with_capacity(part.cells());
        for row in part.rows(self.grid) {
            entries.extend(&self.entries[row.clone()]);
            self.entries[row].iter_mut().for_each(|entry| entry.sides = 0);
        }
        Sheet { part, entries, is_cramped: true }
    }

    /// Works out the bounds in a part afresh, from its comparisons and the bounds round it.
    pub(super) fn loosen(&mut self, part: Rect, meter: &Meter) -> Result<(), GiveUp> {
        for row in part.rows(self.grid) {
            self.entries[row].iter_mut().for_each(|entry| entry.margins = Margins::default());
        }
        for row in part.grown(1, self.grid).rows(self.grid) {
            self.pending.extend(row.map(|cell| cell as u32));
            let fits = self.spread(meter, |_, _| ())?;
            debug_assert!(fits, "looser bounds fit wherever tighter ones did");
        }
        Ok(())
    }

    /// Enters a sheet in place of what its part had. Returns the *holes*: those cells on its rim
    /// whose comparisons do not fit the rest of the grid, and are left out.
    pub(super) fn commit(&mut self, sheet: &Sheet, meter: &Meter) -> Result<Vec<usize>, GiveUp> {
        // No comparison from outside reaches the inner part, and none of the core reaches out of that.
        let (part, grid) = (sheet.part, self.grid);
        let inner = part.shrunk(1, grid);
        let core = inner.shrunk(1, grid);
        let (width, columns) = (part.width(), grid.columns());
        let on_sheet = |cell| (cell / columns - part.top) * width + cell % columns - part.left;
        for row in core.rows(grid).filter(|row| !row.is_empty()) {
            let entries = &sheet.entries[on_sheet(row.start)..][..row.len()];
            self.entries[row].copy_from_slice(entries);
        }
        for cell in inner.without(core, grid) {
            self.entries[cell].margins = sheet.entries[on_sheet(cell)].margins;
        }
        let with_sides = |cell| RimCell { cell, sides: sheet.entries[on_sheet(cell)].sides };
        let rim = Vec::from_iter(part.without(core, grid).map(with_sides));
        rim.iter().for_each(|it| self.entries[it.cell].sides = 0);
        if sheet.is_cramped && !rim.is_empty() {
            self.loosen(inner, meter)?;
        }

        let mut holes = Vec::new();
        if !self.try_to_add(&rim, part.grown(1, grid).without(core.shrunk(1, grid), grid), meter)? {
            for one in rim {
                if !self.try_to_add(&[one], grid.neighbours(one.cell).chain([one.cell]), meter)? {
                    holes.push(one.cell);
                }
            }
        }
        Ok(holes)
    }

    /// Gives cells their comparisons if they all fit, and otherwise changes nothing. `near` has those
    /// cells and their neighbours.
    fn try_to_add(
        &mut self,
        cells: &[RimCell],
        near: impl Iterator<Item = usize>,
        meter: &Meter,
    ) -> Result<bool, GiveUp> {
        cells.iter().for_each(|it| self.entries[it.cell].sides = it.sides);
        self.pending.extend(near.map(|cell| cell as u32));
        let mut earlier = Vec::new();
        let fits = self.spread(meter, |cell, margins| earlier.push((cell as u32, margins)))?;
        if !fits {
            cells.iter().for_each(|it| self.entries[it.cell].sides = 0);
            for (cell, margins) in earlier.into_iter().rev() {
                self.entries[cell as usize].margins = margins;
            }
        }
        Ok(fits)
    }

    /// Passes on the pending bounds, and tells `replace` of the margins that each change does away
    /// with. Returns whether every cell still has an army.
    fn spread(
        &mut self,
        meter: &Meter,
        mut replace: impl FnMut(usize, Margins),
    ) -> Result<bool, GiveUp> {
        let columns = self.grid.columns();
        while let Some(cell) = self.pending.pop_front().map(|cell| cell as usize) {
            self.visits += 1;
            if self.visits.is_multiple_of(VISITS_PER_POLL) {
                meter.poll()?;
            }
            let own = self.entries[cell];
            // These wrap round at the left and the right edge, where there is no comparison.
            let around =
                [cell.wrapping_sub(columns), cell.wrapping_sub(1), cell + 1, cell + columns];
            for (side, other) in Side::ALL.into_iter().zip(around) {
                let Some(entry) = self.entries.get_mut(other) else { continue };
                let (up, down) = (own.rise(side, *entry), entry.rise(side.opposite(), own));
                let above = up.map_or(0, |rise| own.margins.above + rise).max(entry.margins.above);
                let below =
                    down.map_or(0, |drop| own.margins.below + drop).max(entry.margins.below);
                let margins = Margins { above, below };
                if margins == entry.margins {
                    continue;
                } else if above + below > self.max_army {
                    self.pending.clear();
                    return Ok(false);
                }
                replace(other, std::mem::replace(&mut entry.margins, margins));
                self.pending.push_back(other as u32);
            }
        }
        Ok(true)
    }
}
