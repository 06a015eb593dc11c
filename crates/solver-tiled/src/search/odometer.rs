//! How far a search has come, for other threads to read.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// It counts the nodes of one job. It never runs back, and is exact once the job is done.
#[derive(Default)]
pub(crate) struct Odometer(AtomicU64);

impl Odometer {
    pub(crate) fn nodes(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// Only the thread that works on the job may call this, so no update is lost.
    pub(crate) fn advance(&self, nodes: u64) {
        self.0.store(self.nodes() + nodes, Relaxed);
    }
}
