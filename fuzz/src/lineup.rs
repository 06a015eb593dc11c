//! Who meets on one input of `differential`, and on how large a grid.
//!
//! A strategy that only runs out of nodes takes time and shows nothing. So each input is for a few
//! strategies, on grids that they finish. `auto` is the witness against every `NO SOLUTION` besides.

use solver_suite::{Disagreement, Fuzzer, Solver, strategies};

use crate::counting::Counting;
use crate::tireless::Tireless;
use crate::tuned::{early_split, early_switch, tiny_tiles};

/// These have line-ups of their own. Any other strategy in the list joins the one for newcomers.
const KNOWN: [&str; 8] = ["naive", "row-lag", "pruned", "parallel", "peel", "dp", "tiled", "auto"];

/// Some strategies, and the puzzles that they get.
pub struct Lineup {
    solvers: Vec<Box<dyn Solver>>,
    fuzzer: Fuzzer,
}

impl Lineup {
    /// `choice` picks the strategies, and `knob` their thresholds.
    pub fn new(choice: u8, knob: u8) -> Self {
        let listed = |names: &[&str], tuned: Option<Box<dyn Solver>>| {
            let named = strategies().into_iter().filter(|solver| names.contains(&solver.name()));
            named.chain(tuned).collect()
        };
        let newcomers =
            || Vec::from_iter(strategies().into_iter().filter(|own| !KNOWN.contains(&own.name())));
        // The dear line-ups get few of the choices.
        let (solvers, longest_side, nodes) = match choice {
            0..16 => (listed(&["naive", "row-lag", "peel"], None), 2, 500),
            16..24 => (listed(&["row-lag", "pruned", "peel"], None), 3, 1000),
            24..64 => (listed(&["pruned"], Some(early_split(knob))), 3, 1500),
            64..68 => (listed(&["parallel", "dp"], Some(Box::new(Counting))), 3, 2000),
            68..100 => (listed(&["peel", "auto"], None), 8, 1000),
            100..120 => (listed(&["peel"], Some(early_switch(knob))), 5, 2000),
            120..128 if !newcomers().is_empty() => (newcomers(), 6, 2000),
            120..200 => (listed(&["peel"], Some(tiny_tiles(knob))), 6, 3000),
            200..240 => (vec![tiny_tiles(knob)], 10, 5000),
            240..252 => (vec![Box::new(Tireless) as _], 10, 5000),
            252.. => (vec![tiny_tiles(knob)], 20, 10_000),
        };
        Self {
            solvers,
            fuzzer: Fuzzer::default().with_longest_side(longest_side).with_nodes(nodes),
        }
    }

    /// Holds the strategies against each other on the puzzle that `bytes` stand for.
    pub fn run(&self, bytes: &[u8]) -> Result<(), Disagreement> {
        self.fuzzer.run(&Vec::from_iter(self.solvers.iter().map(Box::as_ref)), bytes)
    }
}
