//! The order in which the results of windows are entered, which no thread can change.
//!
//! Time is counted in nodes here, as if each job had a processor of its own. A job starts when it is
//! handed out, and ends as many nodes later as its search takes. Results are entered in the order of
//! those ends.
//!
//! ```text
//! nodes    0         10        20        30
//! job a    |=================================>    still at work, and known to be past 30
//! job b     |========|                            is entered first, and c is handed out
//! job c              |===========|                is entered next, without waiting for a
//! ```
//!
//! So a slow window holds up only those that depend on it. A real thread may be ahead of this time or
//! behind it, which decides how long a result has to wait, but never its place in the order.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::search::Odometer;
use crate::tuning::NODES_BETWEEN_STARTS;

/// The jobs are numbered in the order in which they were handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct JobId(usize);

/// What the timeline shares with the thread that works on a job.
#[derive(Default)]
pub(super) struct Signals {
    pub(super) odometer: Odometer,
    /// Set once the result is no longer wanted.
    pub(super) is_moot: AtomicBool,
}

/// A job that a thread has taken on.
pub(super) struct Assignment<Job> {
    pub(super) id: JobId,
    pub(super) job: Job,
    pub(super) signals: Arc<Signals>,
}

/// A job that has been handed out and not yet entered.
struct OpenJob<Job, Output> {
    id: JobId,
    start: u64,
    signals: Arc<Signals>,
    /// Until a thread takes it on.
    job: Option<Job>,
    /// Once that thread is done.
    output: Option<Output>,
}

impl<Job, Output> OpenJob<Job, Output> {
    /// For a job that is done, this is its end.
    fn earliest_end(&self) -> u64 {
        self.start + self.signals.odometer.nodes()
    }
}

pub(super) struct Timeline<Job, Output> {
    /// In the order of their numbers.
    open: Vec<OpenJob<Job, Output>>,
    most_open: usize,
    handed_out: usize,
    /// The end of the job that was entered last.
    now: u64,
    latest_start: u64,
}

impl<Job, Output> Timeline<Job, Output> {
    pub(super) fn new(most_open: usize) -> Self {
        Self { open: Vec::new(), most_open, handed_out: 0, now: 0, latest_start: 0 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// How many more jobs may be handed out now.
    pub(super) fn room(&self) -> usize {
        self.most_open - self.open.len()
    }

    /// The number that the next job would get.
    pub(super) fn next_id(&self) -> JobId {
        JobId(self.handed_out)
    }

    pub(super) fn hand_out(&mut self, job: Job) {
        let start = self.now.max(self.latest_start + NODES_BETWEEN_STARTS);
        let id = self.next_id();
        self.open.push(OpenJob {
            id,
            start,
            signals: Arc::default(),
            job: Some(job),
            output: None,
        });
        self.handed_out += 1;
        self.latest_start = start;
    }

    /// The first job that no thread has taken on.
    pub(super) fn assign(&mut self) -> Option<Assignment<Job>> {
        for open in &mut self.open {
            if let Some(job) = open.job.take() {
                return Some(Assignment { id: open.id, job, signals: Arc::clone(&open.signals) });
            }
        }
        None
    }

    /// Keeps a job's result until it is due, unless the job has been called off.
    pub(super) fn finish(&mut self, id: JobId, output: Output) {
        if let Some(open) = self.open.iter_mut().find(|open| open.id == id) {
            open.output = Some(output);
        }
    }

    /// Whether some result waits for its turn.
    pub(super) fn has_results(&self) -> bool {
        self.open.iter().any(|open| open.output.is_some())
    }

    /// Whether some job has yet to give its result.
    pub(super) fn has_work(&self) -> bool {
        self.open.iter().any(|open| open.output.is_none())
    }

    /// The next result to be entered, if it is there and no other job can still end before it.
    pub(super) fn take_due(&mut self) -> Option<Output> {
        let first = (0..self.open.len()).min_by_key(|&place| self.open[place].earliest_end())?;
        let output = self.open[first].output.take()?;
        self.now = self.open.remove(first).earliest_end();
        Some(output)
    }

    /// Stops this job and all later ones, and forgets them.
    pub(super) fn call_off_from(&mut self, first: JobId) {
        let kept = self.open.partition_point(|open| open.id < first);
        for open in self.open.drain(kept..) {
            open.signals.is_moot.store(true, Relaxed);
        }
    }

    pub(super) fn call_off_all(&mut self) {
        self.call_off_from(JobId(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: u64 = 10 * NODES_BETWEEN_STARTS;

    fn with_jobs<const N: usize>() -> (Timeline<(), char>, [Assignment<()>; N]) {
        let mut timeline = Timeline::new(N);
        let assignments = std::array::from_fn(|_| {
            timeline.hand_out(());
            timeline.assign().unwrap()
        });
        (timeline, assignments)
    }

    #[test]
    fn a_result_waits_just_until_the_other_jobs_are_past_its_end() {
        let (mut timeline, [slow, quick]) = with_jobs();
        quick.signals.odometer.advance(LONG);
        timeline.finish(quick.id, 'q');
        slow.signals.odometer.advance(LONG);
        assert_eq!(timeline.take_due(), None);
        slow.signals.odometer.advance(LONG);
        assert_eq!(timeline.take_due(), Some('q'));
        assert_eq!(timeline.take_due(), None);
        timeline.finish(slow.id, 's');
        assert_eq!(timeline.take_due(), Some('s'));
        assert!(timeline.is_empty());
    }

    #[test]
    fn only_the_later_jobs_are_called_off() {
        let (mut timeline, jobs) = with_jobs::<3>();
        timeline.call_off_from(jobs[1].id);
        assert_eq!(
            jobs.each_ref().map(|job| job.signals.is_moot.load(Relaxed)),
            [false, true, true]
        );
        timeline.finish(jobs[2].id, 'c');
        assert!(timeline.has_work() && !timeline.has_results());
    }
}
