//! What the hunt finds.

use std::time::Duration;

use anyhow::{Context, Result};
use shtirlits_benches::timing::{named, time, trial};
use shtirlits_puzzles::spelt;
use shtirlits_tables::{Seconds, Table, grouped};
use solver_suite::{Hardest, Hunt, Outcome, Shape};

const SEEDS: u64 = 3;

/// The hardest puzzle of a few hunts with the default settings.
pub(crate) fn hardest(name: &str, side: usize) -> Result<Hardest> {
    let shape = Shape::new(side, side)?;
    let finds = (0..SEEDS).map(|seed| Hunt::new(shape, seed).run(&*named(name)));
    finds.max_by_key(|hardest| hardest.report.nodes).context("there is no seed")
}

pub(crate) fn table() -> Result<String> {
    let mut table = Table::new(["strategy", "size", "nodes", "time", "verdict", "`sat`", "puzzle"]);
    for (name, side) in
        [("pruned", 4), ("peel", 5), ("peel", 6), ("auto", 5), ("auto", 8), ("auto", 12)]
    {
        let Hardest { puzzle, report, .. } = hardest(name, side)?;
        let (more, own) = match report.outcome {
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
            Seconds(sat.time).to_string(),
            format!("`{}`", spelt(&puzzle)),
        ]);
    }
    Ok(table.markdown())
}
