//! Who meets on one input of `differential`.
//!
//! `Fuzzer` finds the sizes that each strategy can finish, so all that is left to choose is how the
//! time is shared. `auto` is the witness against every `NO SOLUTION`, besides those of the line-up.

use shtirlits_puzzles::Dice;
use solver_suite::{Disagreement, Fuzzer, Solver, strategies};

use crate::counting::Counting;
use crate::explaining::Explaining;
use crate::tireless::Tireless;
use crate::tuned::{early_split, early_switch, tiny_explaining, tiny_tiles};

/// These have line-ups of their own. Any other strategy in the list joins the one for newcomers.
const KNOWN: [&str; 8] = ["naive", "row-lag", "pruned", "parallel", "peel", "dp", "tiled", "auto"];

/// Holds some strategies against each other. The first byte also sets their thresholds.
pub fn differential(bytes: &[u8]) -> Result<(), Disagreement> {
    let Some(&knob) = bytes.first() else { return Ok(()) };
    let solvers = lineup(&mut dice_of(bytes), knob);
    let solvers: Vec<&dyn Solver> = solvers.iter().map(Box::as_ref).collect();
    Fuzzer::default().run(&solvers, bytes)
}

/// A fuzzer keeps the inputs that reach new code, and nearly all code is `tiled`'s. If one byte chose
/// the line-up, the short strategies would soon get no turn. So all the bytes choose it.
fn dice_of(bytes: &[u8]) -> Dice {
    let mut seed: u64 = 0;
    for &byte in bytes {
        seed = seed.wrapping_mul(257).wrapping_add(byte.into());
    }
    Dice::new(seed)
}

/// A line-up gets more inputs the more code it has, and fewer the dearer its nodes are.
fn lineup(dice: &mut Dice, knob: u8) -> Vec<Box<dyn Solver>> {
    match dice.below(40) {
        0..6 => listed(&["naive", "row-lag", "pruned", "peel"]),
        6..11 => with(listed(&["parallel"]), early_split(knob)),
        11..14 => listed(&["peel", "dp"]),
        14..17 => vec![Box::new(Counting)],
        17..20 => listed(&["peel", "auto"]),
        20..21 => with(listed(&["peel"]), early_switch(knob)),
        21..24 => with(listed(&["peel"]), tiny_tiles(knob)),
        24..28 => listed(&["tiled"]),
        28..31 => vec![Box::new(Tireless)],
        31..38 => vec![Box::new(Explaining::default())],
        38..39 => vec![tiny_explaining(knob)],
        _ => strategies().into_iter().filter(|solver| !KNOWN.contains(&solver.name())).collect(),
    }
}

fn listed(names: &[&str]) -> Vec<Box<dyn Solver>> {
    strategies().into_iter().filter(|solver| names.contains(&solver.name())).collect()
}

fn with(mut solvers: Vec<Box<dyn Solver>>, another: Box<dyn Solver>) -> Vec<Box<dyn Solver>> {
    solvers.push(another);
    solvers
}
