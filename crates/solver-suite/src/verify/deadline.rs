//! The time at which a test stops waiting for a slow strategy.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(super) enum Deadline {
    At(Instant),
    Never,
}

impl Deadline {
    pub(super) fn after(time: Duration) -> Self {
        Instant::now().checked_add(time).map_or(Self::Never, Self::At)
    }

    pub(super) fn time_left(self) -> Duration {
        match self {
            Self::At(end) => end.saturating_duration_since(Instant::now()),
            Self::Never => Duration::MAX,
        }
    }

    pub(super) fn has_passed(self) -> bool {
        self.time_left().is_zero()
    }
}
