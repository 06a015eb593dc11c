//! Watches one strategy's own search, and keeps the sums and the first steps.

use std::collections::BTreeMap;

use serde::Serialize;
use solver_core::{Budget, Cut, Event, Fault, Outcome, Puzzle};
use solver_naive::Naive;
use solver_peel::Peel;
use solver_pruned::{Pruned, RowLag};

use super::words::{self, name_of_cut};
use crate::args::Traceable;
use crate::json::JsonReply;

/// One strategy on one puzzle. This is also the form of the JSON, which the page reads.
#[derive(Serialize)]
pub(super) struct Run {
    pub(super) strategy: Traceable,
    about: &'static str,
    #[serde(flatten, serialize_with = "as_reply")]
    pub(super) outcome: Outcome,
    pub(super) finished: bool,
    pub(super) nodes: u64,
    /// How it ended, as a sentence.
    pub(super) summary: String,
    pub(super) tries: Vec<Vec<u64>>,
    /// How often each cut fired.
    pub(super) cuts: BTreeMap<&'static str, u64>,
    pub(super) steps: Vec<Step>,
}

/// One node. Cells are numbered row by row, from 0.
#[derive(Serialize)]
pub(super) struct Step {
    pub(super) grid: Vec<Vec<Option<u8>>>,
    /// The cells that the move is about.
    pub(super) cells: Vec<usize>,
    #[serde(rename = "move")]
    pub(super) action: String,
    /// Why the search goes no further here.
    pub(super) reason: Option<String>,
    pub(super) fault: Option<usize>,
}

impl Run {
    pub(super) fn of(strategy: Traceable, puzzle: &Puzzle, budget: &Budget, steps: usize) -> Self {
        let (grid, tries) = (vec![None; puzzle.clues().len()], vec![0; puzzle.clues().len()]);
        let mut notes = Notes { most_steps: steps, grid, tries, ..Notes::default() };
        let watch = |event| notes.take(event, puzzle);
        let report = match strategy {
            Traceable::Naive => Naive::default().trace(puzzle, budget, watch),
            Traceable::RowLag => RowLag::default().trace(puzzle, budget, watch),
            Traceable::Pruned => Pruned::default().trace(puzzle, budget, watch),
            Traceable::Peel => Peel::default().trace(puzzle, budget, watch),
        };
        let cuts = notes.cuts.into_iter().map(|(fault, times)| (name_of_cut(fault), times));
        Self {
            strategy,
            about: words::about(strategy),
            finished: !matches!(report.outcome, Outcome::Unknown(_)),
            nodes: report.nodes,
            summary: words::summary(&report, notes.refutation),
            outcome: report.outcome,
            tries: in_rows(&notes.tries, puzzle),
            cuts: cuts.collect(),
            steps: notes.steps,
        }
    }
}

/// What has been seen so far. Only `steps` grows, and only up to `most_steps`.
#[derive(Default)]
struct Notes {
    most_steps: usize,
    grid: Vec<Option<u8>>,
    /// The cells that the present node is about, and whether it only checks them.
    cells: Vec<usize>,
    is_check: bool,
    tries: Vec<u64>,
    cuts: BTreeMap<Fault, u64>,
    steps: Vec<Step>,
    refutation: Option<String>,
}

impl Notes {
    #[inline(always)]
    fn take(&mut self, event: Event, puzzle: &Puzzle) {
        match event {
            Event::Put { cell, army } => {
                self.grid[cell] = Some(army);
                self.tries[cell] += 1;
                self.cells.push(cell);
            }
            Event::Clear(cell) => self.grid[cell] = None,
            Event::Check(cell) => {
                self.cells.clear();
                self.cells.push(cell);
                self.is_check = true;
            }
            Event::Node(verdict) => {
                verdict.err().into_iter().for_each(|cut| self.count(cut));
                if self.steps.len() < self.most_steps {
                    self.steps.push(self.step(verdict.err(), puzzle));
                }
                self.cells.clear();
            }
            Event::Refuted(cut) => {
                self.count(cut);
                self.refutation = Some(words::reason(cut, puzzle, &self.grid));
            }
        }
    }

    fn count(&mut self, cut: Cut) {
        *self.cuts.entry(cut.fault).or_default() += 1;
    }

    #[cold]
    fn step(&self, cut: Option<Cut>, puzzle: &Puzzle) -> Step {
        let places = words::places(&self.cells, puzzle.shape());
        let action = match self.cells.first().and_then(|&cell| self.grid[cell]) {
            _ if self.is_check => format!("check {places}"),
            Some(army) => format!("put {army} on {places}"),
            None => "let every group wait".into(),
        };
        Step {
            grid: in_rows(&self.grid, puzzle),
            cells: self.cells.clone(),
            action,
            reason: cut.map(|cut| words::reason(cut, puzzle, &self.grid)),
            fault: cut.and_then(|cut| cut.cell),
        }
    }
}

fn in_rows<T: Clone>(cells: &[T], puzzle: &Puzzle) -> Vec<Vec<T>> {
    cells.chunks(puzzle.shape().columns()).map(<[T]>::to_vec).collect()
}

fn as_reply<S: serde::Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    JsonReply::from(outcome).serialize(serializer)
}
