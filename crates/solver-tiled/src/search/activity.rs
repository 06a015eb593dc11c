//! Which cells have lately been in the most conflicts (*VSIDS*, by cell).

use std::collections::BinaryHeap;

use crate::tuning::{ACTIVITY_DECAY, HEAP_ENTRIES_PER_CELL};

/// Before the weights overflow, all are divided by this.
const HUGE: f32 = 1e30;

/// Scores are never negative, so their bits sort as they do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    score_bits: u32,
    cell: u32,
}

pub(super) struct Activity {
    scores: Vec<f32>,
    weight: f32,
    /// An entry whose score is out of date is skipped when it comes up.
    heap: BinaryHeap<Entry>,
    /// Whether the heap has an entry with the cell's present score.
    is_listed: Vec<bool>,
}

impl Activity {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            scores: vec![0.0; cells],
            weight: 1.0,
            heap: BinaryHeap::new(),
            is_listed: vec![false; cells],
        }
    }

    /// As if there had been no conflict.
    pub(super) fn clear(&mut self) {
        self.scores.fill(0.0);
        self.heap.clear();
        self.is_listed.fill(false);
    }

    pub(super) fn bump(&mut self, cell: usize) {
        self.scores[cell] += self.weight;
        self.is_listed[cell] = false;
    }

    pub(super) fn end_conflict(&mut self) {
        self.weight /= ACTIVITY_DECAY;
        if self.weight > HUGE {
            self.weight /= HUGE;
            for score in &mut self.scores {
                *score /= HUGE;
            }
            self.rebuild_heap();
        } else if self.heap.len() > HEAP_ENTRIES_PER_CELL * self.scores.len() {
            self.rebuild_heap();
        }
    }

    fn rebuild_heap(&mut self) {
        self.heap.clear();
        self.is_listed.fill(false);
        for cell in 0..self.scores.len() {
            self.list(cell);
        }
    }

    /// Puts a cell up for a decision, if it has been in any conflict.
    pub(super) fn list(&mut self, cell: usize) {
        if self.scores[cell] > 0.0 && !self.is_listed[cell] {
            self.is_listed[cell] = true;
            self.heap.push(Entry { score_bits: self.scores[cell].to_bits(), cell: cell as u32 });
        }
    }

    /// What `decide` makes of the most active cell that it has a use for.
    pub(super) fn find_map<T>(&mut self, decide: impl Fn(usize) -> Option<T>) -> Option<T> {
        while let Some(&Entry { score_bits, cell }) = self.heap.peek() {
            let cell = cell as usize;
            if score_bits == self.scores[cell].to_bits() {
                if let Some(found) = decide(cell) {
                    return Some(found);
                }
                self.is_listed[cell] = false;
            }
            self.heap.pop();
        }
        None
    }
}
