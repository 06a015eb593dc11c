//! The plan that solves all tiles, and enters them in the ledger.
//!
//! At first a tile gets only a quick turn. Once one has failed that, the rules alone are run over all
//! the rest, which then go in a wavefront. A texture in which a quick turn fails is tried once as a
//! whole. Tiles whose plateaus move are solved again in a later round. That ends, since a plateau moves
//! only for a new nogood, and there are only so many.

use std::collections::VecDeque;

use solver_core::{GiveUp, Meter};

use super::crew::{Job, Plan, carry_out};
use super::dots::Dots;
use super::halt::{Halt, Step};
use super::holes::Holes;
use super::ledger::Ledger;
use super::levels::{Agreement, PlateauLevel};
use super::order::{Order, Stage};
use super::placed::Task;
use super::plateaus::Plateaus;
use super::rect::{Margins, Rect};
use super::sheet::Sheet;
use super::textures::{Texture, is_texture};
use super::tiles::Tiles;
use super::window::{AgreedPlateaus, Solution, Window};
use crate::search::{Odometer, Status, Turn};
use crate::tuning::{HIGH_CLUE_RARITY, most_open_jobs};

/// Fills the ledger, and returns the holes that are left in it.
pub(super) fn solve_tiles(
    task: Task,
    dots: &Dots,
    ledger: &mut Ledger,
    meter: &mut Meter,
) -> Result<Holes, Halt> {
    let tiles = Tiles::new(task.grid(), task.tuning.tile_side);
    let plateaus = Plateaus::find(task, tiles, meter)?;
    let mut rounds = Rounds {
        task,
        dots,
        tiles,
        order: Order::new(tiles),
        histories: vec![History::default(); tiles.count()],
        ledger,
        holes: Holes::new(task.grid()),
        plateaus: &plateaus,
        agreement: Agreement::new(&plateaus),
        unscreened: VecDeque::new(),
        textures: VecDeque::new(),
        is_texture_busy: false,
    };
    // The tiles of a lattice of dots would pass their quick turns, but each at a level of its own.
    for tile in 0..tiles.count() {
        meter.poll()?;
        if dots.links_in(tiles.rect(tile), task.grid()) > 0 {
            rounds.join_texture(tile, meter)?;
        }
    }
    meter.count("rounds", 1);
    let most_open = most_open_jobs(task.grid().cells()).min(tiles.count());
    carry_out(&mut rounds, most_open, meter)?;
    Ok(rounds.holes)
}

/// Whether a part has as many high clues as noise, which the quick turn is made for.
fn is_rough(part: Rect, task: Task) -> bool {
    let mut high_clues = 0;
    for row in part.rows(task.grid()) {
        high_clues +=
            task.patch.clues[row].iter().map(|clue| u32::from(matches!(clue, 3 | 4))).sum::<u32>();
    }
    HIGH_CLUE_RARITY * high_clues as usize > part.cells()
}

/// What has become of a tile so far.
#[derive(Clone, Default)]
struct History {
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

enum TileJob<'a> {
    Tile(usize, Window<'a>),
    /// Runs the rules alone, so that a plain contradiction in a late tile need not wait for the hard
    /// ones before it.
    Screen(Window<'a>),
    Texture(Texture<'a>, &'a Dots),
}

/// Each has `None` if its turns ended before a verdict.
enum TileOutput {
    Tile(usize, Option<Solution>),
    Screen,
    Texture(Option<Sheet>),
}

impl Job for TileJob<'_> {
    type Output = TileOutput;

    fn solve(self, odometer: &Odometer, meter: &mut Meter) -> Result<TileOutput, Halt> {
        Ok(match self {
            Self::Tile(tile, window) => TileOutput::Tile(tile, window.solve(odometer, meter)?),
            Self::Screen(window) => {
                window.solve(odometer, meter)?;
                TileOutput::Screen
            }
            Self::Texture(texture, dots) => {
                TileOutput::Texture(texture.solve(dots, odometer, meter)?)
            }
        })
    }
}

struct Rounds<'a> {
    task: Task<'a>,
    dots: &'a Dots,
    tiles: Tiles,
    order: Order,
    histories: Vec<History>,
    ledger: &'a mut Ledger,
    holes: Holes,
    plateaus: &'a Plateaus,
    agreement: Agreement,
    /// The tiles that the rules have yet to be run over.
    unscreened: VecDeque<usize>,
    /// Those that are to be tried as a whole, one at a time. The tiles that they cover wait for that.
    textures: VecDeque<Texture<'a>>,
    /// Whether the first of them has been handed out.
    is_texture_busy: bool,
}

