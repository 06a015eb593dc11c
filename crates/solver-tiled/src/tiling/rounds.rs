//! What is solved when.
//!
//! The windows of a round read the same ledger, and are committed in a fixed order. So threads cannot
//! change the answer.
//!
//! Easy ground fits on any side, so at first each round takes all tiles of one colour. Once a tile has
//! failed its quick turn, the rest go in a *wavefront*: each waits for the one above it and the one to
//! its left, so it has to fit on two sides only. Those whose plateaus move are solved again in a later
//! wave. That ends, since a plateau moves only for a new nogood, and there are only so many. A texture
//! in which a quick turn fails is tried once as a whole. Last the holes are repaired.

use solver_core::{GiveUp, Meter, Shape};

use super::holes::Holes;
use super::ledger::{Ledger, Sheet};
use super::placed::Task;
use super::plateaus::{PlateauLevel, Plateaus};
use super::rect::Rect;
use super::round::solve_all;
use super::textures::{self, is_texture};
use super::tiles::Tiles;
use super::window::{Draft, Halt, Solution, Step, Window};
use crate::search::{Status, Turn};
use crate::tuning::SLIVER_LOOK_AHEADS;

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

/// The armies, row by row.
pub(super) fn solve(task: Task, meter: &mut Meter) -> Result<Vec<u8>, Halt> {
    let (grid, layout) = (task.patch.shape, Tiles::new(task.patch.shape, task.tuning.tile_side));
    let ledger = Ledger::new(grid, task.patch.max_army)?;
    let draft = Draft { task, ledger, plateaus: Plateaus::find(task, layout, meter)? };
    let (tiles, holes) = ((0..layout.count()).map(|_| Tile::default()).collect(), Holes::new(grid));
    let mut rounds = Rounds { grid, layout, tiles, draft, holes, is_screened: false };
    rounds.solve_tiles(meter)?;
    // A repair may move a plateau.
    rounds.draft.plateaus = Plateaus::default();
    rounds.holes.repair_all(layout, &mut rounds.draft, meter)?;
    Ok(rounds.draft.ledger.armies())
}

struct Rounds<'a> {
    grid: Shape,
    layout: Tiles,
    tiles: Vec<Tile>,
    draft: Draft<'a>,
    holes: Holes,
    /// Whether a quick turn has failed, and the rules have since been run over all tiles.
    is_screened: bool,
}

