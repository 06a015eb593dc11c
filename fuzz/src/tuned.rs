//! Strategies whose thresholds come from the fuzzer's bytes, so that small puzzles run the rare paths.

use std::collections::BTreeSet;
use std::sync::Mutex;

use solver_suite::{Auto, Budget, Parallel, Puzzle, Report, Solver, Tiled};

/// Its name is the call that makes it, so that a finding's test can be pasted.
struct Tuned<S> {
    call: &'static str,
    solver: S,
}

impl<S: Solver> Solver for Tuned<S> {
    fn name(&self) -> &'static str {
        self.call
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        self.solver.solve_within(puzzle, budget)
    }
}

/// A name lives for good, so each is kept only once.
fn tuned(call: String, solver: impl Solver + 'static) -> Box<dyn Solver> {
    static CALLS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut calls = CALLS.lock().expect("nothing panics under the lock");
    let call = calls.get(&*call).copied().unwrap_or_else(|| call.leak());
    calls.insert(call);
    Box::new(Tuned { call, solver })
}

/// Tiles of 1 to 12 cells a side, which see 0 to 2 cells ahead, and the call that makes them.
fn tiles(knob: u8) -> (String, Tiled) {
    let (side, look_ahead) = (usize::from(1 + knob / 3 % 12), usize::from(knob % 3));
    (
        format!("Tiled::with_tiny_tiles({side}, {look_ahead})"),
        Tiled::with_tiny_tiles(side, look_ahead),
    )
}

/// `tiled` with tiles so small that a fuzzer's grids have many.
pub fn tiny_tiles(knob: u8) -> Box<dyn Solver> {
    let (call, tiled) = tiles(knob);
    tuned(call, tiled)
}

/// `parallel`, which splits after 0 to 63 nodes.
pub(crate) fn early_split(knob: u8) -> Box<dyn Solver> {
    let nodes = u64::from(knob % 64);
    tuned(format!("Parallel::with_short_try({nodes})"), Parallel::with_short_try(nodes))
}

/// `auto`, which switches to tiny tiles after 0 or 1 node for each cell.
pub(crate) fn early_switch(knob: u8) -> Box<dyn Solver> {
    let (nodes, (call, tiled)) = (u64::from(knob / 128), tiles(knob));
    tuned(format!("Auto::with_switch({nodes}, {call})"), Auto::with_switch(nodes, tiled))
}
