//! The last resort against a strategy that never returns. No thread can be stopped from outside,
//! and a test that hangs tells nothing, so this prints the puzzle and ends the process.
//!
//! Under libFuzzer, ending the process also saves the input that was running.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use shtirlits_puzzles::Specimen;
use solver_core::{Budget, GiveUp, Outcome, Report, Solver};

use super::deadline::Deadline;
use super::disagreement::Disagreement;
use super::fault::Fault;
use super::panics;

/// A call that goes on for this long after its time limit has hung. The unit tests cannot wait so long.
pub(super) const PATIENCE: Duration = Duration::from_millis(if cfg!(test) { 500 } else { 30_000 });

/// The status of a failed test.
const STATUS: i32 = 101;

struct Call {
    strategy: &'static str,
    specimen: Specimen,
    hung_at: Deadline,
}

/// The call that one thread is making, if any.
type Slot = Mutex<Option<Call>>;

static SLOTS: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());

thread_local! {
    /// Each thread has its own, so that threads do not wait for each other at every call.
    static OWN_SLOT: Arc<Slot> = new_slot();
}

/// Calls a strategy, so that only its budget or the deadline ends the search.
///
/// A slow search can be told from a hang only by a time limit. One that returns at its limit has not
/// hung, so it starts again with twice the time.
pub(super) fn solve_by(
    solver: &dyn Solver,
    specimen: &Specimen,
    budget: impl Fn() -> Budget,
    deadline: Deadline,
) -> Result<Report, Fault> {
    let mut time = PATIENCE;
    loop {
        let start = Instant::now();
        let report = solve(solver, specimen, budget(), time.min(deadline.time_left()))?;
        let was_cut_off = matches!(report.outcome, Outcome::Unknown(_)) && start.elapsed() >= time;
        if !was_cut_off || deadline.has_passed() {
            return Ok(report);
        }
        time = time.saturating_mul(2);
    }
}

/// Calls a strategy with this much time added to its budget, watches it, and catches its panic.
pub(super) fn solve(
    solver: &dyn Solver,
    specimen: &Specimen,
    budget: Budget,
    time: Duration,
) -> Result<Report, Fault> {
    let budget = budget.with_time(time);
    let hung_at = Deadline::after(time.saturating_add(PATIENCE));
    let call = Call { strategy: solver.name(), specimen: specimen.clone(), hung_at };
    OWN_SLOT.with(|slot| *lock(slot) = Some(call));
    let result = panics::catch(|| solver.solve_within(specimen.puzzle(), &budget));
    OWN_SLOT.with(|slot| *lock(slot) = None);
    result.map_err(Fault::Panic)
}

fn new_slot() -> Arc<Slot> {
    static START: Once = Once::new();
    // Where the system has no thread for the watch, the tests go on without it.
    START.call_once(|| drop(thread::Builder::new().spawn(watch)));
    let slot = Arc::default();
    lock(&SLOTS).push(Arc::downgrade(&slot));
    slot
}

fn watch() {
    loop {
        thread::sleep(PATIENCE / 8);
        let mut slots = lock(&SLOTS);
        slots.retain(|slot| slot.strong_count() > 0);
        for slot in slots.iter().filter_map(Weak::upgrade) {
            if let Some(call) = &*lock(&slot)
                && call.hung_at.has_passed()
            {
                report_and_exit(call);
            }
        }
    }
}

fn report_and_exit(call: &Call) -> ! {
    // No strategy is asked for the right verdict, as that might hang too.
    let truth = match call.specimen.solution() {
        Some(armies) => Outcome::Solved(armies.clone()),
        None => Outcome::Unknown(GiveUp::TimeLimit),
    };
    let report = Disagreement::new(call.strategy, Fault::Hang, call.specimen.clone(), truth);
    let _ = write!(std::io::stderr(), "{report}");
    std::process::exit(STATUS)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::{Command, Stdio};

    use solver_core::{Meter, Puzzle};

    use super::*;

    struct Stuck;

    impl Solver for Stuck {
        fn name(&self) -> &'static str {
            "stuck"
        }

        fn solve_within(&self, _: &Puzzle, _: &Budget) -> Report {
            thread::sleep(100 * PATIENCE);
            panic!("the watchdog slept");
        }
    }

    /// Polls for longer than the first time limit, and then finds no solution.
    struct Slow;

    impl Solver for Slow {
        fn name(&self) -> &'static str {
            "slow"
        }

        fn solve_within(&self, _: &Puzzle, budget: &Budget) -> Report {
            Meter::report(budget, |meter| {
                let end = Deadline::after(PATIENCE * 3 / 2);
                while !end.has_passed() {
                    thread::sleep(PATIENCE / 50);
                    meter.poll()?;
                }
                Ok(None)
            })
        }
    }

    #[test]
    fn a_slow_search_is_cut_off_only_by_the_deadline() {
        let specimen = Specimen::from(Puzzle::new(1, 1, [1]).unwrap());
        let outcome =
            |deadline| solve_by(&Slow, &specimen, Budget::default, deadline).unwrap().outcome;
        assert_eq!(outcome(Deadline::Never), Outcome::NoSolution);
        assert_eq!(outcome(Deadline::after(PATIENCE / 10)), Outcome::Unknown(GiveUp::TimeLimit));
    }

    /// The watchdog ends its process, so the test starts copies of itself to do the hanging.
    #[test]
    fn a_strategy_that_hangs_is_reported_with_its_puzzle() {
        if let Ok(call) = env::var("HANG_IN") {
            let result = match call.as_str() {
                "fuzz" => crate::fuzz(&Stuck, b""),
                "verify" => crate::verify(&Stuck).map(drop),
                _ => crate::verify_judge_inputs(&Stuck, |_| {}).map(drop),
            };
            panic!("{call} returned {result:?}");
        }
        let copies = ["fuzz", "verify", "verify_judge_inputs"].map(|call| {
            let mut copy = Command::new(env::current_exe().unwrap());
            copy.arg("a_strategy_that_hangs").env("HANG_IN", call);
            copy.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
        });
        for copy in copies {
            let output = copy.wait_with_output().unwrap();
            let report = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(STATUS));
            assert!(report.starts_with("stuck is wrong: it does not return"), "{output:?}");
            assert!(report.contains("The puzzle, with armies up to"), "{output:?}");
        }
    }
}
