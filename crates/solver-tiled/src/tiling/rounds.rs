//! What is solved when.
//!
//! The windows of a round read the same ledger, and are committed in a fixed order. So threads cannot
//! change the answer.
//!
//! Easy ground fits on any side, so at first each round takes all tiles of one colour. Once a tile has
//! failed its quick turn, the rest go in a *wavefront*: each waits for the one above it and the one to
//! its left, so it has to fit on two sides only. Those whose plateaus move are solved again in a later
//! wave. That ends, since a plateau moves only for a new nogood, and there are only so many. Last the
//! holes are repaired. A texture that gives trouble at any point is tried once as a whole.

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::holes::{Holes, Repair};
use super::ledger::{Ledger, Sheet};
use super::placed::Placed;
use super::plateaus::{PlateauLevel, Plateaus};
use super::rect::Rect;
use super::round::{Blame, Halt, side_by_side};
use super::textures::{self, is_texture};
use super::tiles::Tiles;
use super::window::{Solution, Window};
use crate::search::{Status, Turn, is_plainly_refuted};
use crate::tuning::{REPAIR_GROWTH, SLIVER_LOOK_AHEADS, Tuning};

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Waiting,
    /// Its comparisons are in the ledger.
    Done,
    /// One of its plateaus has moved since, so it waits for the next wave.
    Outdated,
}

#[derive(Default)]
struct Tile {
    stage: Stage,
    /// Whether it has needed more than the depth mode.
    is_hard: bool,
    /// Whether it has just failed its quick turn, which is then not taken again.
    has_failed: bool,
    /// Whether it has been tried as part of a whole texture.
    was_joined: bool,
    /// The levels in its latest solution.
    levels: Vec<PlateauLevel>,
    /// What it had in the ledger, while it waits to be solved again.
    earlier: Option<Sheet>,
}

pub(super) struct Rounds<'a> {
    patch: &'a Patch<'a>,
    tuning: Tuning,
    blame: Blame,
    layout: Tiles,
    tiles: Vec<Tile>,
    ledger: Ledger,
    plateaus: Plateaus,
    holes: Holes,
    /// Whether a quick turn has failed, and the rules have since been run over all tiles.
    is_screened: bool,
}

impl<'a> Rounds<'a> {
    pub(super) fn new(
        patch: &'a Patch<'a>,
        tuning: Tuning,
        blame: Blame,
        meter: &Meter,
    ) -> Result<Self, GiveUp> {
        let layout = Tiles::new(patch.shape(), tuning.tile_side);
        Ok(Self {
            patch,
            tuning,
            blame,
            layout,
            tiles: (0..layout.count()).map(|_| Tile::default()).collect(),
            ledger: Ledger::new(patch.shape(), patch.max_army())?,
            plateaus: Plateaus::find(patch, layout, tuning.shared_plateau, meter)?,
            holes: Holes::new(patch.shape()),
            is_screened: false,
        })
    }

    /// The armies, row by row.
    pub(super) fn run(mut self, meter: &mut Meter) -> Result<Vec<u8>, Halt> {
        self.solve_tiles(meter)?;
        // A repair may move a plateau.
        self.plateaus = Plateaus::default();
        self.tiles.iter_mut().for_each(|tile| tile.levels.clear());
        for round in 1.. {
            let least_reach = self.tuning.repair_reach.max(round);
            let repairs = self.holes.next_repairs(self.layout, least_reach);
            if repairs.is_empty() {
                break;
            }
            let mut is_joined = false;
            for stubborn in repairs.iter().filter(|repair| repair.reach > least_reach) {
                is_joined |= self.join_texture(stubborn.tile, meter)?;
            }
            if is_joined {
                self.solve_tiles(meter)?;
            } else {
                self.repair(&repairs, meter)?;
            }
        }
        Ok(self.ledger.armies())
    }

