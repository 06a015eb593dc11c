//! `hunt`: the hardest puzzle that a hill-climb finds for a strategy.

use anyhow::{Context, Result, ensure};
use solver_suite::{GiveUp, Hunt, MAX_ARMY, Outcome, Report, grouped};

use crate::args;
use crate::input::Input;
use crate::output::finish_with;
use crate::progress::Tally;
use crate::status::{Status, tell};
use crate::strategies::Strategies;

pub(crate) fn run(args: &args::Hunt, strategies: &Strategies) -> Result<Status> {
    let hunt = match &args.from {
        Some(path) => {
            let start = Input::of_puzzles(path, &args.cap)?.puzzle("--from takes one puzzle")?;
            Hunt::from_puzzle(start, args.seed)
        }
        None => {
            let size = args.size.context("hunt needs --size or --from")?;
            Hunt::new(size, args.seed).with_max_army(args.cap.max_army)?
        }
    };
    let hunt = hunt.with_steps(args.steps).with_nodes(args.nodes);
    let solver = strategies.named(&args.strategy);
    let rival = args.against.as_deref().map(|name| strategies.named(name));

    let tally = Tally::new(Some(args.steps), "puzzles", "");
    let found = hunt.run_telling(solver, rival, || tally.add_one());
    drop(tally);

    let cap = found.puzzle.max_army();
    let under_cap =
        if cap < MAX_ARMY { format!(", under --max-army {cap}") } else { String::new() };
    if let Some(fault) = &found.fault {
        tell(format_args!("on this puzzle{under_cap}, {fault}"));
        return finish_with(found.puzzle, Status::Wrong);
    }
    let mut reports = vec![(solver, &found.report)];
    reports.extend(rival.zip(found.rival.as_ref()));
    for (solver, report) in reports {
        let is_taken = report.outcome != Outcome::Unknown(GiveUp::TooLarge);
        ensure!(is_taken, "{} at {}: {}", solver.name(), found.puzzle.shape(), GiveUp::TooLarge);
        tell(format_args!("{} {}{under_cap}", solver.name(), in_words(report)));
    }
    finish_with(found.puzzle, Status::Done)
}

fn in_words(report: &Report) -> String {
    let end = match report.outcome {
        Outcome::Solved(_) => "solves it",
        Outcome::NoSolution => "finds no solution",
        Outcome::Unknown(_) => "has not finished",
    };
    let plural = if report.nodes == 1 { "" } else { "s" };
    format!("{end} after {} node{plural}", grouped(report.nodes))
}
