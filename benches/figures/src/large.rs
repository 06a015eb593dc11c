//! Grids past the judge's size.

use std::time::Duration;

use anyhow::{Context, Result};
use shtirlits_benches::photos::PHOTOS;
use solver_suite::{
    Budget, Dp, Explanation, Family, Outcome, Puzzle, Solver, Table, Tiled, Timing, explain,
    timed_ratio,
};

use crate::cases::{EVEN_FAMILIES, generator};
use crate::races::{geometric_mean, in_turns, on_threads, scores, timings};

pub(crate) fn against_sat() -> Result<String> {
    let mut table = Table::new(["100x100", "`sat`", "`tiled`", "ratio"]);
    let mut row = |name: &str, puzzles: &[Puzzle]| {
        let both = |puzzle| timings(["sat", "tiled"], puzzle);
        let times: Vec<[Timing; 2]> = on_threads(1, || puzzles.iter().map(both).collect());
        let mean =
            |side: usize| geometric_mean(times.iter().map(|both| both[side])).context("no puzzle");
        let sat = mean(0)?;
        let tiled = mean(1)?;
        table.push([name.into(), sat.to_string(), tiled.to_string(), timed_ratio(sat, tiled)]);
        anyhow::Ok(())
    };
    for &family in EVEN_FAMILIES {
        row(
            &format!("`{family}`"),
            &[0, 1, 2].map(|seed| generator(family, 100, 100, seed).puzzle()),
        )?;
    }
    row("the photographs' centres", &PHOTOS.map(|photo| photo.centre(100)))?;
    Ok(table.markdown())
}

pub(crate) fn scaling() -> Result<String> {
    // Each side has ten times the cells of the one before.
    let to_a_million = [100, 316, 1000];
    let to_the_limit = [410, 1295, 4096];
    let mut table = Table::new(["family", "sides", "growth in time"]);
    for (family, sides) in [
        (Family::Uniform, to_the_limit),
        (Family::Terraces, to_the_limit),
        (Family::Ties, to_a_million),
        (Family::Smooth, to_a_million),
    ] {
        let puzzles = sides.map(|side| generator(family, side, side, 0).puzzle());
        let times =
            in_turns(&puzzles, |puzzle| assert!(Tiled::default().solve(puzzle).armies().is_some()));
        table.push([
            format!("`{family}`"),
            sides.map(|side| side.to_string()).join(", "),
            [timed_ratio(times[1], times[0]), timed_ratio(times[2], times[1])].join(", "),
        ]);
    }
    Ok(table.markdown())
}

pub(crate) fn contradiction() -> Result<String> {
    let puzzle = generator(Family::Uniform, 1000, 1000, 0).puzzle();
    let mut table = Table::new(["planted at row, column", "`tiled`", "`explain`"]);
    for (row, column) in [(0, 0), (499, 499), (998, 998)] {
        let spoilt = with_contradiction(&puzzle, row, column)?;
        let works: [&dyn Fn() -> bool; 3] = [
            &|| Tiled::default().solve(&puzzle).armies().is_some(),
            &|| Tiled::default().solve(&spoilt) == Outcome::NoSolution,
            &|| matches!(explain(&spoilt, &Budget::default()), Explanation::NoSolution(core) if core.is_minimal()),
        ];
        let times = in_turns(&works, |is_right| assert!(is_right()));
        table.push([
            format!("{}, {}", row + 1, column + 1),
            timed_ratio(times[1], times[0]),
            timed_ratio(times[2], times[0]),
        ]);
    }
    Ok(table.markdown())
}

/// Plants three equal zeros round a cell that needs just one of them to be larger. Its other neighbours
/// are smaller than all round them, so cannot help. The first zero is at this row and column.
fn with_contradiction(puzzle: &Puzzle, row: usize, column: usize) -> Result<Puzzle> {
    let shape = puzzle.shape();
    let mut clues = puzzle.clues().to_vec();
    let first = row * shape.columns() + column;
    let below_first = first + shape.columns();
    let needy = below_first + 1;
    for other in shape.neighbours(needy) {
        clues[other] = shape.neighbours(other).count() as u8;
    }
    for zero in [first, first + 1, below_first] {
        clues[zero] = 0;
    }
    clues[needy] = 1;
    Ok(Puzzle::new(shape.rows(), shape.columns(), clues)?)
}

/// Each shape at two lengths, which show how the time grows.
pub(crate) fn counting() -> Result<String> {
    let mut table = Table::new(["cap", "shapes", "times"]);
    for (cap, width, length) in [(9, 3, 1000), (9, 4, 100), (9, 5, 20), (3, 8, 125), (1, 16, 62)] {
        let strip = |length| generator(Family::Uniform, width, length, 0).with_max_army(cap);
        let puzzles = [strip(length)?.puzzle(), strip(10 * length)?.puzzle()];
        let count =
            |puzzle: &Puzzle| Dp::default().count(puzzle, &Budget::default()).expect("it fits");
        let times: Vec<_> = in_turns(&puzzles, count).iter().map(Timing::to_string).collect();
        let shapes = puzzles.map(|puzzle| puzzle.shape().to_string());
        table.push([cap.to_string(), shapes.join(", "), times.join(", ")]);
    }
    Ok(table.markdown())
}

/// Where a strategy that usually wins does not: medians beside worst cases.
pub(crate) fn tails() -> Result<String> {
    let cases: [(&str, Vec<Puzzle>); 4] = [
        ("100 `near-miss` 5x5", generator(Family::NearMiss, 5, 5, 0).take(100).collect()),
        ("100 `near-miss` 8x8", generator(Family::NearMiss, 8, 8, 0).take(100).collect()),
        ("3 `uniform` 4x5000", generator(Family::Uniform, 4, 5000, 0).take(3).collect()),
        ("3 `smooth` 4x5000", generator(Family::Smooth, 4, 5000, 0).take(3).collect()),
    ];
    let names = ["peel", "dp", "tiled", "sat", "auto"];
    let header = names.map(|name| format!("`{name}`"));
    let mut table = Table::new(["median / worst".into()].into_iter().chain(header));
    for (name, puzzles) in cases {
        let scoreboard = scores(&names, &puzzles, Duration::from_secs(3));
        let cells = names.map(|name| {
            let standing = scoreboard.standing(name);
            let mut both = vec![standing.median().to_string(), standing.worst().to_string()];
            both.dedup();
            both.join(" / ")
        });
        table.push([name.to_owned()].into_iter().chain(cells));
    }
    Ok(table.markdown())
}