    /// The numbers of the tiles at this stage.
    fn at(&self, stage: Stage) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(move |&tile| self.tiles[tile].stage == stage)
    }

    /// Sends waves over the grid until all tiles are done.
    fn solve_tiles(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        loop {
            let is_passed = |tile: usize| self.tiles[tile].stage != Stage::Waiting;
            let colour = self.at(Stage::Waiting).map(|tile| self.layout.colour(tile)).min();
            let is_ready = |&tile: &usize| match self.is_screened {
                true => self.layout.before(tile).all(is_passed),
                false => Some(self.layout.colour(tile)) == colour,
            };
            let ready = Vec::from_iter(self.at(Stage::Waiting).filter(is_ready));
            let outdated = Vec::from_iter(self.at(Stage::Outdated));
            match (&ready[..], &outdated[..]) {
                ([], []) => return Ok(()),
                ([], _) => {
                    outdated.iter().for_each(|&tile| self.tiles[tile].stage = Stage::Waiting)
                }
                _ => self.solve_round(&ready, meter)?,
            }
            let cells_per_tile = self.patch.shape().cells() / self.tiles.len();
            meter.show_cells(cells_per_tile * self.at(Stage::Done).count());
        }
    }

    fn solve_round(&mut self, ready: &[usize], meter: &mut Meter) -> Result<(), Halt> {
        let windows = ready.iter().map(|&tile| self.window_of(tile, meter));
        let solutions = self.solve_all(&windows.collect::<Result<Vec<_>, _>>()?, meter)?;
        let (mut has_news, mut failed) = (false, Vec::new());
        for (&tile, solution) in ready.iter().zip(solutions) {
            let Some(Solution { sheet, report, was_hard }) = solution else {
                self.tiles[tile].has_failed = true;
                failed.push(tile);
                continue;
            };
            let holes = self.ledger.commit(&sheet, meter)?;
            self.holes.add(holes, 0);
            has_news |= self.plateaus.hear(&report);
            let done = &mut self.tiles[tile];
            done.stage = Stage::Done;
            done.is_hard = was_hard;
            done.has_failed = false;
            done.levels = report.levels;
            done.earlier = None;
        }
        let max_army = self.patch.max_army();
        if has_news && self.plateaus.choose_levels(max_army, self.tuning, meter)? == Status::Refuted
        {
            return Err(Halt::NoSolution(Rect::whole(self.patch.shape())));
        }
        let has_moved = |&tile: &usize| !self.plateaus.are_agreed(&self.tiles[tile].levels);
        self.reopen(
            Vec::from_iter(self.at(Stage::Done).filter(has_moved)),
            Stage::Outdated,
            meter,
        )?;

        if !failed.is_empty() && !self.is_screened {
            self.screen(meter)?;
        }
        for tile in failed {
            self.join_texture(tile, meter)?;
        }
        Ok(())
    }

    fn window_of(&self, tile: usize, meter: &Meter) -> Result<Window<'_>, GiveUp> {
        let (free, earlier) = (self.layout.rect(tile), self.tiles[tile].earlier.as_ref());
        let near = self.layout.around(tile).map(|other| &self.tiles[other]);
        let mut done = near.filter(|other| other.stage == Stage::Done).peekable();
        let looks_hard = earlier.is_none() && done.peek().is_some() && done.all(|it| it.is_hard);
        let turns: &[Turn] = if self.tiles[tile].has_failed {
            if looks_hard { &[Turn::ENDLESS] } else { &[Turn::Depth, Turn::ENDLESS] }
        } else if !self.is_screened || self.may_join(tile, meter)? {
            &[Turn::Quick]
        } else if looks_hard {
            &[Turn::Quick, Turn::ENDLESS]
        } else {
            Turn::USUAL
        };
        let ahead = if looks_hard { self.tuning.long_look_ahead } else { self.tuning.look_ahead };
        let with_clues = free.grown_unevenly(ahead / 2, ahead, self.patch.shape());
        Ok(Window { free, with_clues, turns, earlier })
    }

    fn solve_all(
        &self,
        windows: &[Window],
        meter: &mut Meter,
    ) -> Result<Vec<Option<Solution>>, Halt> {
        let Self { patch, ledger, plateaus, tuning, .. } = self;
        side_by_side(windows.len(), self.blame, meter, |place, meter| {
            windows[place].solve(patch, ledger, plateaus, *tuning, meter)
        })
    }

    /// Runs the rules alone over the tiles to come, so that a plain contradiction in a late one need
    /// not wait for the hard ones before it. On noise that would double the work, so it is done only
    /// once a quick turn has failed.
    fn screen(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.is_screened = true;
        let waiting = self.at(Stage::Waiting).filter(|&tile| tile > 0);
        let grown = |tile| self.layout.rect(tile).grown(self.tuning.look_ahead, self.patch.shape());
        let parts = Vec::from_iter(waiting.map(grown));
        side_by_side(parts.len(), self.blame, meter, |place, meter| {
            let mut placed = Placed::new(self.patch, parts[place]);
            placed.hollow();
            match is_plainly_refuted(&placed.board, placed.facts, meter)? {
                true => Err(Halt::NoSolution(parts[place])),
                false => Ok(()),
            }
        })?;
        Ok(())
    }

    /// Takes these tiles out of the ledger, to be solved again.
    fn reopen(&mut self, tiles: Vec<usize>, stage: Stage, meter: &Meter) -> Result<(), GiveUp> {
        for &tile in &tiles {
            meter.poll()?;
            if std::mem::replace(&mut self.tiles[tile].stage, stage) == Stage::Done {
                self.tiles[tile].earlier = Some(self.ledger.erase(self.layout.rect(tile)));
                self.holes.take(self.layout.rect(tile));
            }
        }
        let near =
            |tile| self.layout.rect(tile).grown(self.tuning.long_look_ahead, self.patch.shape());
        tiles.into_iter().try_for_each(|tile| self.ledger.loosen(near(tile), meter))
    }

    /// Whether the tile is part of a texture that has yet to be tried as a whole.
    fn may_join(&self, tile: usize, meter: &Meter) -> Result<bool, GiveUp> {
        let part = self.layout.rect(tile);
        Ok(!self.tiles[tile].was_joined && is_texture(self.patch, part, self.tuning, meter)?)
    }

    /// Tries the whole texture of a tile as one window, and returns whether that solved it. The tiles
    /// round it then have to be solved again to fit.
    fn join_texture(&mut self, tile: usize, meter: &mut Meter) -> Result<bool, GiveUp> {
        let Self { patch, layout, tuning, .. } = *self;
        if !self.may_join(tile, meter)? {
            return Ok(false);
        }
        let region = textures::region_of(tile, layout, patch, tuning, meter)?;
        layout.touching(region).for_each(|tile| self.tiles[tile].was_joined = true);
        // A sliver of the texture may lie beyond. The tiles there will prefer what is found for it.
        let part = region.grown(SLIVER_LOOK_AHEADS * tuning.long_look_ahead, patch.shape());
        let Some(sheet) = textures::solve(part, patch, tuning, meter)? else { return Ok(false) };
        let touched = Vec::from_iter(layout.touching(part.grown(1, patch.shape())));
        self.reopen(touched, Stage::Waiting, meter)?;
        self.holes.add(self.ledger.commit(&sheet, meter)?, 0);
        for tile in layout.touching(region) {
            self.tiles[tile] = Tile { stage: Stage::Done, was_joined: true, ..Tile::default() };
        }
        Ok(true)
    }

    fn repair(&mut self, repairs: &[Repair], meter: &mut Meter) -> Result<(), Halt> {
        meter.counters().inspect(|counters| counters.add("repairs", repairs.len() as u64));
        let (grid, mut earlier) = (self.patch.shape(), Vec::new());
        for repair in repairs {
            earlier.push(self.ledger.erase(repair.free));
            self.ledger.loosen(repair.free.grown(2 * repair.reach, grid), meter)?;
        }
        let windows = Vec::from_iter(earlier.iter().map(|sheet| Window {
            free: sheet.part,
            with_clues: sheet.part.grown(self.tuning.look_ahead, grid),
            turns: Turn::USUAL,
            earlier: Some(sheet),
        }));
        for (repair, solution) in repairs.iter().zip(self.solve_all(&windows, meter)?) {
            let sheet = solution.expect("the usual turns end in a verdict").sheet;
            let (old, new) = (self.holes.take(repair.free), self.ledger.commit(&sheet, meter)?);
            let reach = if 2 * new.len() < old.len() { 0 } else { REPAIR_GROWTH * repair.reach };
            self.holes.add(new, reach);
        }
        Ok(())
    }
}
