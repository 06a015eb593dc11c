//! Checked timings of runs that go to their end.

use std::slice;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use shtirlits_tables::median;
use solver_suite::{Puzzle, Solver, Trial, Verdict, race, strategy};

/// The strategy of this name.
pub fn named(name: &str) -> Box<dyn Solver> {
    strategy(name).expect("the strategy is in the list")
}

/// [`race`], with a panic at any wrong answer: no figure may rest on one.
pub fn checked_race(puzzle: &Puzzle, solvers: &[Box<dyn Solver>], limit: Duration) -> Vec<Trial> {
    let trials = race(puzzle, solvers, limit);
    for trial in &trials {
        assert!(!matches!(trial.verdict, Verdict::Wrong(_)), "{trial:?} on\n{puzzle}");
    }
    trials
}

/// One checked run.
pub fn trial(name: &str, puzzle: &Puzzle, limit: Duration) -> Trial {
    checked_race(puzzle, slice::from_ref(&named(name)), limit).remove(0)
}

/// The median of three checked runs with no limit.
pub fn time(name: &str, puzzle: &Puzzle) -> Duration {
    median_of(3, || trial(name, puzzle, Duration::MAX).time)
}

/// The median of some samples.
pub fn median_of(samples: usize, sample: impl FnMut() -> Duration) -> Duration {
    median(std::iter::repeat_with(sample).take(samples)).expect("there is a sample")
}

/// `None` if there are no times.
pub fn geometric_mean(times: impl Iterator<Item = Duration>) -> Option<Duration> {
    let logs: Vec<f64> = times.map(|time| time.as_secs_f64().ln()).collect();
    Duration::try_from_secs_f64((logs.iter().sum::<f64>() / logs.len() as f64).exp()).ok()
}

/// The median times of two runs that take turns, so that a drift in the machine's speed hits both.
pub fn in_turns(rounds: usize, runs: [&dyn Fn() -> Duration; 2]) -> [Duration; 2] {
    let samples: Vec<[Duration; 2]> = (0..rounds).map(|_| runs.map(|run| run())).collect();
    [0, 1].map(|i| median(samples.iter().map(|both| both[i])).expect("there is a round"))
}

/// A pool of just so many threads.
pub fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start")
}

/// Runs `work` on a pool of just so many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    pool(threads).install(work)
}
