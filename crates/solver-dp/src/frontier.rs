//! Frontiers, and the step that carries all of them past one more cell.
//!
//! A layer is sorted, and the cell about to leave the frontier sits in the lowest bits. So the
//! frontiers that are about to merge stand side by side, and no hashing is needed.

use std::num::NonZeroU32;

use solver_core::{Event, GiveUp, Meter};

use crate::strip::Strip;

/// The last `width` cells that were filled, with the oldest in the lowest bits. Each takes one slot,
/// which holds `army << 2 | owed` and is only as wide as the cap needs.
type Frontier = u64;

/// One cell of a frontier.
struct Slot {
    army: u8,
    /// Larger neighbours that the cell has yet to get.
    owed: u8,
}

fn slot(frontier: Frontier, index: usize, slot_bits: usize) -> Slot {
    let bits = (frontier >> (slot_bits * index)) as u8 & ((1 << slot_bits) - 1);
    Slot { army: bits >> 2, owed: bits & 3 }
}

/// A frontier, and the states of the layer before that lead to it. The default is the start.
#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    frontier: Frontier,
    /// Those states lie at this place plus the number of a bit in `offsets`.
    base: u32,
    offsets: u32,
}

impl State {
    pub(crate) fn newest_army(self, strip: &Strip) -> u8 {
        slot(self.frontier, strip.width - 1, strip.slot_bits).army
    }

    /// The places of the states that lead to it. There is one at least.
    pub(crate) fn sources(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let offset = NonZeroU32::new(self.offsets)?.trailing_zeros();
            self.offsets &= self.offsets - 1;
            Some((self.base + offset) as usize)
        })
    }
}

/// Every state that can be reached after some step, sorted by frontier.
pub(crate) type Layer = Vec<State>;

pub(crate) struct Stepper<'a> {
    strip: &'a Strip<'a>,
    /// New states by their newest slot. Each bucket fills in order, so joined they are sorted.
    buckets: [Vec<State>; 40],
}

impl<'a> Stepper<'a> {
    pub(crate) fn new(strip: &'a Strip) -> Self {
        Self { strip, buckets: std::array::from_fn(|_| Vec::new()) }
    }

    /// Fills the cell of `step` in every way.
    pub(crate) fn advance(
        &mut self,
        from: &[State],
        step: usize,
        meter: &mut Meter,
    ) -> Result<Layer, GiveUp> {
        let Strip { puzzle, width, length, slot_bits } = *self.strip;
        let (row, column) = (step / width, step % width);
        // How many neighbours the new cell has in each direction that is still empty.
        let below = u8::from(row + 1 < length);
        let right = u8::from(column + 1 < width);
        let cell = self.strip.cell(step);
        let clue = puzzle.clues()[cell];
        let staying = |state: &State| state.frontier >> slot_bits;

        let mut base = 0;
        for group in from.chunk_by(|a, b| staying(a) == staying(b)) {
            // The states of a group differ only in the cell above the new one, which is owed 0 or 1.
            // For each such debt and each army of that cell, this holds the bit of the state's place
            // in the group.
            let mut above = [[0u32; 16]; 2];
            for (offset, state) in group.iter().enumerate() {
                meter.tick()?;
                meter.show(Event::Visit(cell));
                let Slot { army, owed } = slot(state.frontier, 0, slot_bits);
                above[usize::from(owed)][usize::from(army)] = 1 << offset;
            }
            let [content, waiting] = above;

            // The states that the new army may follow: those with a content cell above that is
            // larger or equal, and those with a waiting one that is smaller.
            let mut larger: u32 = content.iter().sum();
            let mut smaller = 0;

            for army in 0..puzzle.max_army() + 1 {
                // The new cell is the last neighbour of the one above, so must settle its debt.
                let equal = content[usize::from(army)];
                larger -= equal;
                // First those in which the cell above adds nothing to the new cell's count, then
                // those in which it adds one.
                let by_larger_above = if row == 0 { [1, 0] } else { [smaller | equal, larger] };
                smaller |= waiting[usize::from(army)];

                let mut rest = staying(&group[0]);
                let mut larger_left = 0;
                if column > 0 {
                    let left = slot(rest, width - 2, slot_bits);
                    let pays = u8::from(army > left.army);
                    // Only the cell below it can pay what is left. To overpay wraps round, so fails too.
                    if left.owed.wrapping_sub(pays) > below {
                        continue;
                    }
                    rest -= u64::from(pays) << (slot_bits * (width - 2));
                    larger_left = u8::from(left.army > army);
                }
                let can_get = if army < puzzle.max_army() { below + right } else { 0 };
                for (counted, offsets) in (larger_left..).zip(by_larger_above) {
                    let owed = clue.wrapping_sub(counted);
                    if offsets != 0 && owed <= can_get {
                        let newest = (army << 2) | owed;
                        let frontier = rest | (u64::from(newest) << (slot_bits * (width - 1)));
                        let bucket = &mut self.buckets[usize::from(newest)];
                        bucket.try_reserve(1).or(Err(GiveUp::OutOfMemory))?;
                        bucket.push(State { frontier, base, offsets });
                    }
                }
            }
            base += group.len() as u32;
        }

        self.join_buckets()
    }

    /// Empties the buckets into one layer.
    fn join_buckets(&mut self) -> Result<Layer, GiveUp> {
        let count = self.buckets.iter().map(Vec::len).sum();
        let mut states = Vec::new();
        states.try_reserve_exact(count).or(Err(GiveUp::OutOfMemory))?;
        for bucket in &mut self.buckets {
            states.append(bucket);
        }
        Ok(states)
    }
}
