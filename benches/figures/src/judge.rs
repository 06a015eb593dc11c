//! Each strategy's worst input in the judge's input space.

use std::collections::HashMap;
use std::hint::black_box;

use anyhow::{Context, Result};
use shtirlits_puzzles::{all_puzzles, plausible_puzzles};
use solver_suite::{
    Budget, Puzzle, Solver, Table, Timing, grouped, hardest_judge_inputs, strategies,
};

use crate::cases::spelt;
use crate::races::{in_turns, named, nodes, on_threads, share};

/// These are too slow for every input.
const SAMPLED: [&str; 3] = ["naive", "row-lag", "sat"];

pub(crate) fn sweep() -> Result<String> {
    let all: Vec<Puzzle> = (1..=3).flat_map(all_puzzles).collect();
    let plausible: Vec<Puzzle> = plausible_puzzles(3).collect();
    let names: Vec<&str> = strategies().iter().map(|solver| solver.name()).collect();
    let quick: Vec<&str> = names.iter().copied().filter(|name| !SAMPLED.contains(name)).collect();
    let mean_times = mean_times(&quick, &plausible);

    let mut table =
        Table::new(["strategy", "inputs", "worst input", "nodes", "mean time", "peak heap"]);
    for name in names {
        let sample = sample_for(name, &plausible);
        let inputs = sample.as_ref().unwrap_or(&all);
        let most =
            on_threads(1, || most_taken(&*named(name), inputs)).context("there is no input")?;
        let worst =
            if sample.is_some() { most.input.clone() } else { known_input_as_hard(name, &most)? };
        table.push([
            format!("`{name}`"),
            sample.as_ref().map_or("all".into(), |sample| grouped(sample.len() as u64)),
            format!("`{}`", spelt(&worst)),
            grouped(most.nodes),
            mean_times.get(name).map_or("-".into(), Timing::to_string),
            if name == "sat" { "not counted".into() } else { format!("{} B", grouped(most.heap)) },
        ]);
    }
    Ok(table.markdown())
}

/// Each pass goes through all the puzzles, so that the branch predictor cannot learn any one of them.
/// The answers are not checked here, as the tests check them all.
fn mean_times<'a>(names: &[&'a str], puzzles: &[Puzzle]) -> HashMap<&'a str, Timing> {
    let passes = in_turns(names, |name| {
        let solver = named(name);
        for puzzle in puzzles {
            black_box(solver.solve(puzzle));
        }
    });
    let means = passes.into_iter().map(|pass| share(pass, puzzles.len()));
    names.iter().copied().zip(means).collect()
}

/// `None` for a strategy that gets every input.
fn sample_for(name: &str, plausible: &[Puzzle]) -> Option<Vec<Puzzle>> {
    let known = hardest_judge_inputs();
    let every = match name {
        "naive" => return Some(known[..1].to_vec()),
        "row-lag" => 101,
        "sat" => 11,
        _ => return None,
    };
    let some = plausible.iter().skip(every / 2).step_by(every);
    Some(some.chain(&known).cloned().collect())
}

/// `cargo bench` races the known inputs, so one of them has to be this strategy's worst.
fn known_input_as_hard(name: &str, most: &Most) -> Result<Puzzle> {
    let is_as_hard = |puzzle: &Puzzle| on_threads(1, || nodes(name, puzzle)) == most.nodes;
    let known = hardest_judge_inputs().into_iter().find(is_as_hard);
    known.with_context(|| format!("add {} to hardest_judge_inputs for {name}", spelt(most.input)))
}

/// The most that a strategy takes on any of some inputs.
struct Most<'a> {
    nodes: u64,
    /// The input that takes those nodes.
    input: &'a Puzzle,
    heap: u64,
}

/// Allocations are counted for the calling thread alone.
fn most_taken<'a>(solver: &dyn Solver, inputs: &'a [Puzzle]) -> Option<Most<'a>> {
    let mut most = Most { nodes: 0, input: inputs.first()?, heap: 0 };
    for input in inputs {
        let mut nodes = 0;
        let solve = || nodes = solver.solve_within(input, &Budget::default()).nodes;
        most.heap = most.heap.max(allocation_counter::measure(solve).bytes_max);
        if nodes > most.nodes {
            most.nodes = nodes;
            most.input = input;
        }
    }
    Some(most)
}
