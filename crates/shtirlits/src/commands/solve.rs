//! `solve` and `count`: one reply for each puzzle read.

use std::cell::RefCell;
use std::io::Write;
use std::iter::once;
use std::slice;
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::ThreadPoolBuilder;
use solver_core::Counters;
use solver_suite::{Auto, Dp, GiveUp, Outcome, Puzzle, Seconds, Solver, grouped};

use crate::args::{Puzzles, Solve, SolveFormat};
use crate::input::Input;
use crate::json::JsonReply;
use crate::output::Output;
use crate::progress::watch;
use crate::status::{Status, tell};
use crate::strategies::Strategies;

const ONE_PICTURE: &str = "a picture shows one puzzle";

pub(crate) fn solve(args: &Solve, strategies: &Strategies) -> Result<Status> {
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

    let is_auto = solver.name() == Auto::default().name();
    let gap = if args.puzzles.batch { "\n" } else { "" };
    reply_to_each(&args.puzzles, output, |puzzle, output| {
        // Earlier answers must not wait behind a long search, so they are written out first. Before a
        // search that is sure to be short, that write would be wasted.
        if !(is_auto && Auto::is_prompt_on(puzzle.shape())) {
            output.flush()?;
        }
        let outcome = solve_one(args, solver, puzzle);
        match format {
            SolveFormat::Json => output.print_json(JsonReply::from(&outcome))?,
            _ => output.print(format_args!("{outcome}{gap}"))?,
        }
        Ok(if let Outcome::Unknown(why) = outcome { Some(why.to_string()) } else { None })
    })
}

fn solve_one(args: &Solve, solver: &dyn Solver, puzzle: &Puzzle) -> Outcome {
    let mut budget = args.puzzles.limit.budget();
    let counters = args.stats.then(|| budget.counters());
    let start = Instant::now();
    let report = watch(puzzle, &budget, |budget| solver.solve_within(puzzle, budget));
    if let Some(counters) = &counters {
        let (name, time) = (solver.name(), Seconds(start.elapsed()));
        tell(format_args!("{name}: {} grid, {time}, {} nodes", puzzle.shape(), report.nodes));
        tell_counters(counters);
    }
    report.outcome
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
    let (status, why) = match solve_one(args, solver, &puzzle) {
        Outcome::Solved(armies) => {
            let png = shtirlits_pictures::png(&armies, puzzle.max_army())?;
            output.write(|out| out.write_all(&png))?;
            return output.finish().map(|()| Status::Done);
        }
        Outcome::NoSolution => (Status::Wrong, "no solution".into()),
        Outcome::Unknown(why) => (Status::GaveUp, format!("gave up ({why})")),
    };
    tell(format_args!("{}: {why}, so no picture is written", input.name));
    Ok(status)
}

pub(crate) fn count(args: &Puzzles) -> Result<Status> {
    let budget = args.limit.budget();
    reply_to_each(args, Output::stdout(), |puzzle, output| {
        output.flush()?;
        let why = match watch(puzzle, &budget, |budget| Dp::default().count(puzzle, budget)) {
            Ok(count) => return output.print(format_args!("{count}\n")).map(|()| None),
            Err(why) => why,
        };
        output.print(Outcome::Unknown(why))?;
        Ok(Some(if why == GiveUp::TooLarge { counting_limit(puzzle) } else { why.to_string() }))
    })
}

/// The limit of `count` that this puzzle is past.
fn counting_limit(puzzle: &Puzzle) -> String {
    let (side, cap) = (puzzle.shape().rows().min(puzzle.shape().columns()), puzzle.max_army());
    let limit = match Dp::most_cells(side, cap) {
        0 => {
            let widest = (1..side).take_while(|&side| Dp::most_cells(side, cap) > 0).count();
            format!("a shorter side of at most {widest}")
        }
        most => format!("at most {} cells where the shorter side is {side}", grouped(most as u64)),
    };
    let takes_it = |&lower: &u8| Dp::most_cells(side, lower) >= puzzle.shape().cells();
    let lower = (1..cap).rev().find(takes_it);
    let way_out = lower.map_or(String::new(), |lower| format!("; --max-army {lower} would fit"));
    format!("the grid is too large: under a cap of {cap}, count takes {limit}{way_out}")
}

/// `reply` prints its result, and returns the reason if it gave up.
fn reply_to_each(
    args: &Puzzles,
    output: Output,
    mut reply: impl FnMut(&Puzzle, &mut Output) -> Result<Option<String>>,
) -> Result<Status> {
    let output = RefCell::new(output);
    // Whoever sends one puzzle at a time needs its reply before sending the next. What fails to be
    // written here stays in the buffer, so the next flush meets the error again.
    let flush = || drop(output.borrow_mut().flush());
    let input = Input::of_puzzles(&args.source.file, &args.source.cap)?.before_each_read(flush);
    let name = input.name.clone();
    let only = |mut input: Input| input.puzzle("to read several puzzles, use --batch");
    let puzzles: Box<dyn Iterator<Item = Result<Puzzle>>> =
        if args.batch { Box::new(input.batch()) } else { Box::new(once(only(input))) };

    let (mut status, mut has_answer) = (Status::Done, false);
    for (number, puzzle) in (1u64..).zip(puzzles) {
        let (puzzle, mut output) = (puzzle?, output.borrow_mut());
        if let Some(why) = reply(&puzzle, &mut output)? {
            tell(format_args!("{name}: gave up on puzzle {number} ({}): {why}", puzzle.shape()));
            status = Status::GaveUp;
        } else {
            has_answer = true;
        }
    }
    // A file that holds an earlier answer is worth more than one that only says UNKNOWN.
    let mut output = output.into_inner();
    if has_answer { output.finish() } else { output.flush() }.map(|()| status)
}
