//! Looks over all tiles for a contradiction that the rules show without any search.
//!
//! Otherwise one in a late tile would wait for all the hard tiles before it. On easy ground the look
//! would double the work, so it starts only once some window has proved hard. It leaves nothing behind
//! but a refutation, so when it starts and who does it cannot change the answer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::hollow::hollow;
use super::placed::Placed;
use super::rect::Rect;
use super::tiles::Tiles;
use crate::search::is_plainly_refuted;
use crate::tuning::SCREENING_OVERLAP;

pub(super) struct Screening<'a> {
    patch: &'a Patch<'a>,
    layout: Tiles,
    /// The first tile that no thread has taken yet.
    next: AtomicUsize,
}

impl<'a> Screening<'a> {
    pub(super) fn new(patch: &'a Patch<'a>, layout: Tiles) -> Self {
        // A lone tile's own search starts with the same look.
        Self { patch, layout, next: usize::from(layout.count() == 1).into() }
    }

    /// Takes tiles until none is left, or some part has no solution.
    pub(super) fn run(&self, meter: &mut Meter) -> Result<Option<Rect>, GiveUp> {
        let take = |tile| (tile < self.layout.count()).then_some(tile + 1);
        while let Ok(tile) = self.next.fetch_update(Relaxed, Relaxed, take) {
            let part = self.layout.rect(tile).grown(SCREENING_OVERLAP, self.patch.shape());
            let mut placed = Placed::new(self.patch, part)?;
            let mut facts = placed.root_facts(self.patch, part);
            hollow(&mut placed.board, &mut facts);
            if is_plainly_refuted(&placed.board, facts, meter)? {
                self.next.store(self.layout.count(), Relaxed);
                return Ok(Some(part));
            }
        }
        Ok(None)
    }
}
