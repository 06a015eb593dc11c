//! The one place that counts nodes and reads the clock, so that no strategy does either.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Armies, Budget, Event, GiveUp, Outcome, Report};

/// The most nodes between two polls: enough to hide their cost.
const LONGEST_STRIDE: u64 = 1024;

/// The stride between two polls starts at one node. It grows by this factor while the nodes pass
/// within [`POLL_TIME`], and starts again at one when they do not.
const STRIDE_GROWTH: u64 = 4;
const POLL_TIME: Duration = Duration::from_millis(1);

/// What a search returns: armies, `None` if there are none, or why it gave up.
pub type Found = Result<Option<Armies>, GiveUp>;

/// What is left of a budget. Threads share it, and each draws on it through a [`Meter`].
#[derive(Debug)]
pub struct Allowance<'a> {
    budget: &'a Budget,
    deadline: Option<Instant>,
    nodes_left: AtomicU64,
}

impl Allowance<'_> {
    /// A meter for one more thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter { allowance: self, ration: 0, stride: None, is_moot: None }
    }

    /// A meter for work that another thread may make needless. Within 1,024 nodes of `is_moot` being
    /// set, its [`tick`](Meter::tick) returns [`GiveUp::Cancelled`].
    pub fn meter_until<'b>(&'b self, is_moot: &'b AtomicBool) -> Meter<'b> {
        Meter { allowance: self, ration: 0, stride: None, is_moot: Some(is_moot) }
    }
}

/// Counts one thread's nodes, and says when to give up. A strategy honours its [`Budget`] by doing
/// all its work inside [`Meter::report`], and passing on what the meter returns with `?`.
///
/// ```
/// use solver_core::{Budget, GiveUp, Meter, Outcome};
///
/// let report = Meter::report(&Budget::default().with_nodes(100), |meter| {
///     loop {
///         meter.tick()?;
///     }
/// });
/// assert_eq!((report.outcome, report.nodes), (Outcome::Unknown(GiveUp::NodeLimit), 100));
/// ```
#[derive(Debug)]
pub struct Meter<'a> {
    allowance: &'a Allowance<'a>,
    /// Nodes drawn from the allowance and not yet spent.
    ration: u64,
    stride: Option<Stride>,
    is_moot: Option<&'a AtomicBool>,
}

/// The size and the time of the last draw.
#[derive(Clone, Copy, Debug)]
struct Stride {
    nodes: u64,
    drawn_at: Instant,
}

impl<'a> Meter<'a> {
    /// Runs a search, and reports on it. Under a budget that is spent already, it does not start.
    #[inline(always)]
    pub fn report(budget: &Budget, search: impl FnOnce(&mut Meter) -> Found) -> Report {
        let mut nodes = 0;
        let outcome = match Meter::run(budget, &mut nodes, search) {
            Ok(Some(armies)) => Outcome::Solved(armies),
            Ok(None) => Outcome::NoSolution,
            Err(why) => Outcome::Unknown(why),
        };
        Report { outcome, nodes }
    }

