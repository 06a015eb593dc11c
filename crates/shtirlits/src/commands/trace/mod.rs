//! `trace`: where each strategy's work went, and its first steps.

mod record;
mod text;
mod words;

use anyhow::{Result, ensure};
use solver_core::{Budget, Puzzle};

use crate::args::{Trace, TraceFormat};
use crate::input::Input;
use crate::output::Output;
use crate::progress::watch;
use crate::status::Status;
use record::Run;

/// A larger grid would not fit on a screen, and `peel` would not take it.
const MOST_CELLS: usize = 64;

/// With this, `row-lag` finishes every judge input, and `naive` is cut off within a second or two.
const DEFAULT_NODES: u64 = 50_000_000;

pub(crate) fn run(args: &Trace) -> Result<Status> {
    let output =
        Output::for_report(args.to.output.as_deref(), std::slice::from_ref(&args.source.file))?;
    let mut input = Input::of_puzzles(&args.source.file, &args.source.cap)?;
    let puzzle = input.puzzle("trace takes one puzzle")?;
    let (name, shape) = (input.name, puzzle.shape());
    ensure!(
        shape.cells() <= MOST_CELLS,
        "{name}: a {shape} grid is too large to draw; trace takes up to {MOST_CELLS} cells, such as 8x8, \
         and `shtirlits solve --stats` gives the nodes of any grid"
    );

    let budget = match args.time_limit {
        Some(time) => Budget::default().with_time(time),
        None => Budget::default().with_nodes(DEFAULT_NODES),
    };
    let steps = args.steps.unwrap_or(if args.to.format() == TraceFormat::Html { 500 } else { 5 });
    let runs = Vec::from_iter(args.strategies.iter().map(|&strategy| {
        watch(&puzzle, &budget, |budget| Run::of(strategy, &puzzle, budget, steps as usize))
    }));
    let text = match args.to.format() {
        TraceFormat::Text => text::report(&puzzle, &runs),
        TraceFormat::Json => serde_json::to_string(&runs)? + "\n",
        TraceFormat::Html => page(&name, &puzzle, &runs),
    };
    output.finish_with(text).map(|()| Status::Done)
}

fn page(name: &str, puzzle: &Puzzle, runs: &[Run]) -> String {
    let data = serde_json::json!({"name": name, "puzzle": puzzle, "runs": runs}).to_string();
    // With no `<` in it, nothing in the data can end the script.
    include_str!("page.html").replace("{ /* the data */ }", &data.replace('<', "\\u003c"))
}
