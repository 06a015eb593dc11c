//! Each strategy's worst input in the judge's input space.

use std::cmp::Reverse;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use shtirlits_benches::cases::ROW_LAG_KILLER;
use shtirlits_benches::ratios::total_time;
use shtirlits_benches::timing::{on_threads, trial};
use shtirlits_puzzles::{spelt, written};
use shtirlits_tables::{Seconds, Table, grouped};
use solver_suite::{Puzzle, Solver, all_puzzles, plausible_puzzles, strategies};

pub(crate) fn every_input() -> Vec<Puzzle> {
    (1..=3).flat_map(all_puzzles).collect()
}

pub(crate) fn sweep() -> Result<String> {
    let (all, plausible) = (every_input(), plausible_puzzles(3).collect::<Vec<_>>());
    let mean = |name| Seconds(total_time(name, &plausible) / plausible.len() as u32);
    let mut table = Table::new([
        "strategy",
        "inputs",
        "worst input",
        "time",
        "nodes",
        "mean time",
        "peak heap",
    ]);
    for solver in strategies() {
        let name = solver.name();
        let sample = |every: usize| {
            let known = [ROW_LAG_KILLER, "030/303/031", "202/040/030"].map(written);
            plausible_puzzles(3).skip(every / 2).step_by(every).chain(known).collect::<Vec<_>>()
        };
        let (inputs, finalists) = match name {
            "naive" => (&vec![written(ROW_LAG_KILLER)], 1),
            "row-lag" => (&sample(101), 5),
            "sat" => (&sample(11), 100),
            _ => (&all, 1000),
        };
        let (worst, time) = *slowest(&*solver, inputs, finalists).first().context("no inputs")?;
        // Allocations are counted for one thread.
        let heap = |puzzle| allocation_counter::measure(|| drop(solver.solve(puzzle))).bytes_max;
        let heap = on_threads(1, || inputs.iter().map(heap).max()).unwrap_or(0);
        table.push([
            format!("`{name}`"),
            if inputs.len() == all.len() { "all".into() } else { grouped(inputs.len() as u64) },
            format!("`{}`", spelt(worst)),
            Seconds(time).to_string(),
            grouped(on_threads(1, || trial(name, worst, Duration::MAX)).nodes),
            if inputs.len() == all.len() { mean(name).to_string() } else { "-".into() },
            if name == "sat" { "not counted".into() } else { format!("{} B", grouped(heap)) },
        ]);
    }
    Ok(table.markdown())
}

/// The `count` slowest inputs, slowest first. One rough timing of each picks them; many are then
/// just unlucky, so they are timed again with care.
pub(crate) fn slowest<'a>(
    solver: &dyn Solver,
    inputs: &'a [Puzzle],
    count: usize,
) -> Vec<(&'a Puzzle, Duration)> {
    let rough = |puzzle: &Puzzle| {
        let start = Instant::now();
        black_box(&solver.solve(puzzle));
        start.elapsed()
    };
    let mut inputs: Vec<&Puzzle> = inputs.iter().collect();
    if inputs.len() > count {
        inputs.sort_by_cached_key(|puzzle| Reverse(rough(puzzle).min(rough(puzzle))));
    }
    let mut timed: Vec<_> =
        inputs.into_iter().take(count).map(|puzzle| (puzzle, Duration::MAX)).collect();
    // The worst of many timings would only find the machine's worst moment, so each gets its best.
    for _ in 0..3 {
        for (puzzle, best) in &mut timed {
            *best = trial(solver.name(), puzzle, Duration::MAX).time.min(*best);
        }
    }
    timed.sort_by_key(|&(_, time)| Reverse(time));
    timed
}
