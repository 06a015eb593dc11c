//! The first nodes of a search, kept as moves.
//!
//! A search makes the same few moves over and over. So each different step is kept once, and a million steps
//! take a million small numbers.

use std::collections::HashMap;

use serde::Serialize;

/// The army of each cell, row by row, or `None` where it is empty.
pub(super) type Grid = [Option<u8>];

/// One node. Cells are numbered row by row, from 0.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Step {
    /// How its grid differs from that of the step before.
    pub(super) changes: Vec<Change>,
    /// The cells that the move is about.
    pub(super) cells: Vec<usize>,
    /// The move, in words.
    pub(super) action: String,
    /// Why the search goes no further here.
    pub(super) reason: Option<String>,
    /// The cell at fault.
    pub(super) fault: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Change {
    pub(super) cell: usize,
    pub(super) army: Option<u8>,
}

#[derive(Default)]
pub(super) struct Steps {
    pub(super) distinct: Vec<Step>,
    /// For each step in turn, its place among the distinct ones.
    pub(super) order: Vec<u32>,
    places: HashMap<Step, u32>,
}

impl Steps {
    pub(super) fn push(&mut self, step: Step) {
        let place = *self.places.entry(step).or_insert_with_key(|step| {
            self.distinct.push(step.clone());
            self.distinct.len() as u32 - 1
        });
        self.order.push(place);
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Each step in turn, with the grid after it.
    pub(super) fn replay(&self, cells: usize) -> impl Iterator<Item = (&Step, Vec<Option<u8>>)> {
        let mut grid = vec![None; cells];
        self.order.iter().map(move |&place| {
            let step = &self.distinct[place as usize];
            for change in &step.changes {
                grid[change.cell] = change.army;
            }
            (step, grid.clone())
        })
    }
}
