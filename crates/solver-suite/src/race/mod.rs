//! How fast is a strategy? Every time comes from a run whose answer was checked.

mod hunt;
mod scoreboard;
mod standing;
mod trial;

use std::hint::black_box;
use std::time::{Duration, Instant};

use shtirlits_tables::median;
use solver_core::{Budget, Puzzle, Solver};

use crate::verify::cross_check;
pub use hunt::{Hardest, Hunt};
pub use scoreboard::Scoreboard;
pub use standing::Standing;
pub use trial::{Trial, Verdict};

/// The time that the judge of SGU 125 allows.
pub const JUDGE_TIME_LIMIT: Duration = Duration::from_millis(250);

/// A run quicker than this mostly shows cold caches and the cost of reading the clock.
const TOO_QUICK: Duration = Duration::from_millis(1);

/// Races the strategies on each puzzle, and sums up in the table of `shtirlits compare`.
///
/// ```
/// use solver_suite::{Family, Generator, JUDGE_TIME_LIMIT, Shape, compare, strategies};
///
/// let puzzles = Generator::new(Family::Steep, Shape::new(2, 2)?, 0).take(5);
/// let scoreboard = compare(puzzles, &strategies(), JUDGE_TIME_LIMIT);
/// print!("{scoreboard}");
/// assert_eq!(scoreboard.standing("peel").times().len(), 5);
/// # Ok::<(), solver_suite::GridError>(())
/// ```
pub fn compare(
    puzzles: impl IntoIterator<Item = Puzzle>,
    solvers: &[Box<dyn Solver>],
    limit: Duration,
) -> Scoreboard {
    let mut scoreboard = Scoreboard::default();
    for (number, puzzle) in (1u64..).zip(puzzles) {
        for trial in race(&puzzle, solvers, limit) {
            scoreboard.add(format!("puzzle {number}"), trial);
        }
    }
    scoreboard
}

/// Runs each strategy on `puzzle` under a time limit, and returns their trials in the same order.
/// Answers are held against each other as by [`agree`](crate::agree), and a run of under a
/// millisecond is repeated to steady its time.
pub fn race(puzzle: &Puzzle, solvers: &[Box<dyn Solver>], limit: Duration) -> Vec<Trial> {
    race_among(puzzle, solvers.iter().map(|solver| &**solver), limit)
}

pub(crate) fn race_among<'a>(
    puzzle: &Puzzle,
    solvers: impl IntoIterator<Item = &'a dyn Solver>,
    limit: Duration,
) -> Vec<Trial> {
    let attempts = cross_check(puzzle, solvers, &Budget::default().with_time(limit)).attempts;
    let timed = attempts.iter().map(|attempt| {
        let mut trial = Trial::new(attempt);
        if trial.verdict.is_finished() && trial.time > limit {
            trial.verdict = Verdict::TimeLimit;
        } else if trial.verdict.is_finished() && trial.time < TOO_QUICK {
            trial.time = steady_time(puzzle, attempt.solver);
        }
        trial
    });
    timed.collect()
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
