//! Busy ground of two or three levels, such as a lattice of dots or a dither, solved as one window.
//!
//! One tile of a *texture* has many solutions, and only a far edge or defect tells which is right. So
//! its tiles choose solutions that do not fit each other, and no repair of a seam can mend that.

use solver_core::{GiveUp, Meter};

use super::cells::Cells;
use super::conjectures::{self, Conjecture};
use super::dots::Dots;
use super::hollow::hollow;
use super::placed::{Placed, Task};
use super::rect::Rect;
use super::sheet::Sheet;
use super::tiles::Tiles;
use crate::facts::{ABSENT, between};
use crate::search::{Hints, Odometer, Search, Status, Turn};
use crate::tuning::{LINK_RARITY, SLIVER_LOOK_AHEADS, TEXTURE_RARITY};

pub(super) fn is_texture(part: Rect, task: Task, meter: &Meter) -> Result<bool, GiveUp> {
    let board = Placed::new(task.patch, part).board;
    let few_levels = Cells::of_levels(&board, 3);
    let inner = few_levels.eroded(&board, task.tuning.long_look_ahead, meter)?;
    Ok(TEXTURE_RARITY * inner.busy(&board) > part.cells())
}

#[derive(Clone, Copy)]
pub(super) struct Texture<'a> {
    task: Task<'a>,
    /// It is made of whole tiles.
    pub(super) region: Rect,
}

impl<'a> Texture<'a> {
    /// The rectangle round all tiles that a walk from this one through textures can reach.
    pub(super) fn round_tile(
        first: usize,
        tiles: Tiles,
        task: Task<'a>,
        meter: &Meter,
    ) -> Result<Self, GiveUp> {
        let mut region = tiles.rect(first);
        let mut is_seen = vec![false; tiles.count()];
        let mut pending = vec![first];
        while let Some(tile) = pending.pop() {
            if !is_seen[tile] && is_texture(tiles.rect(tile), task, meter)? {
                region = region.spanning(tiles.rect(tile));
                pending.extend(tiles.around(tile));
            }
            is_seen[tile] = true;
        }
        Ok(Self { task, region })
    }

    /// A sliver of the texture may lie beyond its region. The tiles there will prefer what is found
    /// for it.
    fn free(self) -> Rect {
        self.region.grown(SLIVER_LOOK_AHEADS * self.task.tuning.long_look_ahead, self.task.grid())
    }

    /// The cells that its solution replaces or borders on.
    pub(super) fn surroundings(self) -> Rect {
        self.free().grown(1, self.task.grid())
    }

    /// A solution, if some conjecture gives one without much effort.
    pub(super) fn solve(
        self,
        dots: &Dots,
        odometer: &Odometer,
        meter: &mut Meter,
    ) -> Result<Option<Sheet>, GiveUp> {
        let Task { patch, tuning } = self.task;
        let mut placed = Placed::new(patch, self.free().grown(tuning.look_ahead, patch.shape));
        meter.count("windows", 1);
        meter.count_largest("cells in the largest window", placed.area.cells() as u64);
        let conjectures = conjectures::all(&placed.board, tuning, meter)?;
        hollow(&mut placed.board);
        // A dither has patches of dots too, but their votes are often wrong.
        let is_lattice =
            LINK_RARITY * dots.links_in(self.region, patch.shape) > self.region.cells();
        for Conjecture { cells, rise } in conjectures {
            let Some(spare_levels) = patch.max_army.checked_sub(rise) else { continue };
            // The middle leaves the most room to the ground round about.
            let floor = spare_levels / 2;
            let mut board = placed.board.clone();
            for cell in cells.iter() {
                if board.facts[cell] != ABSENT {
                    board.facts[cell] = between(floor, floor + rise);
                }
            }
            let mut preferred = vec![0; board.len()];
            if is_lattice {
                dots.prefer(&placed, &mut preferred);
            }
            let hints = Hints { preferred, ..Hints::default() };
            let mut search = Search::new(&board, hints, tuning).with_odometer(odometer);
            if search.run(&[Turn::Top], meter)? == Status::Solved {
                return Ok(Some(Sheet::read(self.free(), patch, &placed, &search)));
            }
        }
        Ok(None)
    }
}
