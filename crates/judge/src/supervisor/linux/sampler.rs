//! Looks now and then at what a program uses, and tells when to stop it.

use std::time::{Duration, Instant};

use super::tree::{ProcessTree, SAMPLE_PAUSE, Sample};
use crate::supervisor::Limits;

pub(super) struct Sampler {
    latest: Instant,
    time_used: Duration,
    idle: Duration,
}

impl Sampler {
    pub(super) fn new(start: Instant) -> Self {
        Self { latest: start, time_used: Duration::ZERO, idle: Duration::ZERO }
    }

    /// How long it is until the next look is due.
    pub(super) fn time_to_next(&self) -> Duration {
        SAMPLE_PAUSE.saturating_sub(self.latest.elapsed())
    }

    /// A program is stopped only at twice a limit. Samples are coarse, and a program that is just
    /// over the limit should run to its end, so that the report can give its exact figure.
    pub(super) fn is_past(&mut self, limits: Limits, tree: &mut ProcessTree) -> bool {
        if self.latest.elapsed() < SAMPLE_PAUSE {
            return false;
        }
        let Sample { usage, wants_a_core } = tree.sample();
        if !wants_a_core {
            let at_work = usage.time.saturating_sub(self.time_used);
            self.idle += self.latest.elapsed().saturating_sub(at_work);
        }
        self.latest = Instant::now();
        self.time_used = usage.time;
        usage.kb / 2 > limits.memory_kb
            || usage.time / 2 > limits.time.max(SAMPLE_PAUSE)
            || self.idle > limits.idle_time()
    }
}