    /// Runs any work under `budget`, and leaves what it spent in `nodes`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run<T>(
        budget: &Budget,
        nodes: &mut u64,
        work: impl FnOnce(&mut Meter) -> Result<T, GiveUp>,
    ) -> Result<T, GiveUp> {
        let limit = budget.nodes.unwrap_or(u64::MAX);
        // The first ration is drawn here, so that a short search makes no atomic write.
        let is_left_alone = !budget.can_interrupt() && budget.watcher.is_none();
        let ration = if is_left_alone { limit.min(LONGEST_STRIDE) } else { 0 };
        let deadline = budget.deadline();
        let nodes_left = AtomicU64::new(limit - ration);
        let allowance = Allowance { budget, deadline, nodes_left };
        let mut meter = Meter { allowance: &allowance, ration, stride: None, is_moot: None };
        let result = meter.poll().and_then(|()| work(&mut meter));
        let unspent = allowance.nodes_left.load(Relaxed) + meter.ration;
        *nodes = limit - unspent;
        // With no ration left, dropping the meter makes no atomic write.
        meter.ration = 0;
        result
    }

    /// Counts one node. It looks at the clock and the cancel flag at one node in 1,024 while nodes are
    /// quick, and at every node once it has seen that they are slow.
    #[inline]
    pub fn tick(&mut self) -> Result<(), GiveUp> {
        if self.ration == 0 {
            self.draw()?;
        }
        self.ration -= 1;
        Ok(())
    }

    /// Looks at the clock and the cancel flag now. For long work that counts no nodes.
    #[inline]
    pub fn poll(&self) -> Result<(), GiveUp> {
        let Allowance { budget, deadline, .. } = self.allowance;
        if budget.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(GiveUp::Cancelled);
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(GiveUp::TimeLimit);
        }
        // Tests stop a search at a fixed point with a fuse, which allows only so many polls.
        match &budget.fuse {
            Some(fuse) => fuse.burn(),
            None => Ok(()),
        }
    }

    /// Hands back the unspent nodes, and returns the allowance for other threads to draw on. Each
    /// takes a meter of its own from [`Allowance::meter`], and the report counts the nodes of all.
    #[inline]
    pub fn share(&mut self) -> &'a Allowance<'a> {
        self.hand_back_ration();
        self.allowance
    }

    #[inline]
    fn hand_back_ration(&mut self) {
        if self.ration != 0 {
            self.allowance.nodes_left.fetch_add(self.ration, Relaxed);
            self.ration = 0;
        }
    }

    /// Tells whoever watches the search what it does. If nobody does, this costs one test of a flag.
    #[inline]
    pub fn show(&self, event: Event) {
        if let Some(watcher) = &self.allowance.budget.watcher {
            (watcher.0)(event);
        }
    }

    /// Whether anyone watches, for a search whose events take some work to make.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.allowance.budget.watcher.is_some()
    }

    /// Adds to a counter of the strategy's own, which `shtirlits solve --stats` and `trace` print.
    pub fn count(&self, name: &'static str, amount: u64) {
        if let Some(counters) = &self.allowance.budget.counters {
            let mut named = counters.named();
            let sum = named.entry(name).or_default();
            *sum = sum.saturating_add(amount);
        }
    }

    /// The same for a counter that keeps the largest value that it is given.
    pub fn count_largest(&self, name: &'static str, value: u64) {
        if let Some(counters) = &self.allowance.budget.counters {
            let mut named = counters.named();
            let largest = named.entry(name).or_default();
            *largest = value.max(*largest);
        }
    }

    /// Says how many cells are done, for a bar of progress.
    #[doc(hidden)]
    pub fn set_finished_cells(&self, cells: usize) {
        if let Some(counters) = &self.allowance.budget.counters {
            counters.finished_cells.store(cells as u64, Relaxed);
        }
    }

    fn next_stride(&mut self) -> u64 {
        if self.allowance.budget.fuse.is_some() || self.is_watched() {
            return 1;
        }
        // A browser has no clock, and no thread that could set the cancel flag.
        if !self.allowance.budget.can_interrupt()
            || cfg!(all(target_family = "wasm", target_os = "unknown"))
        {
            return LONGEST_STRIDE;
        }
        let now = Instant::now();
        let nodes = match self.stride {
            Some(last) if now - last.drawn_at < POLL_TIME => {
                LONGEST_STRIDE.min(STRIDE_GROWTH * last.nodes)
            }
            _ => 1,
        };
        self.stride = Some(Stride { nodes, drawn_at: now });
        nodes
    }

    #[cold]
    fn draw(&mut self) -> Result<(), GiveUp> {
        self.poll()?;
        if self.is_moot.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(GiveUp::Cancelled);
        }
        let stride = self.next_stride();
        let take = |left: u64| (left > 0).then(|| left.saturating_sub(stride));
        let left = self.allowance.nodes_left.fetch_update(Relaxed, Relaxed, take);
        let left = left.map_err(|_| GiveUp::NodeLimit)?;
        self.ration = left.min(stride);
        if let Some(counters) = &self.allowance.budget.counters {
            let limit = self.allowance.budget.nodes.unwrap_or(u64::MAX);
            counters.nodes.store(limit - left, Relaxed);
        }
        // A watched search draws one node at a time, so `tick` itself need not ask who watches.
        self.show(Event::Node);
        Ok(())
    }
}

impl Drop for Meter<'_> {
    #[inline]
    fn drop(&mut self) {
        self.hand_back_ration();
    }
}
