//! Busy ground of two or three levels, such as a lattice of dots or a dither, solved as one window.
//!
//! One tile of a *texture* has many solutions, and only a far edge or defect tells which is right. So
//! its tiles choose solutions that do not fit each other, and no repair of a seam can mend that.

use solver_core::{GiveUp, Meter};

use super::conjectures::{self, Cells, Conjecture};
use super::hollow::hollow;
use super::ledger::Sheet;
use super::placed::{Placed, Task};
use super::rect::Rect;
use super::tiles::Tiles;
use super::window::read_sheet;
use crate::facts::{ABSENT, between};
use crate::search::{Hints, Search, Status, Turn};
use crate::tuning::TEXTURE_RARITY;

pub(super) fn is_texture(part: Rect, task: Task, meter: &Meter) -> Result<bool, GiveUp> {
    let (board, rim) = (Placed::new(task.patch, part).board, task.tuning.long_look_ahead);
    let few_levels = Cells::of_levels(&board, 3).eroded(&board, rim, meter)?;
    Ok(TEXTURE_RARITY * few_levels.busy(&board) > part.cells())
}

/// The rectangle round all tiles that a walk from this one through textures can reach.
pub(super) fn region(from: usize, tiles: Tiles, task: Task, meter: &Meter) -> Result<Rect, GiveUp> {
    let (mut region, mut pending) = (tiles.rect(from), vec![from]);
    let mut is_seen = vec![false; tiles.count()];
    while let Some(tile) = pending.pop() {
        let is_new = !std::mem::replace(&mut is_seen[tile], true);
        if is_new && is_texture(tiles.rect(tile), task, meter)? {
            region = region.spanning(tiles.rect(tile));
            pending.extend(tiles.around(tile));
        }
    }
    Ok(region)
}

/// A solution of the region, if some conjecture gives one without much effort.
pub(super) fn solve(region: Rect, task: Task, meter: &mut Meter) -> Result<Option<Sheet>, GiveUp> {
    let Task { patch, tuning } = task;
    let mut placed = Placed::new(patch, region.grown(tuning.look_ahead, patch.shape));
    meter.count_largest("cells in the largest window", placed.area.cells() as u64);
    let conjectures = conjectures::all(&placed.board, tuning, meter)?;
    hollow(&mut placed.board);
    for Conjecture { cells, rise } in conjectures {
        // The middle leaves the most room to the ground round about.
        let Some(spare) = patch.max_army.checked_sub(rise) else { continue };
        let (floor, mut board) = (spare / 2, placed.board.clone());
        let on_board = cells.iter().filter(|&cell| placed.board.facts[cell] != ABSENT);
        on_board.for_each(|cell| board.facts[cell] = between(floor, floor + rise));
        let mut search = Search::new(&board, Hints::default(), tuning);
        if search.run(&[Turn::Top], meter)? == Status::Solved {
            return Ok(Some(read_sheet(region, patch, &placed, &search)));
        }
    }
    Ok(None)
}
