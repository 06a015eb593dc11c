//! Strategies whose thresholds come from the fuzzer's bytes, so that small puzzles run the rare paths.

use std::collections::BTreeSet;
use std::sync::Mutex;

use solver_suite::{Auto, Budget, Parallel, Puzzle, Report, Solver, Tiled};

use crate::explaining::Explaining;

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

impl<S> Tuned<S> {
    /// A name lives for good, so each is kept only once.
    fn new(call: String, solver: S) -> Self {
        static CALLS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut calls = CALLS.lock().expect("nothing panics under the lock");
        let call = match calls.get(call.as_str()) {
            Some(&known) => known,
            None => call.leak(),
        };
        calls.insert(call);
        Self { call, solver }
    }
}

/// Tiles of 1 to 12 cells a side, which see 0 to 2 cells ahead.
fn tiles(knob: u8) -> Tuned<Tiled> {
    let side = usize::from(1 + knob / 3 % 12);
    let look_ahead = usize::from(knob % 3);
    let call = format!("Tiled::with_tiny_tiles({side}, {look_ahead})");
    Tuned::new(call, Tiled::with_tiny_tiles(side, look_ahead))
}

/// `tiled` with tiles so small that a fuzzer's grids have many.
pub fn tiny_tiles(knob: u8) -> Box<dyn Solver> {
    Box::new(tiles(knob))
}

/// `explain` on such tiles.
pub(crate) fn tiny_explaining(knob: u8) -> Box<dyn Solver> {
    let tiles = tiles(knob);
    let call = format!("Explaining::with({})", tiles.call);
    Box::new(Tuned::new(call, Explaining::with(tiles.solver)))
}

/// `parallel`, which splits after 0 to 63 nodes.
pub(crate) fn early_split(knob: u8) -> Box<dyn Solver> {
    let nodes = u64::from(knob % 64);
    let call = format!("Parallel::with_short_try({nodes})");
    Box::new(Tuned::new(call, Parallel::with_short_try(nodes)))
}

/// `auto`, which switches to tiny tiles after 0 or 1 node for each cell.
pub(crate) fn early_switch(knob: u8) -> Box<dyn Solver> {
    let nodes = u64::from(knob / 128);
    let tiles = tiles(knob);
    let call = format!("Auto::with_switch({nodes}, {})", tiles.call);
    Box::new(Tuned::new(call, Auto::with_switch(nodes, tiles.solver)))
}
