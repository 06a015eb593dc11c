//! `auto` on every family, over square and thin shapes and many seeds: the worst of each.
//!
//! A mean hides a stall on one seed, so this looks for them. Set `SEEDS` in the environment to try
//! another number of seeds.

use std::env;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use solver_suite::{Auto, Budget, Family, Outcome, Puzzle, Shape, Solver, Table, check, sample};

use crate::cases::generator;

/// The rows and columns. All have as many cells.
const SHAPES: [(usize, usize); 4] = [(8, 5000), (2500, 16), (40, 1000), (200, 200)];

/// It takes about five minutes.
const USUAL_SEEDS: u64 = 100;

/// Noise takes the median time of so many seeds.
const NOISE_SEEDS: u64 = 21;

/// A solve is cut off at so many times the time of noise.
const STALL: u32 = 2000;

/// The slowest puzzle of one family and shape.
#[derive(Default)]
struct Worst {
    seed: u64,
    time: Duration,
    /// How many seeds were cut off.
    stalls: usize,
}

pub(crate) fn table() -> Result<String> {
    let seeds = match env::var("SEEDS") {
        Ok(text) => text.parse().context("SEEDS must be a number")?,
        Err(_) => USUAL_SEEDS,
    };
    let mut header = vec![format!("family, {seeds} seeds")];
    header.extend(SHAPES.map(|(rows, columns)| format!("{rows}x{columns}")));
    let mut table = Table::new(header);
    for &family in Family::ALL {
        let mut row = vec![format!("`{}`", family.name())];
        for (rows, columns) in SHAPES {
            row.push(cell(family, Shape::new(rows, columns)?, seeds)?);
        }
        table.push(row);
    }
    Ok(table.markdown())
}

/// The worst time over that of noise, and its seed.
fn cell(family: Family, shape: Shape, seeds: u64) -> Result<String> {
    let noise = time_of_noise(shape);
    let Worst { seed, time, stalls } = worst(family, shape, seeds, STALL * noise)?;
    if stalls > 0 {
        return Ok(format!("{stalls} cut off (seed {seed})"));
    }
    Ok(format!("{:.1} (seed {seed})", time.div_duration_f64(noise)))
}

fn time_of_noise(shape: Shape) -> Duration {
    let mut times = Vec::new();
    for seed in 0..NOISE_SEEDS {
        let noise = puzzle(Family::Uniform, shape, seed);
        let (_, time) = sample(|| Auto::default().solve(&noise));
        times.push(time);
    }
    times.sort();
    times[times.len() / 2]
}

fn worst(family: Family, shape: Shape, seeds: u64, limit: Duration) -> Result<Worst> {
    let budget = Budget::default().with_time(limit);
    let mut worst = Worst::default();
    for seed in 0..seeds {
        let puzzle = puzzle(family, shape, seed);
        let (report, time) = sample(|| Auto::default().solve_within(&puzzle, &budget));
        match report.outcome {
            Outcome::Solved(armies) => check(&puzzle, &armies)?,
            Outcome::NoSolution => {
                ensure!(!family.has_planted_answer(), "{} {shape}, seed {seed}", family.name());
            }
            Outcome::Unknown(_) => worst.stalls += 1,
        }
        if time > worst.time {
            worst.seed = seed;
            worst.time = time;
        }
    }
    Ok(worst)
}

fn puzzle(family: Family, shape: Shape, seed: u64) -> Puzzle {
    generator(family, shape.rows(), shape.columns(), seed).puzzle()
}
