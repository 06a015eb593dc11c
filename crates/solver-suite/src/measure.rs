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
    let (mut trials, _) = cross_check(puzzle, solvers, &Budget::default().with_time(limit));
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

/// How one strategy did over many puzzles.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// The times of the puzzles that it finished.
    times: Vec<Duration>,
    nodes: Vec<u64>,
    /// Puzzles that it took on and did not finish. They count as slower than any that it did.
    unfinished: usize,
}

/// A puzzle that was too large for the strategy does not count.
impl<'a> FromIterator<&'a Trial> for Standing {
    fn from_iter<I: IntoIterator<Item = &'a Trial>>(trials: I) -> Self {
        let mut standing = Self::default();
        for trial in trials {
            match trial.verdict {
                Verdict::TooLarge => continue,
                Verdict::Solved | Verdict::NoSolution => standing.times.push(trial.time),
                Verdict::TimeLimit | Verdict::Wrong(_) => standing.unfinished += 1,
            }
            standing.nodes.push(trial.nodes);
        }
        standing
    }
}

impl Standing {
    /// The times of the puzzles that it finished, in the order added.
    pub fn times(&self) -> &[Duration] {
        &self.times
    }

    /// `None` if it took on no puzzle, or the median one is unfinished.
    pub fn median(&self) -> Option<Duration> {
        let unfinished = std::iter::repeat_n(Duration::MAX, self.unfinished);
        median(self.times.iter().copied().chain(unfinished)).filter(|&time| time < Duration::MAX)
    }

    /// `None` if it took on no puzzle, or left one unfinished.
    pub fn worst(&self) -> Option<Duration> {
        self.times.iter().copied().max().filter(|_| self.unfinished == 0)
    }

    /// `None` if it took on no puzzle.
    pub fn median_nodes(&self) -> Option<u64> {
        median(self.nodes.iter().copied())
    }

    /// Its [`Self::median`] or [`Self::worst`] for a table, with the reason if there is none.
    pub fn show(&self, time: Option<Duration>) -> String {
        match time {
            Some(time) => Seconds(time).to_string(),
            None if self.nodes.is_empty() => "too large".into(),
            None => "over limit".into(),
        }
    }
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
