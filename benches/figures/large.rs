//! Grids past the judge's size.

use std::time::Duration;

use anyhow::Result;
use shtirlits_benches::cases::{SMALL_PHOTOS, generator, photo};
use shtirlits_benches::timing::{
    checked_race, in_turns, median_of, named, on_threads, pool, time, trial,
};
use shtirlits_tables::{Seconds, Table, grouped, median, ratio};
use solver_suite::{Family, Puzzle, Standing, Verdict};

/// `sat`, `tiled` on two threads, and `tiled` on one.
type Times = [Duration; 3];

pub(crate) fn against_sat() -> Result<String> {
    let mut table =
        Table::new(["puzzle", "`sat`", "`tiled`", "ratio", "`tiled`, 1 thread", "ratio"]);
    let mut row = |name: &str, [sat, two, one]: Times| {
        let [a, b, c] = [sat, two, one].map(|time| Seconds(time).to_string());
        table.push([name.into(), a, b, ratio(sat, two), c, ratio(sat, one)]);
    };
    let times = |puzzle: &Puzzle, sat_runs| -> Times {
        let sat = median_of(sat_runs, || trial("sat", puzzle, Duration::MAX).time);
        [sat, on_threads(2, || time("tiled", puzzle)), on_threads(1, || time("tiled", puzzle))]
    };

    for &family in Family::ALL {
        let seeds: Vec<Times> =
            (0..5).map(|seed| times(&generator(family, 100, 100, seed).puzzle(), 1)).collect();
        row(
            &format!("`{family}` 100x100"),
            [0, 1, 2].map(|i| median(seeds.iter().map(|times| times[i])).unwrap_or_default()),
        );
    }
    let photos = SMALL_PHOTOS.map(|name| times(&photo(name), 3));
    SMALL_PHOTOS.into_iter().zip(photos).for_each(|(name, times)| row(name, times));
    let mean = |i: usize| photos.iter().map(|times| times[i].as_secs_f64()).product::<f64>().cbrt();
    row("geometric mean of the three", [0, 1, 2].map(|i| Duration::from_secs_f64(mean(i))));
    row("camera-300", times(&photo("camera-300"), 3));
    Ok(table.markdown())
}

pub(crate) fn scaling() -> Result<String> {
    let mut table = Table::new([
        "`uniform`",
        "cells",
        "2 threads",
        "times the row above",
        "1 thread",
        "gain of 2 threads",
    ]);
    let (single, pair) = (pool(1), pool(2));
    let mut above = None;
    // Each side has ten times the cells of the one before.
    for side in [130, 410, 1295, 4096, 1000] {
        let puzzle = generator(Family::Uniform, side, side, 0).puzzle();
        let once = || trial("tiled", &puzzle, Duration::MAX).time;
        let rounds = if side < 2000 { 31 } else { 5 };
        let [two, one] = in_turns(rounds, [&|| pair.install(once), &|| single.install(once)]);
        let growth = above
            .replace(two)
            .filter(|&above| above < two)
            .map_or("".into(), |above| ratio(two, above));
        let cells = grouped(puzzle.shape().cells() as u64);
        table.push([
            puzzle.shape().to_string(),
            cells,
            Seconds(two).to_string(),
            growth,
            Seconds(one).to_string(),
            ratio(one, two),
        ]);
    }
    Ok(table.markdown())
}

pub(crate) fn contradiction() -> Result<String> {
    let puzzle = generator(Family::Uniform, 1000, 1000, 0).puzzle();
    let mut table = Table::new(["planted at row, column", "time"]);
    table.push(["nowhere: solved".into(), Seconds(time("tiled", &puzzle)).to_string()]);
    for (row, column) in [(0, 0), (499, 499), (998, 998)] {
        // Three equal zeros round a cell that needs just one of them to be larger. Its other
        // neighbours are smaller than all round them, so cannot help.
        let (shape, mut clues) = (puzzle.shape(), puzzle.clues().to_vec());
        let cell = 1000 * row + column;
        shape
            .neighbours(cell + 1001)
            .for_each(|other| clues[other] = shape.neighbours(other).count() as u8);
        clues[cell..][..2].copy_from_slice(&[0, 0]);
        clues[cell + 1000..][..2].copy_from_slice(&[0, 1]);
        let spoilt = Puzzle::new(1000, 1000, clues)?;
        assert_eq!(trial("tiled", &spoilt, Duration::MAX).verdict, Verdict::NoSolution);
        table.push([
            format!("{}, {}", row + 1, column + 1),
            Seconds(time("tiled", &spoilt)).to_string(),
        ]);
    }
    Ok(table.markdown())
}

/// Where a strategy that usually wins does not: medians beside worst cases.
pub(crate) fn tails() -> Result<String> {
    let capped = |side, count, cap| {
        generator(Family::Smooth, side, side, 0)
            .take(count)
            .map(move |puzzle| puzzle.with_max_army(cap))
    };
    let cases: [(&str, Vec<Puzzle>); 6] = [
        ("100 `near-miss` 5x5", generator(Family::NearMiss, 5, 5, 0).take(100).collect()),
        ("100 `near-miss` 8x8", generator(Family::NearMiss, 8, 8, 0).take(100).collect()),
        (
            "5 `smooth` 60x60, made with cap 6",
            generator(Family::Smooth, 60, 60, 0).with_max_army(6)?.take(5).collect(),
        ),
        ("5 `uniform` 4x5000", generator(Family::Uniform, 4, 5000, 0).take(5).collect()),
        ("5 `smooth` 4x5000", generator(Family::Smooth, 4, 5000, 0).take(5).collect()),
        ("40 `smooth` 20x20, capped at 7 afterwards", capped(20, 40, 7).collect::<Result<_, _>>()?),
    ];
    let solvers = ["peel", "dp", "tiled", "sat", "auto"].map(named);
    let mut table = Table::new(
        ["median / worst".into()]
            .into_iter()
            .chain(solvers.iter().map(|solver| format!("`{}`", solver.name()))),
    );
    for (name, puzzles) in cases {
        let races: Vec<_> = puzzles
            .iter()
            .map(|puzzle| checked_race(puzzle, &solvers, Duration::from_secs(5)))
            .collect();
        let cells = (0..solvers.len()).map(|i| {
            let standing: Standing = races.iter().map(|race| &race[i]).collect();
            let mut both = vec![standing.show(standing.median()), standing.show(standing.worst())];
            both.dedup();
            both.join(" / ")
        });
        table.push([name.to_owned()].into_iter().chain(cells));
    }
    Ok(table.markdown())
}
