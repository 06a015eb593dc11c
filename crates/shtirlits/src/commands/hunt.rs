//! `hunt`: the hardest puzzle that a hill-climb finds for a strategy.

use anyhow::{Context, Result, bail};
use solver_suite::{GiveUp, Hardest, Hunt, Outcome, grouped, strategy};

use crate::args;
use crate::output::finish_with;
use crate::status::{Status, tell};

pub(crate) fn run(args: &args::Hunt) -> Result<Status> {
    let (name, size) = (&args.strategy, args.size);
    let solver = strategy(name).context("no such strategy")?;
    let hunt = Hunt::new(size, args.seed).with_steps(args.steps).with_nodes(args.nodes);
    let Hardest { puzzle, report, .. } = hunt.with_max_army(args.cap.max_army)?.run(&*solver);
    let end = match report.outcome {
        Outcome::Solved(_) => "solves it",
        Outcome::NoSolution => "finds no solution",
        Outcome::Unknown(why @ GiveUp::TooLarge) => bail!("{name} at {size}: {why}"),
        Outcome::Unknown(_) => "has not finished",
    };
    tell(format_args!("{name} {end} after {} nodes", grouped(report.nodes)));
    finish_with(puzzle, Status::Done)
}
