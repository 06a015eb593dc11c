//! One piece of the grid, put on a board and searched.
//!
//! ```text
//! . . . . . . .    x  the free cells, whose armies are kept
//! . c c c c c .    c  cells whose clues must hold too: the neighbours, and the look-ahead
//! . c x x c c .    .  the neighbours of those: an army, but no clue
//! ```
//!
//! Nothing in it is fixed. The armies of finished cells are only preferences, so a window with no
//! solution proves that the grid has none.

use std::cell::Cell;
use std::collections::BTreeMap;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::conjectures::{self, Miss};
use super::hollow::hollow;
use super::placed::{Placed, Row};
use super::plateaus::{Level, PlateauId, Plateaus};
use super::rect::Rect;
use super::textures::has_few_levels;
use crate::board::Board;
use crate::facts::{ABSENT, Facts, Literal, Side, high, low};
use crate::search::{Assumption, Brief, Mode, Nogood, Plan, Preference, Refuted, Search, Stage};
use crate::tuning::Tuning;

/// The army of a cell that no window has solved yet.
pub(super) const UNSET: u8 = u8::MAX;

pub(super) struct Window {
    pub(super) free: Rect,
    pub(super) with_clues: Rect,
    /// Where armies are finished, and should stay as they are outside `free`.
    pub(super) finished: Vec<Rect>,
    pub(super) task: Task,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    /// A tile or a repair, which is searched to the end.
    Plain,
    /// The same, where the tiles near it have needed the slope mode.
    Slope,
    /// A tile that is left if it proves hard, since its whole texture can be solved instead.
    TextureTile,
    /// All tiles of a texture. It heeds no earlier armies or levels, which may be what went wrong.
    /// It is left to its tiles again if it proves to be a hard slope.
    Texture,
}

/// All that the windows of one round read.
pub(super) struct Surroundings<'a> {
    pub(super) patch: &'a Patch<'a>,
    pub(super) armies: &'a [u8],
    pub(super) plateaus: &'a Plateaus,
    pub(super) tuning: Tuning,
}

/// Why a window has given no solution.
pub(super) enum Unsolved {
    Refuted,
    /// Its opening failed, and windows of another size will do better.
    Left,
}

pub(super) struct Solution {
    /// Of the free cells, row by row.
    pub(super) armies: Vec<u8>,
    /// The levels that it gives the shared plateaus.
    pub(super) levels: Vec<Level>,
    /// Why any of those differ from the agreed ones.
    pub(super) nogoods: Vec<Nogood>,
    pub(super) used_slope_mode: bool,
}

/// One cell of each piece of a shared plateau. Its level spreads from there.
struct Marker {
    cell: usize,
    plateau: PlateauId,
}

impl Window {
    pub(super) fn solve(
        &self,
        around: &Surroundings,
        meter: &mut Meter,
        keep_going: impl Fn(Stage) -> Result<(), GiveUp>,
    ) -> Result<Result<Solution, Unsolved>, GiveUp> {
        let Surroundings { patch, armies, plateaus, .. } = *around;
        let mut placed = Placed::new(patch, self.with_clues)?;
        let mut facts = placed.root_facts(patch, self.with_clues);
        meter
            .counters()
            .inspect(|counters| counters.raise("largest window", placed.area.cells() as u64));
        meter.poll()?;

        let markers =
            if self.task == Task::Texture { Vec::new() } else { self.markers(&placed, plateaus) };
        hollow(&mut placed.board, &mut facts);
        let assumption = |marker: &Marker| {
            Some(Assumption { cell: marker.cell, army: plateaus.level(marker.plateau)? })
        };
        let assumptions = markers.iter().filter_map(assumption).collect();
        meter.poll()?;
        let is_again = self.task != Task::Texture && self.was_solved(around);
        let initial_phases =
            if is_again { initial_phases(&placed, armies) } else { vec![0; placed.board.len()] };
        let preferences = self.preferences(&placed, armies, &facts);
        meter.poll()?;

        let has_wide_plateau = markers.iter().any(|marker| plateaus.is_wide(marker.plateau));
        let plan = self.plan(around, is_again, has_wide_plateau);

        let brief = Brief { facts, initial_phases, assumptions, preferences, plan };
        let mut search = match self.search(&placed.board, brief, around, meter, keep_going)? {
            Ok(search) => search,
            Err(why) => return Ok(Err(why)),
        };
        let nogoods = about_plateaus(search.explain_unmet_assumptions(meter)?, &markers);
        let level = |marker: &Marker| Level {
            plateau: marker.plateau,
            army: middle(search.facts()[marker.cell]),
        };
        let mut levels: Vec<Level> = markers.iter().map(level).collect();
        levels.dedup();
        Ok(Ok(Solution {
            armies: self.read_armies(&placed, search.facts()),
            levels,
            nogoods,
            used_slope_mode: search.has_used_slope_mode(),
        }))
    }