impl<'a> Plan for Rounds<'a> {
    type Job = TileJob<'a>;

    fn next_job(&mut self, meter: &mut Meter) -> Result<Option<TileJob<'a>>, Halt> {
        if let Some(tile) = self.unscreened.pop_front() {
            let window = Window::new(self.task, self.dots, self.tiles.rect(tile), &[Turn::Rules]);
            return Ok(Some(TileJob::Screen(window)));
        }
        if let Some(texture) = self.ready_texture() {
            self.is_texture_busy = true;
            return Ok(Some(TileJob::Texture(texture, self.dots)));
        }
        if self.order.is_round_over() {
            self.start_round(meter);
        }
        let is_held_back = |tile: usize| {
            let rect = self.tiles.rect(tile);
            self.textures.iter().any(|texture| texture.surroundings().overlaps(rect))
        };
        let Some(tile) = self.order.next_ready(is_held_back) else { return Ok(None) };
        let window = self.window_of(tile, meter)?;
        self.order.set(tile, Stage::Busy);
        Ok(Some(TileJob::Tile(tile, window)))
    }

    fn enter(&mut self, output: TileOutput, meter: &mut Meter) -> Step {
        match output {
            TileOutput::Tile(tile, Some(solution)) => self.enter_tile(tile, solution, meter)?,
            TileOutput::Tile(tile, None) => self.enter_failure(tile, meter)?,
            TileOutput::Screen => {}
            TileOutput::Texture(sheet) => self.enter_texture(sheet, meter)?,
        }
        let cells_per_tile = self.task.grid().cells() / self.tiles.count();
        meter.set_finished_cells(cells_per_tile * self.order.count_done());
        Ok(())
    }
}

impl<'a> Rounds<'a> {
    fn start_round(&mut self, meter: &Meter) {
        let outdated = self.order.at(Stage::Outdated);
        if !outdated.is_empty() {
            meter.count("rounds", 1);
        }
        for tile in outdated {
            self.order.set(tile, Stage::Waiting);
        }
    }

