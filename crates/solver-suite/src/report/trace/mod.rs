//! Where each strategy's work on one puzzle went, and its first steps.
//!
//! | module | job |
//! | --- | --- |
//! | `recorder` | takes the events of a search, and keeps their sums |
//! | `steps`, `words` | the first nodes, as moves and as sentences |
//! | `tries` | the sums for the cells, also in blocks for a large grid |
//! | `text`, `json`, `page` | the three forms in which a trace is written |

mod json;
mod page;
mod recorder;
mod steps;
mod text;
mod tries;
mod words;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use solver_core::{Budget, Outcome, Puzzle, Solver};

use crate::threads::on_one_thread;
use recorder::Recorder;
use steps::Steps;
use tries::Tries;

/// A larger grid does not fit on a screen, so it has no steps, and its tries are shown as a picture.
const MOST_CELLS_TO_STEP: usize = 64;

/// The searches of some strategies on one puzzle.
pub struct Trace {
    name: String,
    puzzle: Puzzle,
    searches: Vec<Search>,
}

/// What was seen of one strategy.
struct Search {
    strategy: &'static str,
    about: &'static str,
    outcome: Outcome,
    nodes: u64,
    /// How it ended, in a sentence or two.
    summary: String,
    /// Whether the strategy has shown anything but its nodes.
    has_spoken: bool,
    tries: Tries,
    /// How often each cut fired.
    cuts: BTreeMap<&'static str, u64>,
    counters: BTreeMap<&'static str, u64>,
    steps: Steps,
}

impl Trace {
    /// A trace with no searches yet. `name` says where the puzzle is from.
    pub fn new(name: String, puzzle: Puzzle) -> Self {
        Self { name, puzzle, searches: Vec::new() }
    }

    /// Watches one more strategy, and keeps so many of its first nodes as steps. It runs on one thread,
    /// where its events come in the same order every time.
    pub fn watch(&mut self, solver: &dyn Solver, budget: &Budget, most_steps: usize) {
        let most_steps = if self.is_small() { most_steps } else { 0 };
        let recorder = Arc::new(Mutex::new(Some(Recorder::new(self.puzzle.clone(), most_steps))));
        let watching = Arc::clone(&recorder);
        let mut budget = budget.clone().with_watcher(move |event| {
            if let Some(recorder) = watching.lock().expect("the recorder does not panic").as_mut() {
                recorder.take(event);
            }
        });
        let counters = budget.counters();
        let report = on_one_thread(|| solver.solve_within(&self.puzzle, &budget));

        let recorder = recorder.lock().expect("the recorder does not panic").take();
        let seen = recorder.expect("it is taken only here").finish();
        let mut summary = words::summary(&self.puzzle, &report, seen.refutation.as_deref());
        if let Some(cell) = seen.stray_cell {
            summary += &format!(
                " Its events about cell {cell} are left out, as the grid has no such cell."
            );
        }
        self.searches.push(Search {
            strategy: solver.name(),
            about: solver.about(),
            summary,
            outcome: report.outcome,
            nodes: report.nodes,
            has_spoken: seen.has_spoken,
            tries: seen.tries,
            cuts: seen.cuts,
            counters: counters.named().clone(),
            steps: seen.steps,
        });
    }

    fn is_small(&self) -> bool {
        self.puzzle.shape().cells() <= MOST_CELLS_TO_STEP
    }
}
