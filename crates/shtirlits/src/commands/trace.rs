//! `trace`: where each strategy's work went, and its first steps.

use std::slice;

use anyhow::Result;
use solver_suite::{Budget, Trace};

use crate::args::{self, TraceFormat};
use crate::input::Input;
use crate::output::Output;
use crate::progress::watch;
use crate::status::Status;
use crate::strategies::Strategies;

/// With so many nodes, plain backtracking finishes every judge input, and brute force is cut off within
/// seconds. A large grid gets more, so that a photograph is finished.
const DEFAULT_NODES: u64 = 50_000_000;
const DEFAULT_NODES_PER_CELL: u64 = 100;

const DEFAULT_STEPS: u32 = 5;
const DEFAULT_STEPS_ON_PAGE: u32 = 500;

pub(crate) fn run(args: &args::Trace, strategies: &Strategies) -> Result<Status> {
    let mut output =
        Output::for_report(args.to.output.as_deref(), slice::from_ref(&args.source.file))?;
    let mut input = Input::of_puzzles(&args.source.file, &args.source.cap)?;
    let puzzle = input.puzzle("trace takes one puzzle")?;

    let default_nodes = DEFAULT_NODES.max(DEFAULT_NODES_PER_CELL * puzzle.shape().cells() as u64);
    let budget = match args.time_limit {
        Some(time) => Budget::default().with_time(time),
        None => Budget::default().with_nodes(default_nodes),
    };
    let format = args.to.format();
    let default_steps =
        if format == TraceFormat::Html { DEFAULT_STEPS_ON_PAGE } else { DEFAULT_STEPS };
    let steps = args.steps.unwrap_or(default_steps) as usize;

    let mut trace = Trace::new(input.name, puzzle.clone());
    for name in &args.strategies {
        watch(&puzzle, &budget, |budget| trace.watch(strategies.named(name), budget, steps));
    }
    output.write(|out| match format {
        TraceFormat::Text => trace.write_text(out),
        TraceFormat::Json => trace.write_json(out),
        TraceFormat::Html => trace.write_html(out),
    })?;
    output.finish()?;
    Ok(Status::Done)
}
