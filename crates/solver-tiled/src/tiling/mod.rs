//! Cuts the grid into tiles, solves them in rounds, and repairs the seams.
//!
//! The windows of a round read the same armies and write apart, in a fixed order, so threads cannot
//! change the answer. A round takes the first of these that has any work:
//!
//! 1. untouched tiles, none next to another;
//! 2. all tiles whose plateaus have moved;
//! 3. repairs round the clues that are still broken.
//!
//! Where a tile or a repair in a texture fails, all tiles of that texture get one round as one window.
//!
//! | module | job |
//! | --- | --- |
//! | `tiles`, `rect` | the geometry |
//! | `window`, `placed`, `hollow` | one piece of the grid as a board |
//! | `groups`, `plateaus` | the plateaus that tiles share, and their levels |
//! | `round` | the threads |
//! | `repairs` | the broken clues |
//! | `textures` | ground of few levels, which tiles cannot solve apart |
//! | `conjectures` | the height of that ground |
//! | `screening` | a look over all tiles for a plain contradiction |
//!
//! # Why it ends
//!
//! A tile is outdated only if a plateau moves. That takes a first level for it or a new nogood,
//! and there are only so many of those. A texture is tried as a whole only once. In between, a repair
//! either leaves fewer broken clues or comes back with twice the reach. A repair that reaches across
//! the grid keeps none of the old armies, so it leaves no clue broken.

mod conjectures;
mod groups;
mod hollow;
mod placed;
mod plateaus;
mod rect;
mod repairs;
mod round;
mod screening;
#[cfg(test)]
mod tests;
mod textures;
mod tiles;
mod window;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use crate::facts::Side;
use crate::memory::need_room;
use crate::search::{self, Refuted};
use crate::tuning::{MOST_SOLID_CELLS, Tuning};
use placed::Placed;
use plateaus::{Level, Plateaus};
pub(crate) use rect::Rect;
use repairs::Repairs;
pub(crate) use repairs::is_broken;
use screening::Screening;
use textures::{has_texture, region_of};
use tiles::{Claims, Tiles};
use window::{Solution, Surroundings, Task, UNSET, Window};

/// What ends the rounds early.
pub(crate) enum Halt {
    /// No armies fit the clues in this part.
    NoSolution(Rect),
    GaveUp(GiveUp),
}

/// Which window is named where several of a round have no solution.
#[derive(Clone, Copy)]
pub(crate) enum Blame {
    /// The quickest, which stops all the others.
    Any,
    /// The first that was started, so that threads cannot change it. It stops only later ones.
    First,
}

impl From<GiveUp> for Halt {
    fn from(why: GiveUp) -> Self {
        Self::GaveUp(why)
    }
}

#[derive(Clone, Default)]
struct Tile {
    state: State,
    /// The levels in its latest solution.
    levels: Vec<Level>,
    /// Whether it has been tried as part of a whole texture.
    was_joined: bool,
    has_used_slope_mode: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Untouched,
    /// Solved, with some plateau at another level than the agreed one.
    Outdated,
    Finished,
}

struct Rounds<'a> {
    patch: &'a Patch<'a>,
    tuning: Tuning,
    blame: Blame,
    layout: Tiles,
    tiles: Vec<Tile>,
    plateaus: Plateaus,
    repairs: Repairs,
    screening: Screening<'a>,
    armies: Vec<u8>,
}

/// The armies, row by row.
pub(crate) fn solve(
    patch: &Patch,
    tuning: Tuning,
    blame: Blame,
    meter: &mut Meter,
) -> Result<Vec<u8>, Halt> {
    let grid = patch.shape();
    let is_lone = grid.cells() <= tuning.lone_cells();
    let layout = Tiles::new(grid, if is_lone { tuning.lone_side } else { tuning.tile_side });
    let plateaus = Plateaus::find(patch, layout, tuning, meter)?;
    need_room(grid.cells(), size_of_val(&UNSET))?;
    let mut rounds = Rounds {
        patch,
        tuning,
        blame,
        layout,
        tiles: vec![Tile::default(); layout.count()],
        plateaus,
        repairs: Repairs::new(tuning.repair_reach),
        screening: Screening::new(patch, layout),
        armies: vec![UNSET; grid.cells()],
    };
    // Left to the threads, the screening could name another part on each run.
    if matches!(blame, Blame::First)
        && let Some(part) = rounds.screening.run(meter)?
    {
        return Err(Halt::NoSolution(part));
    }
    loop {
        meter.poll()?;
        let tiles = rounds.next_tiles();
        if !tiles.is_empty() {
            rounds.solve_tiles(&tiles, meter)?;
            continue;
        }
        let windows = rounds.repairs.next_windows(patch, &rounds.armies);
        if windows.is_empty() {
            debug_assert!(is_solution(patch, &rounds.armies), "the rounds ended too soon");
            return Ok(rounds.armies);
        }
        match rounds.stubborn_texture() {
            Some(tile) => rounds.solve_texture(tile, meter)?,
            None => rounds.repair(windows, meter)?,
        }
    }
}

