//! What the hunt finds.

use std::thread;

use anyhow::{Context, Result};
use solver_suite::{Hardest, Hunt, Shape, Table, grouped};

use crate::cases::spelt;
use crate::races::{named, timings};

const SEEDS: u64 = 3;

/// What a few hunts with the default settings find. They are not timed, so they run side by side.
fn finds(name: &str, side: usize) -> Result<Vec<Hardest>> {
    let shape = Shape::new(side, side)?;
    let hunt = |seed| Hunt::new(shape, seed).run(&*named(name));
    thread::scope(|scope| {
        let hunts: Vec<_> = (0..SEEDS).map(|seed| scope.spawn(move || hunt(seed))).collect();
        hunts.into_iter().map(|hunt| hunt.join().ok().context("a hunt has panicked")).collect()
    })
}

pub(crate) fn table() -> Result<String> {
    let mut table = Table::new(["strategy", "size", "nodes", "time", "`sat`", "puzzle"]);
    for (name, side) in
        [("pruned", 4), ("peel", 5), ("peel", 6), ("auto", 5), ("auto", 8), ("auto", 12)]
    {
        let hardest = finds(name, side)?.into_iter().max_by_key(|find| find.report.nodes);
        let Hardest { puzzle, report, .. } = hardest.context("there is no seed")?;
        let [own, sat] = timings([name, "sat"], &puzzle);
        table.push([
            format!("`{name}`"),
            puzzle.shape().to_string(),
            grouped(report.nodes),
            own.to_string(),
            sat.to_string(),
            format!("`{}`", spelt(&puzzle)),
        ]);
    }
    Ok(table.markdown())
}
