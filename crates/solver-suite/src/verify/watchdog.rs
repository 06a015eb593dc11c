//! The last resort against a strategy that never returns. No thread can be stopped from outside,
//! and a test that hangs tells nothing, so this prints the puzzle and ends the process.
//!
//! Under libFuzzer, ending the process also saves the input that was running.

use std::collections::HashMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use shtirlits_puzzles::Specimen;
use solver_core::{Budget, GiveUp, Outcome, Report, Solver};

use super::disagreement::Disagreement;
use super::fault::Fault;

/// A call that takes this long has hung: it is far past any time limit that a strategy is given.
/// The test below cannot wait for a minute.
pub(super) const HANG_TIME: Duration = Duration::from_secs(if cfg!(test) { 1 } else { 60 });

/// The status of a failed test.
const STATUS: i32 = 101;

struct Call {
    start: Instant,
    strategy: &'static str,
    on: Specimen,
}

/// The calls that are running. The first use starts the watch, if the system has a thread for it.
fn calls() -> MutexGuard<'static, HashMap<ThreadId, Call>> {
    static CALLS: LazyLock<Mutex<HashMap<ThreadId, Call>>> = LazyLock::new(|| {
        let _ = thread::Builder::new().spawn(watch);
        Mutex::default()
    });
    CALLS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch() {
    loop {
        thread::sleep(HANG_TIME / 16);
        if let Some(call) = calls().values().find(|call| call.start.elapsed() > HANG_TIME) {
            // No strategy is asked for the right verdict, as that might hang too.
            let known = call.on.solution().cloned();
            let truth = known.map_or(Outcome::Unknown(GiveUp::TimeLimit), Outcome::Solved);
            let report = Disagreement::new(call.strategy, Fault::Hang, call.on.clone(), truth);
            let _ = write!(std::io::stderr(), "{report}");
            std::process::exit(STATUS);
        }
    }
}

/// Runs one call of a strategy under watch, and catches its panic.
pub(super) fn solve(solver: &dyn Solver, on: &Specimen, budget: &Budget) -> Result<Report, Fault> {
    let call = Call { start: Instant::now(), strategy: solver.name(), on: on.clone() };
    calls().insert(thread::current().id(), call);
    let result = catch_unwind(AssertUnwindSafe(|| solver.solve_within(on.puzzle(), budget)));
    calls().remove(&thread::current().id());
    result.map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        Fault::Panic(formatted.or(payload.downcast_ref().copied()).unwrap_or("no message").into())
    })
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use solver_core::Puzzle;

    use super::*;

    struct Stuck;

    impl Solver for Stuck {
        fn name(&self) -> &'static str {
            "stuck"
        }

        fn solve_within(&self, _: &Puzzle, _: &Budget) -> Report {
            thread::sleep(60 * HANG_TIME);
            panic!("the watchdog slept");
        }
    }

    /// The watchdog ends its process, so the test starts a copy of itself to do the hanging.
    #[test]
    fn a_strategy_that_hangs_is_reported_with_its_puzzle() {
        match env::var("HANG_IN").as_deref() {
            Ok("fuzz") => return crate::fuzz(&Stuck, b"").unwrap(),
            Ok("verify") => return crate::verify(&Stuck).map(drop).unwrap(),
            _ => {}
        }
        for call in ["fuzz", "verify"] {
            let mut copy = Command::new(env::current_exe().unwrap());
            let output = copy.arg("a_strategy_that_hangs").env("HANG_IN", call).output().unwrap();
            let report = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(STATUS));
            assert!(report.starts_with("stuck is wrong: it does not return"), "{call}: {report}");
            assert!(report.contains("The puzzle, with armies up to"), "{call}: {report}");
        }
    }
}