/// For a part that has no solution: cells of the patch whose clues were enough to show that. `None`
/// if the part is too large or too hard to tell.
pub(crate) fn needed_clues(
    patch: &Patch,
    part: Rect,
    tuning: Tuning,
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>, GiveUp> {
    if part.cells() > tuning.most_traced_cells {
        return Ok(None);
    }
    let mut placed = Placed::new(patch, part)?;
    let mut facts = placed.root_facts(patch, part);
    if part.cells() > MOST_SOLID_CELLS {
        hollow::hollow(&mut placed.board, &mut facts);
    }
    let cells = search::needed_clues(&placed.board, facts, tuning.search, meter)?;
    Ok(cells.map(|cells| cells.into_iter().map(|cell| placed.in_grid(cell)).collect()))
}

/// Looks at every cell, where the rounds look only along the seams.
fn is_solution(patch: &Patch, armies: &[u8]) -> bool {
    (0..armies.len())
        .all(|cell| armies[cell] <= patch.max_army() && !is_broken(patch, armies, cell))
}

impl Rounds<'_> {
    fn next_tiles(&self) -> Vec<usize> {
        if self.tiles_in(State::Untouched).next().is_none() {
            return self.tiles_in(State::Outdated).collect();
        }
        let grid = self.patch.shape();
        let mut claims = Claims::new(grid);
        let is_clear = |&tile: &usize| claims.claim(self.layout.rect(tile).grown(1, grid));
        self.tiles_in(State::Untouched).filter(is_clear).collect()
    }

    fn tiles_in(&self, state: State) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(move |&tile| self.tiles[tile].state == state)
    }

    fn solve_tiles(&mut self, tiles: &[usize], meter: &mut Meter) -> Result<(), Halt> {
        let grid = self.patch.shape();
        let windows: Vec<Window> = tiles.iter().map(|&tile| self.window_of(tile)).collect();
        let (mut solutions, mut left) = (Vec::new(), Vec::new());
        for (&tile, solution) in tiles.iter().zip(self.solve_all(&windows, meter)?) {
            let Some(mut solution) = solution else {
                left.push(tile);
                continue;
            };
            self.layout.rect(tile).swap(&mut self.armies, grid, &mut solution.armies);
            self.tiles[tile].has_used_slope_mode |= solution.used_slope_mode;
            self.finish(tile, solution.levels.clone());
            solutions.push(solution);
        }
        self.agree_on_levels(solutions, meter)?;
        for tile in left {
            if !self.tiles[tile].was_joined {
                self.solve_texture(tile, meter)?;
            }
        }
        let finished = self.tiles_in(State::Finished).count();
        meter.show_cells(grid.cells() / self.tiles.len() * finished);
        Ok(())
    }

    fn finish(&mut self, tile: usize, levels: Vec<Level>) {
        self.tiles[tile] = Tile { state: State::Finished, levels, ..self.tiles[tile] };
        if self.tiles.len() > 1 {
            self.repairs.suspect(self.layout.rect(tile));
        }
    }

    /// A tile in which small repairs have failed on a texture.
    fn stubborn_texture(&self) -> Option<usize> {
        let grid = self.patch.shape();
        self.repairs.stubborn(self.tuning.texture_reach).find_map(|cell| {
            let spot = Rect::of_cell(cell, grid);
            let tile = self.layout.touching(spot).find(|&tile| !self.tiles[tile].was_joined)?;
            has_texture(self.patch, spot.grown(self.tuning.texture_reach, grid)).then_some(tile)
        })
    }

    /// Solves a tile's whole texture as one window. The tiles round it are then solved again to fit.
    /// If the window is left, its tiles go on from where they were.
    fn solve_texture(&mut self, tile: usize, meter: &mut Meter) -> Result<(), Halt> {
        let (grid, free) = (self.patch.shape(), region_of(tile, self.patch, self.layout));
        let with_clues = free.grown(1 + self.tuning.texture_look_ahead, grid);
        let window = Window { free, with_clues, finished: Vec::new(), task: Task::Texture };
        self.layout.touching(free).for_each(|tile| self.tiles[tile].was_joined = true);
        let Some(mut solution) = self.solve_all(&[window], meter)?.remove(0) else { return Ok(()) };
        free.swap(&mut self.armies, grid, &mut solution.armies);
        for tile in self.layout.touching(free.grown(1, grid)) {
            self.tiles[tile] = Tile { was_joined: self.tiles[tile].was_joined, ..Tile::default() };
        }
        for tile in self.layout.touching(free) {
            let cells = self.layout.rect(tile).rows(grid).flatten();
            let levels = self.plateaus.levels_in(cells, &self.armies);
            self.plateaus.overrule(&levels);
            self.finish(tile, levels);
        }
        self.find_outdated();
        Ok(())
    }

    fn repair(&mut self, mut windows: Vec<Window>, meter: &mut Meter) -> Result<(), Halt> {
        windows.iter_mut().for_each(|window| window.task = self.task_in(window.free));
        meter.counters().inspect(|counters| counters.add("repairs", windows.len() as u64));
        let mut solutions = Vec::from_iter(self.solve_all(&windows, meter)?.into_iter().flatten());
        for (window, solution) in windows.iter().zip(&mut solutions) {
            // One that had to move a plateau waits for the tiles to follow.
            if solution.nogoods.is_empty() {
                self.repairs.apply(window, &mut solution.armies, self.patch, &mut self.armies);
            }
        }
        self.agree_on_levels(solutions, meter)
    }

    fn agree_on_levels(&mut self, solutions: Vec<Solution>, meter: &mut Meter) -> Result<(), Halt> {
        let mut is_news = false;
        for Solution { levels, nogoods, .. } in solutions {
            is_news |= self.plateaus.hear(&levels, nogoods);
        }
        if is_news {
            let chosen = self.plateaus.choose_levels(self.tuning.search, meter)?;
            chosen.map_err(|Refuted| Halt::NoSolution(Rect::whole(self.patch.shape())))?;
            self.find_outdated();
        }
        Ok(())
    }

    fn find_outdated(&mut self) {
        for tile in self.tiles.iter_mut().filter(|tile| !tile.levels.is_empty()) {
            let agrees = tile.levels.iter().all(|level| self.plateaus.is_agreed(*level));
            tile.state = if agrees { State::Finished } else { State::Outdated };
        }
    }

    /// A tile looks ahead into its unfinished neighbours, so that it seldom leaves them no solution.
    fn window_of(&self, tile: usize) -> Window {
        let (grid, free) = (self.patch.shape(), self.layout.rect(tile));
        let is_finished = |other: usize| self.tiles[other].state == State::Finished;
        let margins = Side::ALL.map(|side| {
            let nudged =
                free.grown_by_side(Side::ALL.map(|other| usize::from(other == side)), grid);
            let is_closed =
                self.layout.touching(nudged).all(|other| other == tile || is_finished(other));
            if is_closed { 1 } else { 1 + self.tuning.look_ahead }
        });
        let with_clues = free.grown_by_side(margins, grid);
        let finished =
            self.layout.touching(with_clues.grown(1, grid)).filter(|&other| is_finished(other));
        let finished = finished.map(|other| self.layout.rect(other)).collect();
        let can_be_joined =
            grid.cells() > self.tuning.small_grid_cells && !self.tiles[tile].was_joined;
        let task = if can_be_joined && has_texture(self.patch, free) {
            Task::TextureTile
        } else {
            self.task_in(with_clues)
        };
        Window { free, with_clues, finished, task }
    }

    /// Where every solved tile has needed the slope mode, the lighter ones are not tried again.
    fn task_in(&self, part: Rect) -> Task {
        let near = self.layout.touching(part).map(|tile| &self.tiles[tile]);
        let mut solved = near.filter(|tile| tile.state != State::Untouched).peekable();
        let is_slope = solved.peek().is_some() && solved.all(|tile| tile.has_used_slope_mode);
        if is_slope { Task::Slope } else { Task::Plain }
    }

    fn solve_all(
        &self,
        windows: &[Window],
        meter: &mut Meter,
    ) -> Result<Vec<Option<Solution>>, Halt> {
        let Self { patch, armies, plateaus, tuning, .. } = self;
        let around = Surroundings { patch, armies, plateaus, tuning: *tuning };
        round::solve_all(windows, &around, &self.screening, self.blame, meter)
    }
}
