//! The clues that are broken where tiles did not meet, and the windows that mend them.

use std::collections::BTreeMap;

use shtirlits_patch::Patch;

use super::rect::Rect;
use super::tiles::Claims;
use super::window::{Task, Window};

pub(super) struct Repairs {
    first_reach: usize,
    /// Tiles that were solved since the last look. Only a clue along their edges can have broken.
    suspects: Vec<Rect>,
    /// For each broken clue, how far its next repair reaches.
    broken: BTreeMap<usize, usize>,
}

impl Repairs {
    pub(super) fn new(first_reach: usize) -> Self {
        Self { first_reach, suspects: Vec::new(), broken: BTreeMap::new() }
    }

    pub(super) fn suspect(&mut self, tile: Rect) {
        self.suspects.push(tile);
    }

    /// Windows round broken clues, none of which reads what another writes. None if all clues hold.
    pub(super) fn next_windows(&mut self, patch: &Patch, armies: &[u8]) -> Vec<Window> {
        let grid = patch.shape();
        for tile in std::mem::take(&mut self.suspects) {
            let edges = tile.rim(grid).chain(tile.grown(1, grid).rim(grid));
            self.note(edges.filter(|&cell| is_broken(patch, armies, cell)));
        }
        self.broken.retain(|&cell, _| is_broken(patch, armies, cell));
        if self.broken.is_empty() {
            return Vec::new();
        }

        let mut claims = Claims::new(grid);
        let window = |(&cell, &reach): (&usize, &usize)| {
            let free = Rect::of_cell(cell, grid).grown(reach, grid);
            let read = free.grown(2, grid);
            claims.claim(read).then(|| Window {
                free,
                with_clues: free.grown(1, grid),
                finished: vec![read],
                task: Task::Plain,
            })
        };
        self.broken.iter().filter_map(window).collect()
    }

    /// The broken clues whose next repairs reach further than this.
    pub(super) fn stubborn(&self, reach: usize) -> impl Iterator<Item = usize> {
        self.broken.iter().filter(move |&(_, &own)| own > reach).map(|(&cell, _)| cell)
    }

    /// Takes a window's new armies if they leave fewer clues broken. Otherwise its clues get a
    /// wider repair next time.
    pub(super) fn apply(
        &mut self,
        window: &Window,
        new: &mut [u8],
        patch: &Patch,
        armies: &mut [u8],
    ) {
        let grid = patch.shape();
        let broken_in = |armies: &[u8]| -> Vec<usize> {
            let cells = window.with_clues.rows(grid).flatten();
            cells.filter(|&cell| is_broken(patch, armies, cell)).collect()
        };
        let before = broken_in(armies);
        window.free.swap(armies, grid, new);
        let after = broken_in(armies);
        if after.len() < before.len() {
            self.note(after.into_iter());
        } else {
            window.free.swap(armies, grid, new);
            let wider = window.free.width().max(window.free.height());
            for cell in before {
                self.broken.entry(cell).and_modify(|reach| *reach = wider.max(*reach + 1));
            }
        }
    }

    fn note(&mut self, cells: impl Iterator<Item = usize>) {
        for cell in cells {
            self.broken.entry(cell).or_insert(self.first_reach);
        }
    }
}

pub(crate) fn is_broken(patch: &Patch, armies: &[u8], cell: usize) -> bool {
    let larger = patch.shape().neighbours(cell).filter(|&other| armies[other] > armies[cell]);
    patch.clue(cell).is_some_and(|clue| larger.count() != usize::from(clue))
}
