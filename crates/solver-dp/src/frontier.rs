//! Frontiers, and the step that carries all of them past one more cell.
//!
//! A layer is sorted, and the cell about to leave the frontier sits in the lowest bits. So the
//! frontiers that are about to merge stand side by side, and no hashing is needed.

use solver_core::{GiveUp, Meter};

use crate::strip::Strip;

/// The last `width` cells that were filled, with the oldest in the lowest bits. Each takes one slot,
/// which holds `army << 2 | owed` and is only as wide as the cap needs.
#[derive(Clone, Copy)]
pub(crate) struct Frontier(u64);

/// One cell of a frontier.
struct Slot {
    army: u8,
    /// Larger neighbours that the cell has yet to get.
    owed: u8,
}

impl Frontier {
    fn slot(self, index: usize, slot_bits: usize) -> Slot {
        let bits = (self.0 >> (slot_bits * index)) as u8 & ((1 << slot_bits) - 1);
        Slot { army: bits >> 2, owed: bits & 3 }
    }

    pub(crate) fn newest_army(self, strip: &Strip) -> u8 {
        self.slot(strip.width - 1, strip.slot_bits).army
    }
}

/// A frontier, and what is known of the fillings that lead to it.
pub(crate) struct State<T> {
    pub(crate) frontier: Frontier,
    pub(crate) value: T,
}

/// Every state that can be reached after some step, sorted by frontier.
pub(crate) struct Layer<T>(Vec<State<T>>);

impl<T> Layer<T> {
    pub(crate) fn start(value: T) -> Self {
        Self(vec![State { frontier: Frontier(0), value }])
    }
}

impl<T> std::ops::Deref for Layer<T> {
    type Target = [State<T>];

    fn deref(&self) -> &[State<T>] {
        &self.0
    }
}

/// The places, in the layer before, of the states that lead to a new one. There is one at least.
#[derive(Clone, Default)]
pub(crate) struct Sources {
    base: usize,
    offsets: u32,
}

impl Sources {
    pub(crate) fn first(&self) -> usize {
        self.base + self.offsets.trailing_zeros() as usize
    }
}

impl Iterator for Sources {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.offsets != 0).then(|| self.first())?;
        self.offsets &= self.offsets - 1;
        Some(first)
    }
}

pub(crate) struct Stepper<'a, T> {
    strip: &'a Strip<'a>,
    /// New states by their newest slot. Each bucket fills in order, so joined they are sorted.
    buckets: [Vec<State<T>>; 40],
}

impl<'a, T> Stepper<'a, T> {
    pub(crate) fn new(strip: &'a Strip) -> Self {
        Self { strip, buckets: std::array::from_fn(|_| Vec::new()) }
    }

    /// Fills the cell of `step` in every way. `merge` gives each new state its value.
    pub(crate) fn advance(
        &mut self,
        from: &Layer<T>,
        step: usize,
        meter: &mut Meter,
        merge: impl Fn(Sources) -> T,
    ) -> Result<Layer<T>, GiveUp> {
        let Strip { puzzle, width, length, slot_bits } = *self.strip;
        let (row, column) = (step / width, step % width);
        let (below, right) = (u8::from(row + 1 < length), u8::from(column + 1 < width));
        let clue = puzzle.clues()[self.strip.cell(step)];
        let staying = |state: &State<T>| state.frontier.0 >> slot_bits;

        let mut base = 0;
        for group in from.chunk_by(|a, b| staying(a) == staying(b)) {
            // The states of a group differ only in the cell above the new one, which is owed 0 or 1.
            // For each such debt and each army of that cell, this holds the bit of the state's place
            // in the group.
            let mut above = [[0u32; 16]; 2];
            for (offset, state) in group.iter().enumerate() {
                meter.tick()?;
                let Slot { army, owed } = state.frontier.slot(0, slot_bits);
                above[usize::from(owed)][usize::from(army)] = 1 << offset;
            }
            let [content, waiting] = above;
            let (mut larger, mut smaller) = (content.iter().sum::<u32>(), 0);

            for army in 0..puzzle.max_army() + 1 {
                // The new cell is the last neighbour of the one above, so must settle its debt.
                let equal = content[usize::from(army)];
                larger -= equal;
                let by_larger_above = if row == 0 { [1, 0] } else { [smaller | equal, larger] };
                smaller |= waiting[usize::from(army)];

                let (mut rest, mut counted) = (staying(&group[0]), 0);
                if column > 0 {
                    let left = Frontier(rest).slot(width - 2, slot_bits);
                    let pays = u8::from(army > left.army);
                    if left.owed.wrapping_sub(pays) > below {
                        continue;
                    }
                    rest -= u64::from(pays) << (slot_bits * (width - 2));
                    counted = u8::from(left.army > army);
                }
                let can_get = if army < puzzle.max_army() { below + right } else { 0 };
                for (counted, offsets) in (counted..).zip(by_larger_above) {
                    let owed = clue.wrapping_sub(counted);
                    if offsets != 0 && owed <= can_get {
                        let slot = army << 2 | owed;
                        let frontier =
                            Frontier(rest | u64::from(slot) << (slot_bits * (width - 1)));
                        let value = merge(Sources { base, offsets });
                        let bucket = &mut self.buckets[usize::from(slot)];
                        bucket.try_reserve(1).or(Err(GiveUp::OutOfMemory))?;
                        bucket.push(State { frontier, value });
                    }
                }
            }
            base += group.len();
        }

        let (mut states, count) = (Vec::new(), self.buckets.iter().map(Vec::len).sum());
        states.try_reserve_exact(count).or(Err(GiveUp::OutOfMemory))?;
        self.buckets.iter_mut().for_each(|bucket| states.append(bucket));
        Ok(Layer(states))
    }
}
