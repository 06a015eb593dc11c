//! One piece of the grid, put on a board and searched.
//!
//! ```text
//! . . . . . . .    x  the free cells, whose comparisons are kept
//! . c c c c c .    c  cells whose clues must hold too: the look-ahead
//! . c x x c c .    .  the neighbours of those: an army, but no clue
//! ```
//!
//! Nothing in it is fixed. What the ledger holds is only preferred, so a window with no solution
//! proves that the grid has none.

use solver_core::Meter;

use super::dots::Dots;
use super::halt::Halt;
use super::hollow::hollow;
use super::levels::{Levels, PlateauLevel};
use super::placed::{Placed, Task};
use super::plateaus::{Marker, Plateaus, renumbered};
use super::rect::Rect;
use super::sheet::Sheet;
use crate::board::NO_CLUE;
use crate::facts::{ABSENT, BOUNDS, COMPARISONS, Facts, between, middle};
use crate::search::{Assumption, Hints, Nogood, Odometer, Search, Status, Turn};

/// It has its own copy of all that may change while it is solved.
pub(super) struct Window<'a> {
    pub(super) task: Task<'a>,
    pub(super) dots: &'a Dots,
    pub(super) free: Rect,
    pub(super) with_clues: Rect,
    pub(super) turns: &'static [Turn],
    /// What the ledger has for the cells with clues and their neighbours, which is preferred.
    pub(super) preferred: Option<Sheet>,
    /// What the free cells had before, which is guessed first.
    pub(super) earlier: Option<Sheet>,
    pub(super) plateaus: Option<AgreedPlateaus<'a>>,
}

/// The shared plateaus, and the levels that a window assumes for them.
pub(super) struct AgreedPlateaus<'a> {
    pub(super) plateaus: &'a Plateaus,
    pub(super) levels: Levels,
}

pub(super) struct Solution {
    pub(super) sheet: Sheet,
    pub(super) levels: Vec<PlateauLevel>,
    /// Why any of those differ from the agreed ones.
    pub(super) nogoods: Vec<Nogood>,
    pub(super) was_hard: bool,
}

impl<'a> Window<'a> {
    /// One that knows nothing of what the other windows have found.
    pub(super) fn new(task: Task<'a>, dots: &'a Dots, free: Rect, turns: &'static [Turn]) -> Self {
        let with_clues = free.grown(task.tuning.look_ahead, task.grid());
        Self { task, dots, free, with_clues, turns, preferred: None, earlier: None, plateaus: None }
    }

    /// The cells of its board.
    pub(super) fn area(&self) -> Rect {
        self.with_clues.grown(1, self.task.grid())
    }

    /// `None` if its turns end before a verdict.
    pub(super) fn solve(
        mut self,
        odometer: &Odometer,
        meter: &mut Meter,
    ) -> Result<Option<Solution>, Halt> {
        let Task { patch, tuning } = self.task;
        let mut placed = Placed::new(patch, self.with_clues);
        meter.count("windows", 1);
        meter.count_largest("cells in the largest window", placed.area.cells() as u64);
        let markers = match &self.plateaus {
            Some(agreed) => agreed.plateaus.markers(&placed),
            None => Vec::new(),
        };
        meter.poll()?;
        hollow(&mut placed.board);
        let hints = Hints {
            assumptions: self.assumptions(&markers),
            preferred: self.take_preferences(&placed),
            phases: self.take_phases(&placed),
        };
        meter.poll()?;

        let mut search = Search::new(&placed.board, hints, tuning).with_odometer(odometer);
        match search.run(self.turns, meter)? {
            Status::Refuted => return Err(Halt::NoSolution(self.with_clues)),
            Status::Open => return Ok(None),
            Status::Solved => {}
        }
        let level = |marker: &Marker| PlateauLevel {
            plateau: marker.plateau,
            army: middle(search.facts()[marker.cell]),
        };
        Ok(Some(Solution {
            sheet: Sheet::read(self.free, patch, &placed, &search),
            levels: markers.iter().map(level).collect(),
            nogoods: renumbered(search.nogoods(meter)?, &markers),
            was_hard: search.was_hard(),
        }))
    }

    /// That each marker has the agreed level of its plateau, if there is one yet.
    fn assumptions(&self, markers: &[Marker]) -> Vec<Assumption> {
        let mut assumptions = Vec::new();
        for marker in markers {
            if let Some(agreed) = &self.plateaus
                && let Some(army) = agreed.levels.of(marker.plateau)
            {
                assumptions.push(Assumption { cell: marker.cell, army });
            }
        }
        assumptions
    }

    fn take_preferences(&mut self, placed: &Placed) -> Vec<Facts> {
        let board = &placed.board;
        let mut preferred = vec![0; board.len()];
        let Some(sheet) = self.preferred.take() else { return preferred };
        let any_army = between(0, self.task.patch.max_army);
        for (row, entries) in placed.rows(sheet.part).zip(sheet.rows()) {
            let cells =
                board.facts[row.on_board.clone()].iter().zip(&board.clues[row.on_board.clone()]);
            let wanted = preferred[row.on_board].iter_mut().zip(entries);
            for ((wanted, &entry), (&root, &clue)) in wanted.zip(cells) {
                let is_of_use = (entry != any_army) & (root != ABSENT);
                let facts = if clue == NO_CLUE { entry & BOUNDS } else { entry };
                *wanted = if is_of_use { facts } else { 0 };
            }
        }
        self.dots.prefer(placed, &mut preferred);
        preferred
    }

    fn take_phases(&mut self, placed: &Placed) -> Vec<Facts> {
        let mut phases = vec![0; placed.board.len()];
        let Some(sheet) = self.earlier.take() else { return phases };
        for (row, entries) in placed.rows(sheet.part).zip(sheet.rows()) {
            for (phase, facts) in phases[row.on_board].iter_mut().zip(entries) {
                *phase = facts & COMPARISONS;
            }
        }
        phases
    }
}