    /// The first texture, once none of the tiles that it would replace is busy.
    fn ready_texture(&self) -> Option<Texture<'a>> {
        let texture = *self.textures.front()?;
        let is_busy = |tile| self.order.stage(tile) == Stage::Busy;
        let has_to_wait =
            self.is_texture_busy || self.tiles.touching(texture.surroundings()).any(is_busy);
        if has_to_wait { None } else { Some(texture) }
    }

    fn window_of(&self, tile: usize, meter: &Meter) -> Result<Window<'a>, GiveUp> {
        let history = &self.histories[tile];
        let looks_hard = history.earlier.is_none() && self.has_only_hard_neighbours(tile);
        let turns = self.turns_of(tile, looks_hard, meter)?;
        let tuning = self.task.tuning;
        let ahead = if looks_hard { tuning.long_look_ahead } else { tuning.look_ahead };
        let levels = self.agreement.levels.clone();

        let mut window = Window::new(self.task, self.dots, self.tiles.rect(tile), turns);
        window.with_clues = self.with_look_ahead(tile, ahead);
        window.preferred = Some(self.ledger.copy(window.area()));
        window.earlier = history.earlier.clone();
        window.plateaus = Some(AgreedPlateaus { plateaus: self.plateaus, levels });
        Ok(window)
    }

    fn turns_of(
        &self,
        tile: usize,
        looks_hard: bool,
        meter: &Meter,
    ) -> Result<&'static [Turn], GiveUp> {
        let has_failed = self.histories[tile].has_failed;
        // A failure of the quick turn is what starts the wavefront, or the try of a whole texture.
        if !has_failed && (!self.order.is_wavefront() || self.may_join(tile, meter)?) {
            return Ok(&[Turn::Quick]);
        }
        let may_be_quick = !has_failed && is_rough(self.tiles.rect(tile), self.task);
        Ok(match (may_be_quick, looks_hard) {
            (true, true) => &[Turn::Quick, Turn::ENDLESS],
            (true, false) => Turn::USUAL,
            (false, true) => &[Turn::ENDLESS],
            (false, false) => Turn::PAST_QUICK,
        })
    }

    /// The tile with a margin, which is half as wide on the sides that the wavefront comes from.
    fn with_look_ahead(&self, tile: usize, ahead: usize) -> Rect {
        let rect = self.tiles.rect(tile);
        let origin = self.tiles.rect(self.tiles.origin());
        let margin = |is_behind: bool| if is_behind { ahead / 2 } else { ahead };
        let margins = Margins {
            top: margin(rect.top > origin.top),
            left: margin(rect.left > origin.left),
            bottom: margin(rect.top < origin.top),
            right: margin(rect.left < origin.left),
        };
        rect.with_margins(margins, self.task.grid())
    }

    /// Whether some tiles round it are done, and all of those were hard.
    fn has_only_hard_neighbours(&self, tile: usize) -> bool {
        let is_done = |&other: &usize| self.order.stage(other) == Stage::Done;
        let done: Vec<usize> = self.tiles.around(tile).filter(is_done).collect();
        !done.is_empty() && done.iter().all(|&other| self.histories[other].is_hard)
    }

    /// Whether the tile is part of a texture that has yet to be tried as a whole.
    fn may_join(&self, tile: usize, meter: &Meter) -> Result<bool, GiveUp> {
        Ok(!self.histories[tile].was_joined && is_texture(self.tiles.rect(tile), self.task, meter)?)
    }

    fn enter_tile(&mut self, tile: usize, solution: Solution, meter: &mut Meter) -> Step {
        let Solution { sheet, levels, nogoods, was_hard } = solution;
        self.holes.add_first(self.ledger.commit(&sheet, meter)?);
        let has_news = self.agreement.hear(&levels, &nogoods);
        let was_joined = self.histories[tile].was_joined;
        self.histories[tile] =
            History { is_hard: was_hard, was_joined, levels, ..History::default() };
        self.order.set(tile, Stage::Done);

        let mut suspects = vec![tile];
        if has_news {
            if self.agreement.choose_again(self.task, meter)? == Status::Refuted {
                return Err(Halt::NoSolution(Rect::whole(self.task.grid())));
            }
            suspects = self.order.at(Stage::Done);
        }
        suspects.retain(|&other| !self.agreement.levels.include(&self.histories[other].levels));
        Ok(self.reopen(&suspects, Stage::Outdated, meter)?)
    }

    /// The tile has failed its quick turn.
    fn enter_failure(&mut self, tile: usize, meter: &Meter) -> Result<(), GiveUp> {
        self.histories[tile].has_failed = true;
        self.order.set(tile, Stage::Waiting);
        if !self.order.is_wavefront() {
            // On noise, screening would double the work. The origin is solved next anyway.
            self.unscreened = self.order.at(Stage::Waiting).into();
            self.unscreened.retain(|&waiting| waiting != self.tiles.origin());
            self.order.start_wavefront();
        }
        self.join_texture(tile, meter)
    }

    /// If the tile may join a texture, puts that in line to be tried.
    fn join_texture(&mut self, tile: usize, meter: &Meter) -> Result<(), GiveUp> {
        if self.may_join(tile, meter)? {
            let texture = Texture::round_tile(tile, self.tiles, self.task, meter)?;
            for joined in self.tiles.touching(texture.region) {
                self.histories[joined].was_joined = true;
            }
            self.textures.push_back(texture);
        }
        Ok(())
    }

    /// If the first texture is solved, the tiles round it have to be solved again to fit.
    fn enter_texture(&mut self, sheet: Option<Sheet>, meter: &Meter) -> Result<(), GiveUp> {
        let texture = self.textures.pop_front().expect("it stays until it is entered");
        self.is_texture_busy = false;
        self.order.look_again();
        let Some(sheet) = sheet else { return Ok(()) };

        let replaced: Vec<usize> = self.tiles.touching(texture.surroundings()).collect();
        self.reopen(&replaced, Stage::Waiting, meter)?;
        self.holes.add_first(self.ledger.commit(&sheet, meter)?);
        for tile in self.tiles.touching(texture.region) {
            self.histories[tile] = History { was_joined: true, ..History::default() };
            self.order.set(tile, Stage::Done);
        }
        Ok(())
    }

    /// Takes these tiles out of the ledger, to be solved again.
    fn reopen(&mut self, tiles: &[usize], stage: Stage, meter: &Meter) -> Result<(), GiveUp> {
        for &tile in tiles {
            meter.poll()?;
            if self.order.stage(tile) == Stage::Done {
                let rect = self.tiles.rect(tile);
                self.histories[tile].earlier = Some(self.ledger.erase(rect));
                self.holes.take(rect);
            }
            self.order.set(tile, stage);
        }
        for &tile in tiles {
            let near =
                self.tiles.rect(tile).grown(self.task.tuning.long_look_ahead, self.task.grid());
            self.ledger.loosen(near, meter)?;
        }
        Ok(())
    }
}
