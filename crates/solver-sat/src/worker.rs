//! A search on a thread of its own, so that the caller need not wait for it to stop.
//!
//! On a large grid CaDiCaL goes for seconds without asking whether to go on, and takes seconds more
//! to free its clauses. So the caller watches the clock and the cancel flag too, and leaves at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, panic};

use solver_core::{Budget, GiveUp, Meter, Outcome, Puzzle, Report};

use crate::search::search;

/// How often the caller looks at its budget.
const POLL: Duration = Duration::from_millis(2);

/// The threads of calls that gave up.
static DISMISSED: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// The budget must be started. `None` if the system starts no thread.
pub(crate) fn search_aside(puzzle: &Puzzle, budget: &Budget) -> Option<Report> {
    let is_dismissed = Arc::new(AtomicBool::new(false));
    let mut workers_budget = budget.clone().with_cancel(Arc::clone(&is_dismissed));
    let counters = workers_budget.counters();
    let puzzle = puzzle.clone();
    let (sender, replies) = mpsc::channel();
    let work = move || {
        let report = search(&puzzle, &workers_budget);
        // Nobody listens to a worker that was dismissed.
        let _ = sender.send(report);
    };
    let worker = thread::Builder::new().spawn(work).ok()?;
    loop {
        let reply = replies.recv_timeout(POLL);
        if matches!(reply, Err(RecvTimeoutError::Disconnected)) {
            // Only a panic ends the worker with no report.
            let payload = worker.join().err()?;
            panic::resume_unwind(payload);
        }
        // The worker does not see the caller's cancel flag, so even its answer gives way to this.
        if let Err(why) = check_budget(budget) {
            is_dismissed.store(true, Relaxed);
            dismissed().retain(|thread| !thread.is_finished());
            dismissed().push(worker);
            return Some(Report::new(Outcome::Unknown(why), counters.nodes()));
        }
        if let Ok(report) = reply {
            return Some(report);
        }
    }
}

/// A meter looks at its budget even if it is given no work.
fn check_budget(budget: &Budget) -> Result<(), GiveUp> {
    Meter::run(budget, &mut 0, |_| Ok(()))
}

fn dismissed() -> MutexGuard<'static, Vec<JoinHandle<()>>> {
    DISMISSED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits until the calls that gave up have freed their memory, so that they slow no timed run.
pub fn wait_until_idle() {
    let threads = mem::take(&mut *dismissed());
    for thread in threads {
        let _ = thread.join();
    }
}
