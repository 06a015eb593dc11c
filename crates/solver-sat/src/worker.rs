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

use solver_core::{Budget, Meter, Outcome, Puzzle, Report};

use crate::search::search;

/// How often the caller looks at its budget.
const POLL: Duration = Duration::from_millis(2);

/// The threads of calls that gave up.
static DISMISSED: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// The budget must be started. `None` if the system starts no thread.
pub(crate) fn search_aside(puzzle: &Puzzle, budget: &Budget) -> Option<Report> {
    let (is_dismissed, (sender, reply)) = (Arc::<AtomicBool>::default(), mpsc::channel());
    let (puzzle, mut theirs) = (puzzle.clone(), budget.clone().with_cancel(is_dismissed.clone()));
    let counters = theirs.counters();
    // Nobody listens to a worker that was dismissed.
    let worker =
        thread::Builder::new().spawn(move || _ = sender.send(search(&puzzle, &theirs))).ok()?;
    loop {
        match (reply.recv_timeout(POLL), Meter::run(budget, &mut 0, |_| Ok(()))) {
            (Err(RecvTimeoutError::Disconnected), _) => panic::resume_unwind(worker.join().err()?),
            (Ok(report), Ok(())) => return Some(report),
            (_, Ok(())) => {}
            // The worker does not see the caller's cancel flag, so even its answer gives way to this.
            (_, Err(why)) => {
                is_dismissed.store(true, Relaxed);
                dismissed().retain(|thread| !thread.is_finished());
                dismissed().push(worker);
                return Some(Report::new(Outcome::Unknown(why), counters.get("nodes")));
            }
        }
    }
}

fn dismissed() -> MutexGuard<'static, Vec<JoinHandle<()>>> {
    DISMISSED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits until the calls that gave up have freed their memory, so that they slow no timed run.
pub fn wait_until_idle() {
    let threads = mem::take(&mut *dismissed());
    threads.into_iter().for_each(|thread| _ = thread.join());
}
