//! `solve`: an answer for each puzzle read.

use std::io::Write;
use std::slice;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rayon::ThreadPoolBuilder;
use solver_core::Counters;
use solver_suite::{Auto, Outcome, Puzzle, Seconds, Solver, check};

use super::replies::{Replied, reply_to_each};
use crate::args::{Solve, SolveFormat};
use crate::input::Input;
use crate::json::JsonReply;
use crate::output::Output;
use crate::progress::watch;
use crate::status::{Status, tell};
use crate::strategies::Strategies;

const ONE_PICTURE: &str = "a picture shows one puzzle";

pub(crate) fn run(args: &Solve, strategies: &Strategies) -> Result<Status> {
    let solver = strategies.named(&args.strategy);
    let Some(threads) = args.threads else { return solve_here(args, solver) };
    if let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads.into()).build() {
        return pool.install(|| solve_here(args, solver));
    }
    tell(format_args!("note: the system does not start {threads} threads, so it uses fewer"));
    solve_here(args, solver)
}

fn solve_here(args: &Solve, solver: &dyn Solver) -> Result<Status> {
    let output = Output::to(args.to.output.as_deref(), slice::from_ref(&args.puzzles.source.file))?;

    let format = args.to.format();
    if format == SolveFormat::Png {
        ensure!(!args.puzzles.batch, "{ONE_PICTURE}, so --format png does not go with --batch");
        return solve_to_picture(args, solver, output);
    }

    let gap = if args.puzzles.batch { "\n" } else { "" };
    reply_to_each(&args.puzzles, output, |puzzle, output| {
        // Earlier answers must not wait behind a long search, so they are written out first. Before a
        // search that is sure to be short, that write would be wasted.
        if !(is_auto(solver) && Auto::is_prompt_on(puzzle.shape())) {
            output.flush()?;
        }
        let outcome = solve_one(args, solver, puzzle)?;
        match format {
            SolveFormat::Json => output.print_json(JsonReply::from(&outcome))?,
            _ => output.print(format_args!("{outcome}{gap}"))?,
        }
        Ok(match outcome {
            Outcome::Unknown(why) => Replied::GaveUp(why.to_string()),
            _ => Replied::Answer,
        })
    })
}

fn solve_one(args: &Solve, solver: &dyn Solver, puzzle: &Puzzle) -> Result<Outcome> {
    let mut budget = args.puzzles.limit.budget();
    let counters = args.stats.then(|| budget.counters());
    let start = Instant::now();
    let report = watch(puzzle, &budget, |budget| solver.solve_within(puzzle, budget));
    if let Some(counters) = &counters {
        let time = Seconds(start.elapsed());
        let name = solver.name();
        tell(format_args!("{name}: {} grid, {time}, {} nodes", puzzle.shape(), report.nodes));
        tell_counters(counters);
    }
    // The tests vouch for `auto`, but any other strategy may be someone's first draft.
    if !is_auto(solver)
        && let Some(armies) = report.outcome.armies()
    {
        check(puzzle, armies)
            .with_context(|| format!("{} is wrong: its armies do not fit", solver.name()))?;
    }
    Ok(report.outcome)
}

fn is_auto(solver: &dyn Solver) -> bool {
    solver.name() == Auto::default().name()
}

/// It prints nothing for a strategy that keeps no counters.
fn tell_counters(counters: &Counters) {
    let counted: Vec<String> =
        counters.named().iter().map(|(name, value)| format!("{name} {value}")).collect();
    if !counted.is_empty() {
        tell(format_args!("  {}", counted.join(", ")));
    }
}

/// With no armies there is no picture, and an output file stays as it was.
fn solve_to_picture(args: &Solve, solver: &dyn Solver, mut output: Output) -> Result<Status> {
    ensure!(!output.is_terminal, "a picture is not written to a terminal; add -o FILE.png");
    let mut input = Input::of_puzzles(&args.puzzles.source.file, &args.puzzles.source.cap)?;
    let puzzle = input.puzzle(ONE_PICTURE)?;
    let (status, why) = match solve_one(args, solver, &puzzle)? {
        Outcome::Solved(armies) => {
            let png = shtirlits_pictures::png(&armies, puzzle.max_army())?;
            output.write(|out| out.write_all(&png))?;
            output.finish()?;
            return Ok(Status::Done);
        }
        Outcome::NoSolution => (Status::Wrong, "no solution".into()),
        Outcome::Unknown(why) => (Status::GaveUp, format!("gave up ({why})")),
    };
    tell(format_args!("{}: {why}, so no picture is written", input.name));
    Ok(status)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use solver_suite::{Budget, Report};

    use super::*;
    use crate::args::{Cli, Command};

    struct Zeros;

    impl Solver for Zeros {
        fn name(&self) -> &'static str {
            "zeros"
        }

        fn solve_within(&self, puzzle: &Puzzle, _: &Budget) -> Report {
            Report::new(Outcome::Solved(puzzle.answer(vec![0; puzzle.shape().cells()])), 1)
        }
    }

    #[test]
    fn armies_that_do_not_fit_are_an_error_and_no_answer() {
        let Command::Solve(args) = Cli::parse_from(["it", "solve", "--strategy=zeros"]).command
        else {
            panic!()
        };
        assert!(solve_one(&args, &Zeros, &"00/00".parse().unwrap()).is_ok());
        let error = solve_one(&args, &Zeros, &"01/10".parse().unwrap()).unwrap_err();
        assert!(error.to_string().starts_with("zeros is wrong"));
    }
}
