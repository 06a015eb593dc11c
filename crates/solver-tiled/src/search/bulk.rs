//! The rules, applied to a whole board at once before its search starts.
//!
//! At first the rules add facts to nearly every cell. Those rest on no guess, so they are never taken
//! back and need no record. A *pass* applies the rules to all cells, one *band* of consecutive cells at
//! a time, in loops that the compiler turns into vector code. Once a pass changes few cells, the search
//! goes on cell by cell.
//!
//! A function can use a processor's wide vectors only if it is inlined into the dispatch, so all are.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use solver_core::{GiveUp, Meter};

use crate::board::Board;
use crate::facts::{ABSENT, Facts, Side, negated};
use crate::four::{CORNERS, map};
use crate::rules::{block, border, clue, rank};
use crate::tuning::{BAND, CELLS_PER_BULK_NODE, CHANGE_RARITY};

/// What the passes have come to.
pub(super) struct Passes {
    /// For each cell.
    pub(super) facts: Vec<Facts>,
    /// Whether some of those contradict each other, so that the board has no solution.
    pub(super) is_refuted: bool,
    /// The facts of each cell before the last pass. A rule can still add something only round the cells
    /// that gained a fact in that pass.
    pub(super) before_last: Vec<Facts>,
    pub(super) nodes: u64,
}

/// Starts from the facts that the board gives.
pub(super) fn passes(board: &Board, uses_rank: bool, meter: &mut Meter) -> Result<Passes, GiveUp> {
    dispatch!(Level::new(), _simd => make_passes(board, uses_rank, meter))
}

#[inline(always)]
fn make_passes(board: &Board, uses_rank: bool, meter: &mut Meter) -> Result<Passes, GiveUp> {
    let inside = board.inside();
    let band_from = |start: usize| start..inside.end.min(start + BAND);
    let mut bands: Vec<Range<usize>> = inside.clone().step_by(BAND).map(band_from).collect();
    let mut facts = board.facts.clone();
    let mut before_last = Vec::new();
    let mut nodes = 0;
    loop {
        before_last.clone_from(&facts);
        for band in &bands {
            nodes += charge_band(board, band, nodes, meter)?;
            if uses_rank {
                apply_cell_rules::<true>(board, band, &mut facts);
            } else {
                apply_cell_rules::<false>(board, band, &mut facts);
            }
        }
        for band in &bands {
            apply_block_rule(board, band, &mut facts);
        }
        let changes = count_changes(&facts, &before_last);
        let are_changes_rare = CHANGE_RARITY * changes < inside.len();
        let is_refuted = has_contradiction(&facts);
        if is_refuted || are_changes_rare {
            return Ok(Passes { facts, is_refuted, before_last, nodes });
        }
        // A band sees what those before it have just gained, so facts travel far only in that direction.
        bands.reverse();
    }
}

/// Charges the meter for the work on one band, and returns how many nodes that is.
#[inline(always)]
fn charge_band(
    board: &Board,
    band: &Range<usize>,
    nodes_so_far: u64,
    meter: &mut Meter,
) -> Result<u64, GiveUp> {
    let nodes = band.len().div_ceil(CELLS_PER_BULK_NODE);
    // A trace shows each node on one cell. This moves on by one with each band, so that all cells get some.
    let offset = nodes_so_far as usize / nodes;
    for node in 0..nodes {
        let place = (offset + node * CELLS_PER_BULK_NODE) % band.len();
        board.tick(band.start + place, meter)?;
    }
    Ok(nodes as u64)
}

#[inline(always)]
fn count_changes(facts: &[Facts], earlier: &[Facts]) -> usize {
    let changes = facts.iter().zip(earlier).map(|(now, before)| u32::from(now != before));
    changes.sum::<u32>() as usize
}

#[inline(always)]
fn has_contradiction(facts: &[Facts]) -> bool {
    let mut both_ways = 0;
    for &known in facts {
        both_ways |= known & negated(known);
    }
    both_ways != 0
}

/// No band is longer than [`BAND`]. To say so lets the compiler drop its checks of the indices.
#[inline(always)]
fn length_of(band: &Range<usize>) -> usize {
    band.len().min(BAND)
}

/// Applies the rules that give a cell facts from its clue and its four neighbours.
#[inline(always)]
fn apply_cell_rules<const RANK: bool>(board: &Board, band: &Range<usize>, facts: &mut [Facts]) {
    let length = length_of(band);
    let from = |first: usize| &facts[first..][..length];
    let own = from(band.start);
    let [up, left, right, down] = map(board.neighbours(band.start), from);
    let clues = &board.clues[band.start..][..length];

    let mut next = [0; BAND];
    for i in 0..length {
        let around = [up[i], left[i], right[i], down[i]];
        let mut known = own[i];
        for side in Side::ALL {
            known |= border::from_side(known, side, around[side as usize]);
        }
        known |= clue::follows_by_counting(clues[i], known);
        if RANK {
            known |= rank::follows(clues[i].into(), known, around);
        }
        next[i] = if own[i] == ABSENT { ABSENT } else { known };
    }
    facts[band.start..][..length].copy_from_slice(&next[..length]);
}

/// Applies the block rule to each 2×2 block whose top left cell is in the band.
#[inline(always)]
fn apply_block_rule(board: &Board, band: &Range<usize>, facts: &mut [Facts]) {
    let length = length_of(band);
    let [top_left, ..] = CORNERS;
    let firsts = board.block(band.start, top_left);
    let corners = map(firsts, |first| &facts[first..][..length]);

    let mut gains = [[0; BAND]; 4];
    for i in 0..length {
        let known = map(CORNERS, |corner| corners[corner][i]);
        let [a, b, c, d] = map(known, |facts| facts != ABSENT);
        let is_whole = a & b & c & d;
        let follows = block::follows(known);
        for corner in CORNERS {
            gains[corner][i] = if is_whole { follows[corner] } else { 0 };
        }
    }
    for corner in CORNERS {
        let cells = &mut facts[firsts[corner]..][..length];
        for i in 0..length {
            cells[i] |= gains[corner][i];
        }
    }
}
