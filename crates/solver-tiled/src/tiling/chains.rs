//! Why a hole does not fit: a *chain* of comparisons that needs more levels than there are.
//!
//! ```text
//! 0 < 1 ≤ 1 ≤ 1 < 2  <  2 < 3 ≤ 3 < 4      Under a cap of 4. The left part sets lower bounds, the
//!                 lower upper              right part upper ones, and the two clash where they meet.
//! ```
//!
//! The ledger keeps no reasons, so the chain is found again from the bounds. A cycle shows as a chain
//! that goes round several times. If nothing holds up some bound, the chain has a *loose end*: that
//! bound is cramped, and the ledger need only be loosened there.

use solver_core::{GiveUp, Meter, Shape};

use super::rect::Rect;
use crate::facts::{Facts, Side, high, low};
use crate::tuning::CELLS_PER_POLL;

/// Two neighbours whose bounds leave no room for their comparison.
#[derive(Clone, Copy)]
pub(super) struct Clash {
    /// Its lower bound is too high.
    pub(super) lower: usize,
    /// Its upper bound is too low.
    pub(super) upper: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chain {
    /// The rectangle round it.
    pub(super) span: Rect,
    pub(super) has_loose_end: bool,
}

#[derive(Clone, Copy)]
enum Way {
    Down,
    Up,
}

/// A cell that the search for the next step has reached.
#[derive(Clone, Copy)]
struct Reached {
    cell: u32,
    /// The place in the queue of the cell before it.
    from: u32,
}

pub(super) struct Tracer {
    grid: Shape,
    max_army: u8,
    queue: Vec<Reached>,
    /// One bit for each cell, which is set while it is in the queue.
    is_queued: Vec<u64>,
}

impl Tracer {
    pub(super) fn new(grid: Shape, max_army: u8) -> Self {
        Self { grid, max_army, queue: Vec::new(), is_queued: vec![0; grid.cells().div_ceil(64)] }
    }

    /// Follows the chain from a clash in these entries to both of its ends.
    pub(super) fn trace(
        &mut self,
        clash: Clash,
        entries: &[Facts],
        meter: &Meter,
    ) -> Result<Chain, GiveUp> {
        let mut span = self.spot(clash.lower).spanning(self.spot(clash.upper));
        for (mut cell, way) in [(clash.lower, Way::Down), (clash.upper, Way::Up)] {
            for steps in (1..=self.steps_beyond(entries[cell], way)).rev() {
                match self.take_step(cell, way, steps, entries, &mut span, meter)? {
                    Some(next) => cell = next,
                    None => return Ok(Chain { span, has_loose_end: true }),
                }
            }
        }
        Ok(Chain { span, has_loose_end: false })
    }

    /// How many strict steps the bounds of a cell claim to lie beyond it.
    fn steps_beyond(&self, facts: Facts, way: Way) -> u8 {
        match way {
            Way::Down => low(facts),
            Way::Up => self.max_army - high(facts),
        }
    }

    /// Finds the nearest of the `steps` that lie beyond `start`, and returns the cell after it. It
    /// widens `span` by the way there, or by all that it has searched if there is none.
    fn take_step(
        &mut self,
        start: usize,
        way: Way,
        steps: u8,
        entries: &[Facts],
        span: &mut Rect,
        meter: &Meter,
    ) -> Result<Option<usize>, GiveUp> {
        self.clear_queue();
        self.push(start, 0);
        let mut place = 0;
        while let Some(reached) = self.queue.get(place) {
            let cell = reached.cell as usize;
            if (place + 1).is_multiple_of(CELLS_PER_POLL) {
                meter.poll()?;
            }
            for side in Side::ALL {
                let Some(other) = self.neighbour(cell, side) else { continue };
                let Some(rise) = least_rise(entries[cell], side, entries[other], way) else {
                    continue;
                };
                if self.steps_beyond(entries[other], way) + rise < steps {
                    continue;
                }
                if rise > 0 {
                    *span = span.spanning(self.spot(other)).spanning(self.span_of_way_to(place));
                    return Ok(Some(other));
                }
                self.push(other, place);
            }
            place += 1;
        }
        for reached in &self.queue {
            *span = span.spanning(self.spot(reached.cell as usize));
        }
        Ok(None)
    }

    fn span_of_way_to(&self, mut place: usize) -> Rect {
        let mut span = self.spot(self.queue[0].cell as usize);
        while place > 0 {
            span = span.spanning(self.spot(self.queue[place].cell as usize));
            place = self.queue[place].from as usize;
        }
        span
    }

    /// It wraps round at the left and the right edge, where there is no comparison.
    fn neighbour(&self, cell: usize, side: Side) -> Option<usize> {
        let other = match side {
            Side::Up => cell.checked_sub(self.grid.columns())?,
            Side::Left => cell.checked_sub(1)?,
            Side::Right => cell + 1,
            Side::Down => cell + self.grid.columns(),
        };
        (other < self.grid.cells()).then_some(other)
    }

    fn spot(&self, cell: usize) -> Rect {
        Rect::of_cell(cell, self.grid)
    }

    fn push(&mut self, cell: usize, from: usize) {
        let word = &mut self.is_queued[cell / 64];
        let bit = 1 << (cell % 64);
        if *word & bit == 0 {
            *word |= bit;
            self.queue.push(Reached { cell: cell as u32, from: from as u32 });
        }
    }

    fn clear_queue(&mut self) {
        for reached in self.queue.drain(..) {
            self.is_queued[reached.cell as usize / 64] = 0;
        }
    }
}

/// By how many levels the neighbour on this side must at least lie further along the way. `None` if it
/// may lie the other way.
fn least_rise(own: Facts, side: Side, other: Facts, way: Way) -> Option<u8> {
    let back = side.opposite();
    let (is_strict, may_be_level) = match way {
        Way::Down => (other & back.larger() != 0, own & side.not_larger() != 0),
        Way::Up => (own & side.larger() != 0, other & back.not_larger() != 0),
    };
    if is_strict { Some(1) } else { may_be_level.then_some(0) }
}
