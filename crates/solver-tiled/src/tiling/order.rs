//! Which tile is ready to be solved.
//!
//! Easy ground fits on any side, so at first a tile waits only for the neighbours of an earlier
//! *colour*. Hard ground goes in a *wavefront*: each tile waits for the one above it and the one to its
//! left, so it has to fit on two sides only.
//!
//! ```text
//! colours   0 1 0 1      wavefront   0 1 2 3
//!           2 3 2 3                  1 2 3 4
//!           0 1 0 1                  2 3 4 5
//! ```
//!
//! A *round* is one pass over the tiles. Those that become outdated in it are solved again in the next.

use std::collections::BTreeSet;

use super::tiles::Tiles;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Waiting,
    /// Its window has been handed out.
    Busy,
    /// Its comparisons are in the ledger.
    Done,
    /// One of its plateaus has moved since, so it waits for the next round.
    Outdated,
}

pub(super) struct Order {
    tiles: Tiles,
    stages: Vec<Stage>,
    is_wavefront: bool,
    /// Every tile that is ready is among these.
    candidates: BTreeSet<usize>,
    done: usize,
    unfinished: usize,
}

impl Order {
    pub(super) fn new(tiles: Tiles) -> Self {
        let count = tiles.count();
        Self {
            tiles,
            stages: vec![Stage::Waiting; count],
            is_wavefront: false,
            candidates: (0..count).collect(),
            done: 0,
            unfinished: count,
        }
    }

    pub(super) fn stage(&self, tile: usize) -> Stage {
        self.stages[tile]
    }

    /// The tiles at this stage.
    pub(super) fn at(&self, stage: Stage) -> Vec<usize> {
        (0..self.stages.len()).filter(|&tile| self.stages[tile] == stage).collect()
    }

    pub(super) fn count_done(&self) -> usize {
        self.done
    }

    /// Whether no tile is waiting or busy.
    pub(super) fn is_round_over(&self) -> bool {
        self.unfinished == 0
    }

    pub(super) fn is_wavefront(&self) -> bool {
        self.is_wavefront
    }

    pub(super) fn start_wavefront(&mut self) {
        self.is_wavefront = true;
        self.look_again();
    }

    /// For when a tile that the caller has held back may be free.
    pub(super) fn look_again(&mut self) {
        self.candidates.extend(self.at(Stage::Waiting));
    }

    pub(super) fn set(&mut self, tile: usize, stage: Stage) {
        self.done -= usize::from(self.stages[tile] == Stage::Done);
        self.unfinished -= usize::from(self.is_unfinished(tile));
        self.stages[tile] = stage;
        self.done += usize::from(self.stages[tile] == Stage::Done);
        self.unfinished += usize::from(self.is_unfinished(tile));
        self.candidates.extend(self.tiles.around(tile));
    }

    /// The first tile that is ready and not held back.
    pub(super) fn next_ready(&mut self, is_held_back: impl Fn(usize) -> bool) -> Option<usize> {
        while let Some(tile) = self.candidates.pop_first() {
            if self.is_ready(tile) && !is_held_back(tile) {
                return Some(tile);
            }
        }
        None
    }

    fn is_ready(&self, tile: usize) -> bool {
        let has_to_wait_for = |other: usize| {
            if self.is_wavefront {
                let is_earlier =
                    self.tiles.distance_from_origin(other) < self.tiles.distance_from_origin(tile);
                let is_in_the_way = is_earlier && self.is_unfinished(other);
                let is_busy = self.stages[other] == Stage::Busy;
                self.tiles.share_a_seam(tile, other) && (is_in_the_way || is_busy)
            } else {
                self.is_unfinished(other) && self.tiles.colour(other) < self.tiles.colour(tile)
            }
        };
        self.stages[tile] == Stage::Waiting && !self.tiles.around(tile).any(has_to_wait_for)
    }

    fn is_unfinished(&self, tile: usize) -> bool {
        matches!(self.stages[tile], Stage::Waiting | Stage::Busy)
    }
}
