//! Facts that a search meets where it can, such as those of the finished tile next door.
//!
//! A preference *wears out*: a cell that keeps taking part in conflicts loses it. So the search gives
//! way just where the preferences cost too much, and needs no proof that they cannot be met.

use crate::facts::{Facts, Literal, open_among};

pub(super) struct Preferences {
    /// For each cell of the board.
    wanted: Vec<Facts>,
    conflicts_left: Vec<u8>,
    /// The cells that had any at the start, in order.
    cells: Vec<usize>,
    /// So many of those have nothing left to decide.
    settled: usize,
}

impl Preferences {
    pub(super) fn new(wanted: Vec<Facts>, most_conflicts: u8) -> Self {
        let cells = (0..wanted.len()).filter(|&cell| wanted[cell] != 0).collect();
        Self { conflicts_left: vec![most_conflicts; wanted.len()], wanted, cells, settled: 0 }
    }

    pub(super) fn include(&self, cell: usize, facts: Facts) -> bool {
        facts & !self.wanted[cell] == 0
    }

    #[inline]
    pub(super) fn next_decision(&mut self, facts: &[Facts]) -> Option<Literal> {
        loop {
            let cell = *self.cells.get(self.settled)?;
            match open_among(self.wanted[cell], facts[cell]) {
                0 => self.settled += 1,
                open => return Some(Literal::new(cell, open)),
            }
        }
    }

    /// The cell has taken part in a conflict.
    pub(super) fn wear(&mut self, cell: usize) {
        match self.conflicts_left[cell].checked_sub(1) {
            Some(left) => self.conflicts_left[cell] = left,
            None => self.wanted[cell] = 0,
        }
    }

    pub(super) fn wear_all_out(&mut self) {
        self.wanted.fill(0);
    }

    /// The cell no longer has these facts.
    #[inline]
    pub(super) fn lose(&mut self, cell: usize, lost: Facts) {
        if lost & self.wanted[cell] != 0 {
            self.settled = self.cells[..self.settled].partition_point(|&other| other < cell);
        }
    }
}
