//! Counters that show where a slow solve went. A strategy names its own.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a strategy did, on all its threads. Each call takes a lock, so it is for sums.
#[derive(Debug, Default)]
pub struct Counters(Mutex<BTreeMap<&'static str, u64>>);

impl Counters {
    /// Adds to a counter.
    pub fn add(&self, name: &'static str, more: u64) {
        *self.lock().entry(name).or_default() += more;
    }

    /// Raises a counter to this value, unless it is higher already.
    pub fn raise(&self, name: &'static str, value: u64) {
        self.lock().entry(name).and_modify(|most| *most = value.max(*most)).or_insert(value);
    }

    /// Returns a counter, and sets it back to 0.
    pub fn take(&self, name: &str) -> u64 {
        self.lock().remove(name).unwrap_or(0)
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<&'static str, u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
