//! What one search did.

use solver_core::Meter;

#[derive(Default)]
pub(super) struct Statistics {
    /// Times that some facts could not hold together.
    pub(super) conflicts: u64,
    /// Those of them that came in the textbook mode, which only hard spots reach.
    pub(super) textbook_conflicts: u64,
    /// Facts that were assumed, preferred or guessed.
    pub(super) decisions: u64,
    /// Times that all decisions but the assumptions were taken back.
    pub(super) restarts: u64,
}

impl Statistics {
    pub(super) fn add_to(self, meter: &Meter) {
        if let Some(counters) = meter.counters() {
            counters.add("conflicts", self.conflicts);
            counters.add("textbook conflicts", self.textbook_conflicts);
            counters.add("decisions", self.decisions);
            counters.add("restarts", self.restarts);
        }
    }
}
