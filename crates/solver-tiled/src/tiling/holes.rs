//! The cells whose comparisons did not fit the ledger.

use std::collections::BTreeMap;

use solver_core::Shape;

use super::ledger::Entry;
use super::rect::Rect;

#[derive(Clone, Copy)]
pub(super) struct Hole {
    /// The cell, and the comparisons that were left out.
    pub(super) entry: Entry,
    /// How far the repairs so far have shown that the next must go past it.
    pub(super) reach: usize,
}

pub(super) struct Holes {
    grid: Shape,
    by_cell: BTreeMap<usize, Hole>,
}

impl Holes {
    pub(super) fn new(grid: Shape) -> Self {
        Self { grid, by_cell: BTreeMap::new() }
    }

    /// Those that no repair has been tried on.
    pub(super) fn add_first(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            self.add(Hole { entry, reach: 0 });
        }
    }

    pub(super) fn add(&mut self, hole: Hole) {
        self.by_cell.insert(hole.entry.cell, hole);
    }

    pub(super) fn at(&self, cell: usize) -> Option<Hole> {
        self.by_cell.get(&cell).copied()
    }

    pub(super) fn remove(&mut self, cell: usize) {
        self.by_cell.remove(&cell);
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.by_cell.keys().copied()
    }

    /// Those in a part of the grid.
    pub(super) fn within(&self, part: Rect) -> Vec<Hole> {
        let found = part.rows(self.grid).flat_map(|row| self.by_cell.range(row));
        found.map(|(_, &hole)| hole).collect()
    }

    /// Takes out those in a part of the grid.
    pub(super) fn take(&mut self, part: Rect) -> Vec<Hole> {
        let holes = self.within(part);
        for hole in &holes {
            self.remove(hole.entry.cell);
        }
        holes
    }
}
