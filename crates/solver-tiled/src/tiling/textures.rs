//! Finds busy ground of two or three levels, and among that the *textures*, such as a lattice of dots or
//! a dither, in which few zeros are neighbours.
//!
//! A tile of a texture has many solutions that fit no others, since only a far edge or defect tells which
//! of its zeros are the dots. No repair of a seam mends that. So where a texture gives trouble, all its
//! tiles are solved again as one window.

use shtirlits_patch::Patch;

use super::rect::Rect;
use super::tiles::Tiles;
use crate::tuning::{
    BUSY_ZERO_PAIR_PERCENT, TEXTURE_BLOCK_SIDE, TEXTURE_DEPTH, TEXTURE_ZERO_PAIR_PERCENT,
};

/// Whether some block of this part is busy, and could be of few levels.
pub(super) fn has_few_levels(patch: &Patch, part: Rect) -> bool {
    has_shallow_block(patch, part, BUSY_ZERO_PAIR_PERCENT)
}

/// Whether some block of this part is a texture.
pub(super) fn has_texture(patch: &Patch, part: Rect) -> bool {
    has_shallow_block(patch, part, TEXTURE_ZERO_PAIR_PERCENT)
}

/// Whether, in some block, at most this share of the cells are zeros with another to the right, and all
/// cells could lie near the top. The first test is quick, and the second soon fails on other ground.
fn has_shallow_block(patch: &Patch, part: Rect, zero_pair_percent: usize) -> bool {
    part.blocks(TEXTURE_BLOCK_SIDE).any(|block| {
        let is_idle = |clue: u8| !(1..=4).contains(&clue);
        let zero_pairs = |row: &[u8]| {
            let pairs = row.iter().zip(&row[1..]);
            pairs.map(|(&left, &right)| u16::from(is_idle(left) & is_idle(right))).sum::<u16>()
        };
        let rows = || block.rows(patch.shape());
        let pairs: u16 = rows().map(|row| zero_pairs(&patch.clues()[row])).sum();
        100 * usize::from(pairs) <= zero_pair_percent * block.cells()
            && rows().flatten().all(|cell| can_be_near_top(patch, cell, TEXTURE_DEPTH))
    })
}

/// Whether enough of its neighbours could be larger for a cell to lie at most `depth` below the top.
fn can_be_near_top(patch: &Patch, cell: usize, depth: u8) -> bool {
    let Some(clue @ 1..) = patch.clue(cell) else { return true };
    let is_higher = |&other: &usize| depth > 0 && can_be_near_top(patch, other, depth - 1);
    patch.shape().neighbours(cell).filter(is_higher).nth(usize::from(clue) - 1).is_some()
}

/// The smallest rectangle that holds this tile, and every tile with a texture that it is joined to.
pub(super) fn region_of(tile: usize, patch: &Patch, layout: Tiles) -> Rect {
    let (mut region, mut pending) = (layout.rect(tile), vec![tile]);
    let mut is_seen = vec![false; layout.count()];
    while let Some(tile) = pending.pop() {
        region = region.joined(layout.rect(tile));
        for other in layout.touching(layout.rect(tile).grown(1, patch.shape())) {
            if !std::mem::replace(&mut is_seen[other], true)
                && has_texture(patch, layout.rect(other))
            {
                pending.push(other);
            }
        }
    }
    region
}
