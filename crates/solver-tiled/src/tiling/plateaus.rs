//! The wide plateaus that tiles share, and the level that they agree on for each.
//!
//! Neighbours that both have clue 0 are equal, so a connected group of zeros is a *plateau* with one
//! level. A wide one ties far tiles together: if any tile wastes a level between two plateaus, all the
//! others lose it, and no repair at their seams can win it back. So the first tile that meets a plateau
//! gives it a level, and the others assume that. A tile that cannot meet those levels uses others, and
//! returns a *nogood*, such as "this plateau at 7 or more, and that one at 8 or less". The levels are
//! then chosen again, as the nogoods allow (*Benders decomposition*).

use std::cmp::Reverse;
use std::collections::BTreeSet;

use solver_core::{GiveUp, Meter};

use super::groups::Groups;
use super::placed::{Placed, Task};
use super::tiles::Tiles;
use crate::board::Board;
use crate::facts::{Literal, between, high, middle};
use crate::search::{Assumption, Hints, Nogood, Search, Status, Turn};

/// A shared plateau. The larger ones have the lower numbers, and the first choice of level. In a
/// nogood its number stands in the place of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlateauId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlateauLevel {
    pub(super) plateau: PlateauId,
    pub(super) army: u8,
}

/// One cell of a board for each piece of a shared plateau. Its level spreads from there.
pub(super) struct Marker {
    plateau: PlateauId,
    cell: usize,
}

impl Marker {
    /// The level of its plateau in a solved search.
    pub(super) fn level(&self, search: &Search) -> PlateauLevel {
        PlateauLevel { plateau: self.plateau, army: middle(search.facts()[self.cell]) }
    }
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
    /// For each plateau, its agreed level. `None` until a tile has given it one.
    levels: Vec<Option<u8>>,
    nogoods: BTreeSet<Nogood>,
}

impl Plateaus {
    /// Those that lie in several tiles and are large enough.
    pub(super) fn find(task: Task, tiles: Tiles, meter: &Meter) -> Result<Self, GiveUp> {
        let groups = Groups::find(task.patch, tiles, meter)?;
        let (sizes, least_cells) = (&groups.sizes, task.tuning.shared_plateau);
        let mut shared = Vec::from_iter((0..sizes.len()).filter(|&it| sizes[it] >= least_cells));
        shared.sort_by_key(|&group| Reverse(sizes[group]));
        let mut ids = vec![None; sizes.len()];
        for (number, &group) in shared.iter().enumerate() {
            ids[group] = Some(PlateauId(number));
        }
        let groups = if shared.is_empty() { Groups::default() } else { groups };
        Ok(Self { groups, ids, levels: vec![None; shared.len()], nogoods: BTreeSet::new() })
    }

    pub(super) fn at(&self, cell: usize) -> Option<PlateauId> {
        self.ids[self.groups.at(cell)?]
    }

    /// Zeros with no zero above or to the left: each piece has one at least. The largest plateau first.
    pub(super) fn markers(&self, placed: &Placed) -> Vec<Marker> {
        let (mut markers, clues) = (Vec::new(), &placed.board.clues);
        for (cell, in_grid) in placed.cells().take_while(|_| !self.levels.is_empty()) {
            let [up, left, ..] = placed.board.neighbours(cell);
            if (clues[cell] == 0) & (clues[up] != 0) & (clues[left] != 0) {
                markers.extend(self.at(in_grid).map(|plateau| Marker { plateau, cell }));
            }
        }
        markers.sort_by_key(|marker| marker.plateau);
        markers
    }

    /// That the marker has the agreed level, if there is one yet.
    pub(super) fn assumption(&self, marker: &Marker) -> Option<Assumption> {
        Some(Assumption { cell: marker.cell, army: self.levels[marker.plateau.0]? })
    }

    pub(super) fn are_agreed(&self, levels: &[PlateauLevel]) -> bool {
        levels.iter().all(|level| self.levels[level.plateau.0] == Some(level.army))
    }

    /// Takes in what a window found, and returns whether any of its nogoods is new.
    pub(super) fn hear(&mut self, levels: &[PlateauLevel], nogoods: &[Nogood]) -> bool {
        for level in levels {
            self.levels[level.plateau.0].get_or_insert(level.army);
        }
        let known = self.nogoods.len();
        for nogood in nogoods {
            self.nogoods.insert(BTreeSet::from_iter(nogood).into_iter().copied().collect());
        }
        self.nogoods.len() > known
    }

    /// Gives each plateau in turn the level nearest to its present one that the nogoods allow. If they
    /// allow none, the grid has no solution.
    pub(super) fn agree(&mut self, task: Task, meter: &mut Meter) -> Result<Status, GiveUp> {
        // The same search serves, on a row of cells that have no clues and no neighbours.
        let (mut board, mut hints) = (Board::new(1, 2 * self.levels.len()), Hints::default());
        let first = board.cell(0, 0);
        let cell = |plateau: usize| first + 2 * plateau;
        for (number, level) in self.levels.iter().enumerate() {
            board.facts[cell(number)] = between(0, task.patch.max_army);
            hints.assumptions.extend(level.map(|army| Assumption { cell: cell(number), army }));
        }
        let mut search = Search::new(&board, hints, task.tuning);
        for nogood in &self.nogoods {
            search.forbid(nogood.iter().map(|fact| Literal::new(cell(fact.cell()), fact.fact())));
        }
        let status = search.run(Turn::USUAL, meter)?;
        for (number, level) in self.levels.iter_mut().enumerate() {
            *level = level.map(|_| high(search.facts()[cell(number)]));
        }
        Ok(status)
    }
}