impl Rounds<'_> {
    /// The numbers of the tiles at this stage.
    fn at(&self, stage: Stage) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(move |&tile| self.tiles[tile].stage == stage)
    }

    /// Sends waves over the grid until all tiles are done.
    fn solve_tiles(&mut self, meter: &mut Meter) -> Step {
        loop {
            let is_passed = |tile: usize| self.tiles[tile].stage != Stage::Waiting;
            let colour = self.at(Stage::Waiting).map(|tile| self.layout.colour(tile)).min();
            let is_ready = |&tile: &usize| match self.is_screened {
                true => self.layout.before(tile).all(is_passed),
                false => Some(self.layout.colour(tile)) == colour,
            };
            let ready = Vec::from_iter(self.at(Stage::Waiting).filter(is_ready));
            if !ready.is_empty() {
                self.solve_round(&ready, meter)?;
            } else if self.at(Stage::Outdated).next().is_some() {
                let outdated = self.tiles.iter_mut().filter(|tile| tile.stage == Stage::Outdated);
                outdated.for_each(|tile| tile.stage = Stage::Waiting);
            } else {
                return Ok(());
            }
            let cells_per_tile = self.grid.cells() / self.tiles.len();
            meter.set_finished_cells(cells_per_tile * self.at(Stage::Done).count());
        }
    }

    fn solve_round(&mut self, ready: &[usize], meter: &mut Meter) -> Step {
        let windows = ready.iter().map(|&tile| self.window_of(tile, meter));
        let solutions = solve_all(&windows.collect::<Result<Vec<_>, _>>()?, &self.draft, meter)?;
        let Draft { task, ledger, plateaus } = &mut self.draft;
        let (mut has_news, mut failed) = (false, Vec::new());
        for (&tile, solution) in ready.iter().zip(solutions) {
            let own = &mut self.tiles[tile];
            own.has_failed = solution.is_none();
            let Some(Solution { sheet, levels, nogoods, was_hard }) = solution else {
                failed.push(tile);
                continue;
            };
            self.holes.add(ledger.commit(&sheet, meter)?, 0);
            has_news |= plateaus.hear(&levels, &nogoods);
            own.stage = Stage::Done;
            own.is_hard = was_hard;
            own.levels = levels;
            own.earlier = None;
        }
        if has_news && plateaus.agree(*task, meter)? == Status::Refuted {
            return Err(Halt::NoSolution(Rect::whole(self.grid)));
        }
        let has_moved = |&tile: &usize| !self.draft.plateaus.are_agreed(&self.tiles[tile].levels);
        let moved = Vec::from_iter(self.at(Stage::Done).filter(has_moved));
        self.reopen(moved, Stage::Outdated, meter)?;
        if !failed.is_empty() && !std::mem::replace(&mut self.is_screened, true) {
            self.screen(meter)?;
        }
        failed.into_iter().try_for_each(|tile| self.join_texture(tile, meter))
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
        let tuning = self.draft.task.tuning;
        let ahead = if looks_hard { tuning.long_look_ahead } else { tuning.look_ahead };
        let with_clues = free.grown_unevenly(ahead / 2, ahead, self.grid);
        Ok(Window { free, with_clues, turns, earlier })
    }

    /// Runs the rules alone over the tiles to come, so that a plain contradiction in a late one need
    /// not wait for the hard ones before it. On noise that would double the work, so it is done only
    /// once a quick turn has failed.
    fn screen(&self, meter: &mut Meter) -> Step {
        let waiting = self.at(Stage::Waiting).filter(|&tile| tile > 0);
        let windows = Vec::from_iter(waiting.map(|tile| self.layout.rect(tile)).map(|free| {
            let with_clues = free.grown(self.draft.task.tuning.look_ahead, self.grid);
            Window { free, with_clues, turns: &[Turn::Rules], earlier: None }
        }));
        solve_all(&windows, &self.draft, meter).map(drop)
    }

    /// Takes these tiles out of the ledger, to be solved again.
    fn reopen(&mut self, tiles: Vec<usize>, stage: Stage, meter: &Meter) -> Result<(), GiveUp> {
        let Draft { task, ledger, .. } = &mut self.draft;
        for &tile in &tiles {
            meter.poll()?;
            if std::mem::replace(&mut self.tiles[tile].stage, stage) == Stage::Done {
                self.tiles[tile].earlier = Some(ledger.erase(self.layout.rect(tile)));
                self.holes.take(self.layout.rect(tile));
            }
        }
        let near = |tile| self.layout.rect(tile).grown(task.tuning.long_look_ahead, self.grid);
        tiles.into_iter().try_for_each(|tile| ledger.loosen(near(tile), meter))
    }

    /// Whether the tile is part of a texture that has yet to be tried as a whole.
    fn may_join(&self, tile: usize, meter: &Meter) -> Result<bool, GiveUp> {
        let part = self.layout.rect(tile);
        Ok(!self.tiles[tile].was_joined && is_texture(part, self.draft.task, meter)?)
    }

    /// Tries the whole texture of a tile as one window. If that solves it, the tiles round it have to be
    /// solved again to fit.
    fn join_texture(&mut self, tile: usize, meter: &mut Meter) -> Step {
        let Self { grid, layout, draft: Draft { task, .. }, .. } = *self;
        if !self.may_join(tile, meter)? {
            return Ok(());
        }
        let region = textures::region(tile, layout, task, meter)?;
        layout.touching(region).for_each(|tile| self.tiles[tile].was_joined = true);
        // A sliver of the texture may lie beyond. The tiles there will prefer what is found for it.
        let part = region.grown(SLIVER_LOOK_AHEADS * task.tuning.long_look_ahead, grid);
        let Some(sheet) = textures::solve(part, task, meter)? else { return Ok(()) };
        self.reopen(layout.touching(part.grown(1, grid)).collect(), Stage::Waiting, meter)?;
        self.holes.add(self.draft.ledger.commit(&sheet, meter)?, 0);
        for tile in layout.touching(region) {
            self.tiles[tile] = Tile { stage: Stage::Done, was_joined: true, ..Tile::default() };
        }
        Ok(())
    }
}
