//! The plateaus that tiles share, and the level that they agree on for each.
//!
//! Neighbours that both have clue 0 are equal, so a connected group of zeros is a *plateau* with one
//! level. A wide one ties far tiles together, and no repair of a seam can move it. So its level is
//! chosen here, and each tile assumes it. A tile that cannot meet those levels uses others, and returns a
//! *nogood*, such as "this plateau at 7 or more, and that one at 8 or less". The levels are then chosen
//! again, as the nogoods allow (*Benders decomposition*).
//!
//! A zero is below none of its neighbours, so the widest plateaus start high, and move only as far as
//! they must. At the very top they would leave the rough ground round them too few levels. The others
//! start where the first tile leaves them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::groups::Groups;
use super::tiles::Tiles;
use crate::board::Board;
use crate::facts::{ABSENT, Literal, between, high};
use crate::search::{Assumption, Brief, Nogood, Plan, Refuted, Search};
use crate::tuning::{SearchTuning, Tuning, wide_plateau_level};

/// A shared plateau. The larger ones have the lower numbers, and the first choice of level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlateauId(u32);

impl PlateauId {
    /// What stands for it in a nogood, in the place of a cell.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Level {
    pub(super) plateau: PlateauId,
    pub(super) army: u8,
}

pub(super) struct Plateaus {
    max_army: u8,
    groups: Groups,
    /// For each group, its plateau if it is large enough.
    ids: Vec<Option<PlateauId>>,
    /// For each plateau, its agreed level. `None` until a tile has given it one.
    levels: Vec<Option<u8>>,
    /// How many of them are wide.
    wide: usize,
    nogoods: BTreeSet<Nogood>,
}

impl Plateaus {
    pub(super) fn find(
        patch: &Patch,
        tiles: Tiles,
        tuning: Tuning,
        meter: &Meter,
    ) -> Result<Self, GiveUp> {
        let (groups, max_army) = (Groups::find(patch, tiles, meter)?, patch.max_army());
        let sizes = groups.sizes();
        let mut shared: Vec<usize> =
            (0..sizes.len()).filter(|&group| sizes[group] >= tuning.shared_plateau).collect();
        shared.sort_by_key(|&group| Reverse(sizes[group]));
        let mut ids = vec![None; sizes.len()];
        for (number, &group) in (0..).zip(&shared) {
            ids[group] = Some(PlateauId(number));
        }
        let wide = shared.partition_point(|&group| sizes[group] >= tuning.wide_plateau);
        let mut levels = vec![None; shared.len()];
        levels[..wide].fill(Some(wide_plateau_level(max_army)));
        Ok(Self { max_army, groups, ids, levels, wide, nogoods: BTreeSet::new() })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub(super) fn at(&self, cell: usize) -> Option<PlateauId> {
        self.ids[self.groups.at(cell)?]
    }

    pub(super) fn is_wide(&self, plateau: PlateauId) -> bool {
        plateau.index() < self.wide
    }

    pub(super) fn level(&self, plateau: PlateauId) -> Option<u8> {
        self.levels[plateau.index()]
    }

    pub(super) fn is_agreed(&self, level: Level) -> bool {
        self.level(level.plateau) == Some(level.army)
    }

    /// The levels that the armies give the plateaus in a part of the grid.
    pub(super) fn levels_in(
        &self,
        cells: impl Iterator<Item = usize>,
        armies: &[u8],
    ) -> Vec<Level> {
        let level = |cell| Some((self.at(cell)?, armies[cell]));
        let mut levels = BTreeSet::new();
        levels.extend(cells.filter_map(level));
        levels.into_iter().map(|(plateau, army)| Level { plateau, army }).collect()
    }

    /// Makes these the agreed levels, whatever was agreed before.
    pub(super) fn overrule(&mut self, levels: &[Level]) {
        levels.iter().for_each(|level| self.levels[level.plateau.index()] = Some(level.army));
    }

    /// Takes in what a window found, and returns whether it is at odds with the agreed levels.
    pub(super) fn hear(&mut self, levels: &[Level], nogoods: Vec<Nogood>) -> bool {
        for &Level { plateau, army } in levels {
            self.levels[plateau.index()].get_or_insert(army);
        }
        for mut nogood in nogoods {
            nogood.sort_unstable();
            nogood.dedup();
            self.nogoods.insert(nogood);
        }
        !levels.iter().all(|&level| self.is_agreed(level))
    }

    /// Gives each plateau in turn the level nearest to its present one that the nogoods allow.
    pub(super) fn choose_levels(
        &mut self,
        tuning: SearchTuning,
        meter: &mut Meter,
    ) -> Result<Result<(), Refuted>, GiveUp> {
        // The same search serves, on a row of cells that have no clues and no neighbours.
        Search::need_room(1, 2 * self.levels.len())?;
        let board = Board::new(1, 2 * self.levels.len());
        let cell = |plateau: usize| board.cell(0, 2 * plateau);
        let (mut facts, mut assumptions) = (vec![ABSENT; board.len()], Vec::new());
        for (number, level) in self.levels.iter().enumerate() {
            facts[cell(number)] = between(0, self.max_army);
            assumptions.extend(level.map(|army| Assumption { cell: cell(number), army }));
        }
        let brief = Brief { assumptions, ..Brief::new(facts, Plan::PLAIN) };
        let mut search = Search::new(&board, brief, tuning);
        for nogood in &self.nogoods {
            search.forbid(
                nogood.iter().map(|literal| Literal::new(cell(literal.cell()), literal.fact())),
            );
        }
        let result = search.run(meter, |_| Ok(()))?;
        for (number, level) in self.levels.iter_mut().enumerate() {
            *level = level.map(|_| high(search.facts()[cell(number)]));
        }
        debug_assert!(
            result.is_err()
                || self.nogoods.iter().all(|nogood| {
                    nogood.iter().any(|fact| {
                        !Literal::new(cell(fact.cell()), fact.fact()).holds(search.facts())
                    })
                })
        );
        Ok(result)
    }
}
