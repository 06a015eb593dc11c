//! Counters that show how far a solve has come, and where a slow one went. A strategy names its own.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// What a strategy has done so far, on all its threads. Each call takes a lock, so it is for sums.
#[derive(Debug, Default)]
pub struct Counters(Mutex<BTreeMap<&'static str, u64>>);

impl Counters {
    /// The value of a counter, which starts at 0.
    pub fn get(&self, name: &'static str) -> u64 {
        self.update(name, |value| value)
    }

    pub(crate) fn update(&self, name: &'static str, change: impl Fn(u64) -> u64) -> u64 {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *all.entry(name).and_modify(|value| *value = change(*value)).or_insert_with(|| change(0))
    }
}
