//! A search on a thread of its own, so that the caller need not wait for it to stop.
//!
//! On a large grid CaDiCaL goes for seconds without asking whether to go on, and takes seconds more
//! to free its clauses. So the worker only counts its nodes, and the caller holds them against the
//! budget. All are counted before an answer is taken, so a node limit stays exact.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, mem, panic};

use solver_core::{Armies, GiveUp, Puzzle};

use crate::search::{Spend, search};

/// How often the caller looks at its budget.
const POLL: Duration = Duration::from_millis(2);

/// The threads of calls that gave up.
static DISMISSED: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

#[derive(Default)]
struct Shared {
    /// Nodes that the caller has not counted yet.
    new_nodes: AtomicU64,
    is_dismissed: AtomicBool,
}

pub(crate) struct Worker {
    shared: Arc<Shared>,
    reply: Receiver<Result<Option<Armies>, GiveUp>>,
    thread: JoinHandle<()>,
}

impl Worker {
    /// Fails if the system starts no thread.
    pub(crate) fn start(puzzle: Puzzle) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let spend = move |nodes| {
            theirs.new_nodes.fetch_add(nodes, Relaxed);
            if theirs.is_dismissed.load(Relaxed) { Err(GiveUp::Cancelled) } else { Ok(()) }
        };
        let (sender, reply) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            // Nobody listens to a worker that was dismissed.
            let _ = sender.send(search(&puzzle, spend));
        })?;
        Ok(Self { shared, reply, thread })
    }

    /// Waits for the answer, or until `spend` says to give up.
    pub(crate) fn wait(self, mut spend: impl Spend) -> Result<Option<Armies>, GiveUp> {
        loop {
            let reply = self.reply.recv_timeout(POLL);
            if let Err(why) = spend(self.shared.new_nodes.swap(0, Relaxed)) {
                self.dismiss();
                return Err(why);
            }
            match reply {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(self.thread.join().expect_err("only a panic is silent"))
                }
            }
        }
    }

    fn dismiss(self) {
        self.shared.is_dismissed.store(true, Relaxed);
        let mut threads = dismissed();
        threads.retain(|thread| !thread.is_finished());
        threads.push(self.thread);
    }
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
