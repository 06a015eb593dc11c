//! Timing, shared by `shtirlits compare`, the benchmarks and the figures.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use solver_core::{Budget, Puzzle, Solver};

use crate::agreement::{Trial, Verdict, cross_check};

/// The time that the judge of SGU 125 allows.
pub const JUDGE_TIME_LIMIT: Duration = Duration::from_millis(250);

/// A run quicker than this mostly shows cold caches and the cost of reading the clock.
const TOO_QUICK: Duration = Duration::from_millis(1);

/// Runs each solver on `puzzle` under a time limit, with every answer cross-checked.
pub fn race(puzzle: &Puzzle, solvers: &[Box<dyn Solver>], limit: Duration) -> Vec<Trial> {
    let mut trials = cross_check(puzzle, solvers, &Budget::default().with_time(limit));
    for (trial, solver) in trials.iter_mut().zip(solvers) {
        if trial.verdict.is_finished() && trial.time > limit {
            trial.verdict = Verdict::TimeLimit;
        } else if trial.verdict.is_finished() && trial.time < TOO_QUICK {
            trial.time = steady_time(puzzle, &**solver);
        }
    }
    trials
}

/// The time of one solve with no limit: the median of three samples, each of which repeats the
/// solve for 50 µs at least.
pub fn steady_time(puzzle: &Puzzle, solver: &dyn Solver) -> Duration {
    let mut repeats = 1;
    let mut sample = || loop {
        let start = Instant::now();
        for _ in 0..repeats {
            black_box(&solver.solve(black_box(puzzle)));
        }
        let time = start.elapsed();
        if time >= Duration::from_micros(50) {
            break time / repeats;
        }
        repeats *= 4;
    };
    median([sample(), sample(), sample()]).unwrap_or_default()
}

/// The middle value, or the upper of the middle two.
pub fn median<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    let middle = values.len() / 2;
    values.into_iter().nth(middle)
}

/// Displays a time to three digits, in the unit that suits it.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.as_secs_f64();
        let (value, unit) = match seconds {
            ..0.9995e-6 => return write!(f, "{} ns", self.0.as_nanos()),
            ..0.9995e-3 => (seconds * 1e6, "µs"),
            ..0.9995 => (seconds * 1e3, "ms"),
            _ => (seconds, "s"),
        };
        let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
        write!(f, "{value:.decimals$} {unit}")
    }
}
