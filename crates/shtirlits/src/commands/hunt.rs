//! `hunt`: the hardest puzzle that a hill-climb finds for a strategy.

use anyhow::{Context, Result, bail};
use solver_suite::{GiveUp, Hardest, Hunt, Outcome, grouped, strategy};

use crate::args;
use crate::output::finish_with;
use crate::status::{Status, tell};

pub(crate) fn run(args: &args::Hunt) -> Result<Status> {
    let solver = strategy(&args.strategy).context("no such strategy")?;
    let hunt = Hunt::new(args.size, args.seed).with_steps(args.steps).with_nodes(args.nodes);
    let Hardest { puzzle, report, .. } = hunt.with_max_army(args.cap.max_army)?.run(&*solver);
    let end = match report.outcome {
        Outcome::Solved(_) => "solves it",
        Outcome::NoSolution => "finds no solution",
        Outcome::Unknown(why @ GiveUp::TooLarge) => {
            bail!("{} at {}: {why}", args.strategy, args.size)
        }
        Outcome::Unknown(_) => "has not finished",
    };
    tell(format_args!("{} {end} after {} nodes", args.strategy, grouped(report.nodes)));
    finish_with(puzzle, Status::Done)
}
