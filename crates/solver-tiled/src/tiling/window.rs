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

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::hollow::hollow;
use super::ledger::{Ledger, Sheet};
use super::placed::{Placed, Row, Task};
use super::plateaus::{PlateauLevel, Plateaus, renumbered};
use super::rect::Rect;
use crate::board::NO_CLUE;
use crate::facts::{ABSENT, BOUNDS, COMPARISONS, NOT_LARGER, Side, between};
use crate::search::{Hints, Nogood, Search, Status, Turn};

/// What the windows so far have made of a task. Those of one round all see the same.
pub(super) struct Draft<'a> {
    pub(super) task: Task<'a>,
    pub(super) ledger: Ledger,
    pub(super) plateaus: Plateaus,
}

/// Why a tiling ends with no armies.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    /// No armies fit the clues in this part.
    NoSolution(Rect),
    GaveUp(GiveUp),
}

/// How a step of the tiling ends.
pub(super) type Step = Result<(), Halt>;

impl From<GiveUp> for Halt {
    fn from(why: GiveUp) -> Self {
        Self::GaveUp(why)
    }
}

pub(super) struct Window<'a> {
    pub(super) free: Rect,
    pub(super) with_clues: Rect,
    pub(super) turns: &'static [Turn],
    /// What the free cells had before, which is guessed first.
    pub(super) earlier: Option<&'a Sheet>,
}

pub(super) struct Solution {
    pub(super) sheet: Sheet,
    pub(super) levels: Vec<PlateauLevel>,
    /// Why any of those differ from the agreed ones.
    pub(super) nogoods: Vec<Nogood>,
    pub(super) was_hard: bool,
}

impl Window<'_> {
    /// `None` if its turns end before a verdict.
    pub(super) fn solve(&self, draft: &Draft, meter: &mut Meter) -> Result<Option<Solution>, Halt> {
        let Draft { task: Task { patch, tuning }, ledger, plateaus } = draft;
        let mut placed = Placed::new(patch, self.with_clues);
        meter.count_largest("cells in the largest window", placed.area.cells() as u64);
        let markers = plateaus.markers(&placed);
        meter.poll()?;
        hollow(&mut placed.board);
        let mut hints = self.hints(&placed, ledger);
        hints.assumptions.extend(markers.iter().filter_map(|marker| plateaus.assumption(marker)));
        meter.poll()?;

        let mut search = Search::new(&placed.board, hints, *tuning);
        match search.run(self.turns, meter)? {
            Status::Refuted => Err(Halt::NoSolution(self.with_clues)),
            Status::Open => Ok(None),
            Status::Solved => Ok(Some(Solution {
                sheet: read_sheet(self.free, patch, &placed, &search),
                levels: markers.iter().map(|marker| marker.level(&search)).collect(),
                nogoods: renumbered(search.nogoods(meter)?, &markers),
                was_hard: search.was_hard(),
            })),
        }
    }

    fn hints(&self, placed: &Placed, ledger: &Ledger) -> Hints {
        let none = || vec![0; placed.board.len()];
        let mut hints = Hints { preferred: none(), phases: none(), ..Hints::default() };
        placed.cells().for_each(|(cell, in_grid)| {
            let is_present = placed.board.facts[cell] != ABSENT;
            if let Some(facts) = ledger.facts(in_grid).filter(|_| is_present) {
                let has_clue = placed.board.clues[cell] != NO_CLUE;
                hints.preferred[cell] = if has_clue { facts } else { facts & BOUNDS };
            }
        });
        let earlier = self.earlier.iter().flat_map(|sheet| &sheet.entries);
        for (entry, cell) in earlier.zip(placed.rows(self.free).flat_map(|row| row.on_board)) {
            hints.phases[cell] = entry & COMPARISONS;
        }
        hints
    }
}

/// What a solved search has found for a part of its board.
pub(super) fn read_sheet(part: Rect, patch: &Patch, placed: &Placed, search: &Search) -> Sheet {
    let (facts, max_army) = (search.facts(), patch.max_army);
    let mut entries = Vec::with_capacity(part.cells());
    for Row { on_board, in_grid } in placed.rows(part) {
        // A zero that was hollowed out is level with the nearest cell on its left.
        let mut nearest = facts[..on_board.start].iter().rfind(|&&facts| facts != ABSENT);
        entries.extend(facts[on_board].iter().zip(&patch.clues[in_grid]).map(|(own, &clue)| {
            nearest = if *own == ABSENT { nearest } else { Some(own) };
            match (*own, clue) {
                (ABSENT, Patch::BLANK) => between(0, max_army),
                (own, Patch::BLANK) => own & BOUNDS,
                (ABSENT, _) => nearest.expect("a plateau keeps its rim") & BOUNDS | NOT_LARGER,
                (own, _) => own,
            }
        }));
        let row = entries.rchunks_mut(part.width()).next().expect("it was just added");
        if part.left == 0 {
            row[0] &= !Side::Left.either();
        }
        if part.right == patch.shape.columns() {
            row[part.width() - 1] &= !Side::Right.either();
        }
    }
    Sheet { part, entries, is_cramped: !search.has_plain_bounds() }
}
