//! Each strategy's worst input in the judge's input space.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use shtirlits_puzzles::{all_puzzles, plausible_puzzles};
use solver_suite::{Budget, Puzzle, Solver, Table, grouped, hardest_judge_inputs, strategies};

use crate::cases::spelt;
use crate::races::{in_turns, named, nodes, on_threads, share};

/// These are too slow for every input.
const SAMPLED: [&str; 3] = ["naive", "row-lag", "sat"];

pub(crate) fn sweep() -> Result<String> {
    let all: Vec<Puzzle> = (1..=3).flat_map(all_puzzles).collect();
    let plausible: Vec<Puzzle> = plausible_puzzles(3).collect();
    let known = hardest_judge_inputs();
    let sample = |every: usize| {
        let some = plausible.iter().skip(every / 2).step_by(every);
        some.chain(&known).cloned().collect::<Vec<_>>()
    };
    let names = Vec::from_iter(strategies().iter().map(|solver| solver.name()));
    let quick = Vec::from_iter(names.iter().copied().filter(|name| !SAMPLED.contains(name)));
    // Each pass goes through all the puzzles, so that the branch predictor cannot learn any one of
    // them. The answers are not checked here, as the tests check them all.
    let passes = in_turns(&quick, |name| {
        let solver = named(name);
        plausible.iter().for_each(|puzzle| drop(black_box(solver.solve(puzzle))));
    });

    let mut table =
        Table::new(["strategy", "inputs", "worst input", "nodes", "mean time", "peak heap"]);
    for name in names {
        let inputs = match name {
            "naive" => &known[..1],
            "row-lag" => &sample(101)[..],
            "sat" => &sample(11)[..],
            _ => &all[..],
        };
        let most =
            on_threads(1, || most_taken(&*named(name), inputs)).context("there is no input")?;
        let pass = quick.iter().position(|own| *own == name).map(|place| passes[place]);
        let is_as_hard = |puzzle: &&Puzzle| on_threads(1, || nodes(name, puzzle)) == most.nodes;
        let worst = if pass.is_some() { known.iter().find(is_as_hard) } else { Some(most.input) };
        ensure!(worst.is_some(), "add {} to hardest_judge_inputs for {name}", spelt(most.input));
        table.push([
            format!("`{name}`"),
            if pass.is_some() { "all".into() } else { grouped(inputs.len() as u64) },
            format!("`{}`", spelt(worst.unwrap_or(most.input))),
            grouped(most.nodes),
            pass.map_or("-".into(), |pass| share(pass, plausible.len()).to_string()),
            if name == "sat" { "not counted".into() } else { format!("{} B", grouped(most.heap)) },
        ]);
    }
    Ok(table.markdown())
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
    let taken = |input| {
        let mut nodes = 0;
        let solve = || nodes = solver.solve_within(input, &Budget::default()).nodes;
        let heap = allocation_counter::measure(solve).bytes_max;
        Most { nodes, input, heap }
    };
    inputs.iter().map(taken).reduce(|so_far, next| {
        let heap = so_far.heap.max(next.heap);
        Most { heap, ..if next.nodes > so_far.nodes { next } else { so_far } }
    })
}
