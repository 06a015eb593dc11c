//! Busy ground of two or three levels, such as a lattice of dots or a dither, solved as one window.
//!
//! One tile of a *texture* has many solutions, and only a far edge or defect tells which is right. So
//! its tiles choose solutions that do not fit each other, and no repair of a seam can mend that.

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::conjectures::{Cells, Conjecture, conjectures};
use super::ledger::Sheet;
use super::placed::Placed;
use super::rect::Rect;
use super::tiles::Tiles;
use super::window::read_sheet;
use crate::facts::{ABSENT, between};
use crate::search::{Hints, Search, Status, Turn};
use crate::tuning::{TEXTURE_RARITY, Tuning};

pub(super) fn is_texture(
    patch: &Patch,
    part: Rect,
    tuning: Tuning,
    meter: &Meter,
) -> Result<bool, GiveUp> {
    let board = Placed::new(patch, part).board;
    let few_levels = Cells::of_few_levels(&board, tuning, meter)?;
    Ok(TEXTURE_RARITY * few_levels.busy(&board) > part.cells())
}

/// The rectangle round all tiles that a walk from this one through textures can reach.
pub(super) fn region_of(
    tile: usize,
    tiles: Tiles,
    patch: &Patch,
    tuning: Tuning,
    meter: &Meter,
) -> Result<Rect, GiveUp> {
    let (mut region, mut pending) = (tiles.rect(tile), vec![tile]);
    let mut is_seen = vec![false; tiles.count()];
    while let Some(tile) = pending.pop() {
        if !std::mem::replace(&mut is_seen[tile], true)
            && is_texture(patch, tiles.rect(tile), tuning, meter)?
        {
            region = region.spanning(tiles.rect(tile));
            pending.extend(tiles.around(tile));
        }
    }
    Ok(region)
}

/// A solution of the region, if some conjecture gives one without much effort.
pub(super) fn solve(
    region: Rect,
    patch: &Patch,
    tuning: Tuning,
    meter: &mut Meter,
) -> Result<Option<Sheet>, GiveUp> {
    let mut placed = Placed::new(patch, region.grown(tuning.look_ahead, patch.shape()));
    meter.counters().inspect(|it| it.raise("largest window", placed.area.cells() as u64));
    let conjectures = conjectures(&placed.board, tuning, meter)?;
    placed.hollow();

    for Conjecture { cells, rise } in conjectures {
        // The middle leaves the most room to the ground round about.
        let Some(spare) = patch.max_army().checked_sub(rise) else { continue };
        let (floor, mut facts) = (spare / 2, placed.facts.clone());
        let on_board = cells.iter().filter(|&cell| placed.facts[cell] != ABSENT);
        on_board.for_each(|cell| facts[cell] = between(floor, floor + rise));
        let mut search = Search::new(&placed.board, facts, Hints::none(&placed.board), tuning);
        if search.run(&[Turn::Top], meter)? == Status::Solved {
            let sheet = read_sheet(region, patch, &placed, &search);
            return Ok(Some(Sheet { is_cramped: true, ..sheet }));
        }
    }
    Ok(None)
}
