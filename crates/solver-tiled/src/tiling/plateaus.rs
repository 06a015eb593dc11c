//! The wide plateaus that tiles share.
//!
//! Neighbours that both have clue 0 are equal, so a connected group of zeros is a *plateau* with one
//! level. A wide one ties far tiles together: if any tile wastes a level between two plateaus, all the
//! others lose it, and no repair at their seams can win it back. So the tiles agree on its level.

use std::cmp::Reverse;

use solver_core::{GiveUp, Meter};

use super::groups::Groups;
use super::placed::{Placed, Task};
use super::tiles::Tiles;
use crate::facts::Literal;
use crate::search::Nogood;

/// A shared plateau. The larger ones have the lower numbers, and the first choice of level. In a
/// nogood its number stands in the place of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlateauId(pub(super) usize);

/// One cell of a board for each piece of a shared plateau. Its level spreads from there.
pub(super) struct Marker {
    pub(super) plateau: PlateauId,
    pub(super) cell: usize,
}

/// Makes nogoods among the cells of these markers into nogoods among their plateaus.
pub(super) fn renumbered(mut nogoods: Vec<Nogood>, markers: &[Marker]) -> Vec<Nogood> {
    for literal in nogoods.iter_mut().flatten() {
        let marker = markers.iter().find(|marker| marker.cell == literal.cell());
        let PlateauId(number) = marker.expect("only markers are assumed").plateau;
        *literal = Literal::new(number, literal.fact());
    }
    nogoods
}

#[derive(Default)]
pub(super) struct Plateaus {
    groups: Groups,
    /// For each group, its plateau if it is large enough.
    ids: Vec<Option<PlateauId>>,
    count: usize,
}

impl Plateaus {
    /// Those that lie in several tiles and are large enough.
    pub(super) fn find(task: Task, tiles: Tiles, meter: &Meter) -> Result<Self, GiveUp> {
        let groups = Groups::find(task.patch, tiles, meter)?;
        let sizes = &groups.sizes;
        let is_large = |&group: &usize| sizes[group] >= task.tuning.shared_plateau;
        let mut shared: Vec<usize> = (0..sizes.len()).filter(is_large).collect();
        if shared.is_empty() {
            return Ok(Self::default());
        }
        shared.sort_by_key(|&group| Reverse(sizes[group]));
        let mut ids = vec![None; sizes.len()];
        for (number, &group) in shared.iter().enumerate() {
            ids[group] = Some(PlateauId(number));
        }
        Ok(Self { groups, ids, count: shared.len() })
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn at(&self, cell: usize) -> Option<PlateauId> {
        self.ids[self.groups.at(cell)?]
    }

    /// Zeros with no zero above or to the left: each piece has one at least. The largest plateau first.
    pub(super) fn markers(&self, placed: &Placed) -> Vec<Marker> {
        let mut markers = Vec::new();
        if self.count == 0 {
            return markers;
        }
        let board = &placed.board;
        for row in placed.rows(placed.area) {
            let from = |first: usize| &board.clues[first..][..row.on_board.len()];
            let start = row.on_board.start;
            let [own, above, before] = [start, start - board.stride, start - 1].map(from);
            let is_corner = |i: usize| (own[i] == 0) & (above[i] != 0) & (before[i] != 0);
            // Most rows have none, and to count them takes many cells at a time.
            if (0..own.len()).map(|i| u32::from(is_corner(i))).sum::<u32>() == 0 {
                continue;
            }
            for i in 0..own.len() {
                if is_corner(i)
                    && let Some(plateau) = self.at(row.in_grid.start + i)
                {
                    markers.push(Marker { plateau, cell: start + i });
                }
            }
        }
        markers.sort_by_key(|marker| marker.plateau);
        markers
    }
}
