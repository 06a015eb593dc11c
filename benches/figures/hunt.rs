//! What the hunt finds.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use shtirlits_benches::timing::{named, time, trial};
use shtirlits_puzzles::spelt;
use shtirlits_tables::{Seconds, Table, grouped};
use solver_suite::{Hardest, Hunt, Outcome, Shape};

const SEEDS: u64 = 3;

/// The table of stalls times what the hunts against `auto` find at these sides.
const STALL_SIDES: [usize; 2] = [8, 12];

/// What a few hunts with the default settings find. They are timed by no one, so they run together.
pub(crate) fn finds(name: &str, side: usize) -> Result<Vec<Hardest>> {
    let shape = Shape::new(side, side)?;
    let hunt = |seed| Hunt::new(shape, seed).run(&*named(name));
    thread::scope(|scope| {
        let hunts: Vec<_> = (0..SEEDS).map(|seed| scope.spawn(move || hunt(seed))).collect();
        hunts.into_iter().map(|hunt| hunt.join().ok().context("a hunt has panicked")).collect()
    })
}

pub(crate) fn table() -> Result<String> {
    let mut table = Table::new(["strategy", "size", "nodes", "time", "verdict", "`sat`", "puzzle"]);
    for (name, side) in
        [("pruned", 4), ("peel", 5), ("peel", 6), ("auto", 5), ("auto", 8), ("auto", 12)]
    {
        let hardest = finds(name, side)?.into_iter().max_by_key(|find| find.report.nodes);
        let Hardest { puzzle, report, .. } = hardest.context("there is no seed")?;
        let is_timed_above = name == "auto" && STALL_SIDES.contains(&side);
        let (more, own) = match report.outcome {
            _ if is_timed_above => ("", "above".into()),
            Outcome::Unknown(_) => ("over ", "not finished".into()),
            _ => ("", Seconds(time(name, &puzzle)).to_string()),
        };
        let sat = trial("sat", &puzzle, Duration::MAX);
        table.push([
            format!("`{name}`"),
            puzzle.shape().to_string(),
            format!("{more}{}", grouped(report.nodes)),
            own,
            sat.verdict.name().into(),
            if is_timed_above { "above".into() } else { Seconds(sat.time).to_string() },
            format!("`{}`", spelt(&puzzle)),
        ]);
    }
    Ok(table.markdown())
}
