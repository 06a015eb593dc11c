//! The last resort against a strategy that never returns. No thread can be stopped from outside,
//! and a test that hangs tells nothing, so this names the puzzle and ends the process.

use std::io::Write;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use solver_core::{Puzzle, Solver};

use super::Disagreement;
use super::fault::Fault;

/// Far past any time limit that a strategy on trial is given.
const PATIENCE: Duration = Duration::from_secs(60);

/// The status of a failed test.
const STATUS: i32 = 101;

struct Call {
    start: Instant,
    puzzle: Puzzle,
}

#[derive(Default)]
pub(crate) struct Watchdog(Mutex<Option<Call>>);

impl Watchdog {
    /// Keeps watch for as long as `work` takes, if the system has a thread for that.
    pub(crate) fn guard<T>(&self, solver: &dyn Solver, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let (_until_done, done) = mpsc::channel::<()>();
            let watch = move || {
                while done.recv_timeout(PATIENCE / 16) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if let Some(puzzle) = self.overdue() {
                        let report = Disagreement::new(solver, Fault::Hang, puzzle.into());
                        let _ = write!(std::io::stderr(), "{report}");
                        std::process::exit(STATUS);
                    }
                }
            };
            let _ = thread::Builder::new().spawn_scoped(scope, watch);
            work()
        })
    }

    /// Runs one call of the strategy.
    pub(crate) fn time<T>(&self, puzzle: &Puzzle, call: impl FnOnce() -> T) -> T {
        let set = |call| *self.0.lock().unwrap_or_else(PoisonError::into_inner) = call;
        set(Some(Call { start: Instant::now(), puzzle: puzzle.clone() }));
        let result = call();
        set(None);
        result
    }

    fn overdue(&self) -> Option<Puzzle> {
        let mut call = self.0.lock().ok()?;
        call.take_if(|call| call.start.elapsed() > PATIENCE).map(|call| call.puzzle)
    }
}