    /// A search of its board that has run to a solution.
    fn search<'a>(
        &self,
        board: &'a Board,
        brief: Brief,
        around: &Surroundings,
        meter: &mut Meter,
        keep_going: impl Fn(Stage) -> Result<(), GiveUp>,
    ) -> Result<Result<Search<'a>, Unsolved>, GiveUp> {
        let (tuning, max_army) = (around.tuning, around.patch.max_army());
        let may_be_left = match self.task {
            Task::Plain | Task::Slope => false,
            Task::TextureTile => true,
            Task::Texture => {
                match conjectures::solve(board, &brief.facts, max_army, tuning.search, meter)? {
                    Ok(search) => return Ok(Ok(search)),
                    Err(Miss::Unknown) => false,
                    // Tiles do better on a dithered slope, but on a regular one they choose solutions that do not fit.
                    Err(Miss::ManyLevels) => {
                        self.free.cells() > tuning.lone_cells()
                            && !conjectures::is_regular(board, meter)?
                    }
                }
            }
        };
        let is_left = Cell::new(false);
        let keep_going = |stage: Stage| {
            keep_going(stage)?;
            is_left.set(may_be_left && stage == Stage::Cycle);
            if is_left.get() { Err(GiveUp::Cancelled) } else { Ok(()) }
        };
        match Search::solved(board, brief, tuning.search, meter, keep_going) {
            Err(_) if is_left.get() => Ok(Err(Unsolved::Left)),
            verdict => Ok(verdict?.map_err(|Refuted| Unsolved::Refuted)),
        }
    }

    /// Whether an earlier window has given its first free cell an army.
    pub(super) fn was_solved(&self, around: &Surroundings) -> bool {
        around.armies[self.free.top * around.patch.shape().columns() + self.free.left] != UNSET
    }

    /// A cheap estimate of how long it takes: the cells that are on no plateau.
    pub(super) fn weight(&self, patch: &Patch) -> usize {
        let rows = self.free.rows(patch.shape()).map(|row| &patch.clues()[row]);
        rows.map(|clues| clues.iter().map(|&clue| u32::from(clue != 0)).sum::<u32>() as usize).sum()
    }

    /// The modes that suit what is known of the ground.
    fn plan(&self, around: &Surroundings, is_again: bool, has_wide_plateau: bool) -> Plan {
        let Surroundings { patch, tuning, .. } = around;
        let usual = if self.task == Task::Texture || has_few_levels(patch, self.free) {
            Plan::FEW_LEVELS
        } else if patch.shape().cells() <= tuning.small_grid_cells {
            Plan::PROOF
        } else {
            Plan::PLAIN
        };
        let opening: &[Mode] = match self.task {
            Task::Texture => &[Mode::Floor],
            Task::Slope if is_again => &[Mode::Recall],
            Task::Slope => &[Mode::Slope],
            _ if is_again => &[Mode::Recall, Mode::Local],
            // Wide plateaus come with hard ground, and the rank rule finds most of what limits their levels.
            _ if has_wide_plateau => &[Mode::Local],
            Task::TextureTile => &[Mode::Quick, Mode::Floor],
            Task::Plain => usual.opening,
        };
        Plan { opening, ..usual }
    }

    /// Zeros with no zero above or to the left: each piece has one at least. The largest plateau first.
    fn markers(&self, placed: &Placed, plateaus: &Plateaus) -> Vec<Marker> {
        let (mut markers, clues) = (Vec::new(), &placed.board.clues);
        for row in placed.rows(self.with_clues).take_while(|_| !plateaus.is_empty()) {
            for (cell, in_grid) in row.on_board.zip(row.in_grid) {
                let [up, left, ..] = placed.board.neighbours(cell);
                if (clues[cell] == 0) & (clues[up] != 0) & (clues[left] != 0) {
                    markers.extend(plateaus.at(in_grid).map(|plateau| Marker { cell, plateau }));
                }
            }
        }
        markers.sort_by_key(|marker| marker.plateau);
        markers
    }

    fn preferences(&self, placed: &Placed, armies: &[u8], facts: &[Facts]) -> Vec<Preference> {
        if self.finished.is_empty() {
            return Vec::new();
        }
        let mut armies = placed.armies(&self.finished, armies);
        placed.rows(self.free).for_each(|row| armies[row.on_board].fill(UNSET));
        let preferences =
            armies.into_iter().enumerate().map(|(cell, army)| Preference { cell, army });
        preferences
            .filter(|preference| preference.army != UNSET && facts[preference.cell] != ABSENT)
            .collect()
    }

    fn read_armies(&self, placed: &Placed, facts: &[Facts]) -> Vec<u8> {
        let mut armies = Vec::with_capacity(self.free.cells());
        for Row { on_board, .. } in placed.rows(self.free) {
            // A cell that was hollowed out is level with the nearest on its left.
            let mut nearest = facts[..=on_board.start].iter().rfind(|&&facts| facts != ABSENT);
            armies.extend(facts[on_board].iter().map(|own| {
                nearest = if *own == ABSENT { nearest } else { Some(own) };
                nearest.map_or(0, |&facts| middle(facts))
            }));
        }
        armies
    }
}

/// The comparisons of the armies that are there, so that no cell is solved again from nothing.
fn initial_phases(placed: &Placed, armies: &[u8]) -> Vec<Facts> {
    let (board, armies) = (&placed.board, placed.armies(&[placed.area], armies));
    let mut phases = vec![0; board.len()];
    for (cell, around) in board.inside().zip(board.around(&armies)) {
        let is_larger =
            |side: Side| (armies[cell].saturating_add(1)..UNSET).contains(&around[side as usize]);
        phases[cell] =
            Side::ALL.map(|side| side.larger() * Facts::from(is_larger(side))).iter().sum();
    }
    phases
}

/// The same nogoods, with each marker's plateau in the place of its cell.
fn about_plateaus(mut nogoods: Vec<Nogood>, markers: &[Marker]) -> Vec<Nogood> {
    if !nogoods.is_empty() {
        let plateaus: BTreeMap<usize, PlateauId> =
            markers.iter().map(|marker| (marker.cell, marker.plateau)).collect();
        for literal in nogoods.iter_mut().flatten() {
            *literal = Literal::new(plateaus[&literal.cell()].index(), literal.fact());
        }
    }
    nogoods
}

/// The middle of the bounds leaves the most room to the windows still to come.
fn middle(facts: Facts) -> u8 {
    (low(facts) + high(facts)) / 2
}
