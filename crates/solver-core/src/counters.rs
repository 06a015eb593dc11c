//! Counters that show how far a solve has come, and where a slow one went.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a strategy has done so far, on all its threads.
#[derive(Debug, Default)]
pub struct Counters {
    pub(crate) nodes: AtomicU64,
    pub(crate) finished_cells: AtomicU64,
    named: Mutex<BTreeMap<&'static str, u64>>,
}

impl Counters {
    /// About how many nodes the present search has taken.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// About how many cells are done. It stays 0 for a strategy that cannot tell.
    pub fn finished_cells(&self) -> u64 {
        self.finished_cells.load(Relaxed)
    }

    /// The counters that the strategy has named itself.
    pub fn named(&self) -> MutexGuard<'_, BTreeMap<&'static str, u64>> {
        self.named.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
