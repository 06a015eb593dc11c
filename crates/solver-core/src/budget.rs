//! What a caller allows a strategy to spend, and why a strategy gives up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::counters::Counters;
use crate::watch::{Event, Watcher};

/// Why a strategy gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum GiveUp {
    /// The budget's time is spent.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The budget's nodes are spent.
    #[error("the node limit was reached")]
    NodeLimit,
    /// The budget's cancel flag is set.
    #[error("the search was cancelled")]
    Cancelled,
    /// The grid is past the size that the strategy states.
    #[error("the grid is too large for this strategy")]
    TooLarge,
    /// The system refused the memory that the grid, or the search of a part of it, needs.
    #[error("the system has too little memory for this puzzle")]
    OutOfMemory,
}

/// Limits on one call of [`Solver::solve_within`](crate::Solver::solve_within). The default has none.
///
/// ```
/// use std::time::Duration;
///
/// let budget = solver_core::Budget::default().with_time(Duration::from_millis(250));
/// assert_eq!(budget.nodes(), None);
/// assert_eq!(budget.with_nodes(1_000_000).nodes(), Some(1_000_000));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    time: Option<Duration>,
    /// When the time began to run, if that was before the call.
    start: Option<Instant>,
    pub(crate) nodes: Option<u64>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) counters: Option<Arc<Counters>>,
    pub(crate) watcher: Option<Arc<Watcher>>,
    pub(crate) fuse: Option<Arc<Fuse>>,
}

/// Stands in for a clock or a cancel flag that stops a search at the same point on every run.
#[derive(Debug)]
pub(crate) struct Fuse {
    polls_left: AtomicU64,
    why: GiveUp,
}

impl Fuse {
    /// Uses up one poll.
    pub(crate) fn burn(&self) -> Result<(), GiveUp> {
        match self.polls_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)) {
            Ok(_) => Ok(()),
            Err(_) => Err(self.why),
        }
    }
}

impl Budget {
    /// Gives up after this much wall-clock time, counted from the start of each call.
    ///
    /// It holds when many puzzles are solved at once, as in a `par_iter`. A built-in strategy never
    /// takes up another of rayon's jobs while its clock runs.
    ///
    /// On `wasm32-unknown-unknown` there is no clock, and a call under such a budget traps. Use
    /// [`with_nodes`](Self::with_nodes) there.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), start: None, ..self }
    }

    /// The same limits, with the time counted from now. A strategy that makes several calls passes
    /// this to each, so that they share one time limit.
    #[inline]
    #[must_use]
    pub fn started(&self) -> Self {
        let mut started = self.clone();
        if self.time.is_some() && self.start.is_none() {
            started.start = Some(Instant::now());
        }
        started
    }

    #[inline]
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let time = self.time?;
        self.start.unwrap_or_else(Instant::now).checked_add(time)
    }

    /// Gives up rather than take more than this many steps of search.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Gives up once any thread sets this flag.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Passes `watcher` each [`Event`] of the search, from whichever thread it happens on. That slows the
    /// search down, and changes neither its answer nor its nodes.
    #[must_use]
    pub fn with_watcher(self, watcher: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(Watcher(Box::new(watcher)))), ..self }
    }

    /// The limit on steps of search, if there is one.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// Whether anything but the nodes can end a search.
    #[doc(hidden)]
    #[inline]
    pub fn can_interrupt(&self) -> bool {
        self.time.is_some() || self.cancel.is_some() || self.fuse.is_some()
    }

    /// Has every call under this budget count what it does, and returns where.
    #[doc(hidden)]
    pub fn counters(&mut self) -> Arc<Counters> {
        self.counters.get_or_insert_default().clone()
    }

    /// Gives up for this reason after so many polls, and has every node poll. It is for tests that
    /// must fail every time.
    #[doc(hidden)]
    #[must_use]
    pub fn with_fuse(self, polls: u64, why: GiveUp) -> Self {
        Self { fuse: Some(Arc::new(Fuse { polls_left: polls.into(), why })), ..self }
    }
}
