//! `auto` against `sat` on the puzzles that are hard for their size.

use std::time::Duration;

use anyhow::Result;
use solver_suite::{Family, Puzzle, Table, Timing, timed_ratio};

use crate::cases::{generator, hard};
use crate::races::{geometric_mean, on_threads, timings};

/// Below these, a ratio says more about set-up than about search.
const SLOW_FOR_AUTO: Duration = Duration::from_millis(10);
const SLOW_FOR_SAT: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
struct Times {
    auto: Timing,
    sat: Timing,
}

pub(crate) fn table() -> Result<String> {
    let steep = |side, seeds| {
        (0..seeds).map(|seed| generator(Family::Steep, side, side, seed).puzzle()).collect()
    };
    let smooth = |side| generator(Family::Smooth, side, side, 0);
    let capped: Result<_, _> = smooth(20).take(40).map(|puzzle| puzzle.with_max_army(7)).collect();
    let sets: [(&str, Vec<Puzzle>); 6] = [
        ("[steep examples](../benches/hard/README.md)", hard()),
        ("`steep` 24x24", steep(24, 10)),
        ("`steep` 48x48", steep(48, 10)),
        ("`steep` 100x100", steep(100, 3)),
        ("`smooth` 60x60, made with cap 6", smooth(60).with_max_army(6)?.take(5).collect()),
        ("`smooth` 20x20, capped at 7 afterwards", capped?),
    ];

    let mut table = Table::new([
        "puzzles",
        "count",
        "`auto`, worst",
        "`sat`, worst",
        "least ratio",
        "mean ratio",
    ]);
    let mut all = Vec::new();
    for (name, puzzles) in sets {
        let both = |puzzle| {
            let [auto, sat] = timings(["auto", "sat"], puzzle);
            Times { auto, sat }
        };
        let times: Vec<Times> = on_threads(1, || puzzles.iter().map(both).collect());
        table.push(row(name, &times));
        all.extend(times);
    }
    table.push(row("all", &all));
    Ok(table.markdown())
}

fn row(name: &str, times: &[Times]) -> [String; 6] {
    let worst = |of: fn(&Times) -> Timing| {
        times.iter().map(of).max_by_key(|own| own.time).map_or("-".into(), |own| own.to_string())
    };
    let lead = |times: &&Times| times.sat.time.div_duration_f64(times.auto.time);
    let slow = times.iter().filter(|times| times.auto.time > SLOW_FOR_AUTO);
    let least =
        slow.min_by(|a, b| lead(a).total_cmp(&lead(b))).map(|own| timed_ratio(own.sat, own.auto));
    let long = || times.iter().filter(|times| times.sat.time >= SLOW_FOR_SAT);
    let means = geometric_mean(long().map(|times| times.sat))
        .zip(geometric_mean(long().map(|times| times.auto)));
    [
        name.into(),
        times.len().to_string(),
        worst(|times| times.auto),
        worst(|times| times.sat),
        least.unwrap_or("-".into()),
        means.map_or("-".into(), |(sat, auto)| timed_ratio(sat, auto)),
    ]
}
