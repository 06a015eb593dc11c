//! Ratios, each of times from one run.

use std::cmp::Reverse;
use std::hint::black_box;
use std::time::{Duration, Instant};

use shtirlits_puzzles::{spelt, written};
use shtirlits_tables::{Seconds, Table, ratio};
use solver_suite::{Budget, Family, Puzzle, plausible_puzzles};

use crate::cases::{ROW_LAG_KILLER, generator, unsolvable};
use crate::timing::{in_turns, median_of, named, pool, time, trial};

/// Passes over the puzzles go on for about this long.
const PASSES_TIME: Duration = Duration::from_millis(500);

/// `pruned` and `peel` against the classic solution, on the judge's inputs.
pub fn to_the_classic() -> Table {
    let mut table = Table::new(["measure", "time", "ratio"]);
    let mut row = |measure: &str, time, ratio: String| {
        table.push([measure, &Seconds(time).to_string(), &ratio]);
    };

    let baseline = time("row-lag", &written(ROW_LAG_KILLER));
    row(&format!("T: row-lag on {ROW_LAG_KILLER}"), baseline, "T".into());
    let puzzles: Vec<Puzzle> = plausible_puzzles(3).collect();
    for name in ["pruned", "peel"] {
        let (worst, time) = worst_case(name, &puzzles);
        row(
            &format!("{name}, worst 3x3: {}", spelt(worst)),
            time,
            format!("T/{}", ratio(baseline, time)),
        );
    }
    let total = total_time("peel", &puzzles);
    let count = puzzles.len() as u32;
    row(
        "peel, mean of the 103,680",
        total / count,
        format!("T/{}", ratio(baseline * count, total)),
    );
    table
}

/// What a second thread gains `parallel`, and what a longer strip costs `dp`.
pub fn growth() -> Table {
    let mut table = Table::new(["measure", "time", "ratio"]);
    let mut row = |measure: &str, time, ratio: String| {
        table.push([measure, &Seconds(time).to_string(), &ratio]);
    };
    let is_slow =
        |puzzle: &Puzzle| trial("pruned", puzzle, Duration::MAX).time >= Duration::from_millis(10);
    let slow: Vec<Puzzle> = unsolvable(4).filter(is_slow).take(10).collect();
    let total = |name| slow.iter().map(|puzzle| trial(name, puzzle, Duration::MAX).time).sum();
    let pool = pool(2);
    let parallel = || pool.install(|| total("parallel"));
    // A core that has been idle may be slow to take its share, so the third pass counts.
    let warmed = || (0..3).fold(Duration::ZERO, |_, _| parallel());
    let [one, two] = in_turns(9, [&|| total("pruned"), &warmed]);
    row("parallel, 10 slow unsolvable 4x4, 2 threads", two, format!("pruned/{}", ratio(one, two)));

    for (width, length) in [(3, 1000), (4, 50)] {
        let [short, long] = [length, 10 * length]
            .map(|length| time("dp", &generator(Family::Uniform, width, length, 0).puzzle()));
        let measure = format!("dp, {width}x{} against {width}x{length}", 10 * length);
        row(&measure, long, format!("{} times", ratio(long, short)));
    }
    table
}

/// Times the 100 puzzles that take the most nodes, and returns the slowest.
fn worst_case<'a>(name: &str, puzzles: &'a [Puzzle]) -> (&'a Puzzle, Duration) {
    let solver = named(name);
    let mut puzzles: Vec<&Puzzle> = puzzles.iter().collect();
    puzzles.sort_by_cached_key(|puzzle| {
        Reverse(solver.solve_within(puzzle, &Budget::default()).nodes)
    });
    let timed = puzzles.into_iter().take(100).map(|puzzle| (puzzle, time(name, puzzle)));
    timed.max_by_key(|&(_, time)| time).expect("there are puzzles")
}

/// The median pass over the puzzles in their order, each solved once. The tests check these answers.
pub fn total_time(name: &str, puzzles: &[Puzzle]) -> Duration {
    let solver = named(name);
    let pass = || {
        let start = Instant::now();
        for puzzle in puzzles {
            black_box(&solver.solve(puzzle));
        }
        start.elapsed()
    };
    let first = pass();
    match PASSES_TIME.div_duration_f64(first) as usize {
        0 => first,
        passes => median_of(passes, pass),
    }
}
