//! The level that the tiles agree on for each shared plateau.
//!
//! The first tile that meets a plateau gives it a level, and the others assume that. A tile that cannot
//! meet those levels uses others, and returns a *nogood*, such as "this plateau at 7 or more, and that
//! one at 8 or less". The levels are then chosen again, as the nogoods allow (*Benders decomposition*).

use std::collections::BTreeSet;

use solver_core::{GiveUp, Meter};

use super::placed::Task;
use super::plateaus::{PlateauId, Plateaus};
use crate::board::Board;
use crate::facts::{Literal, between, high};
use crate::search::{Assumption, Hints, Nogood, Search, Status, Turn};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlateauLevel {
    pub(super) plateau: PlateauId,
    pub(super) army: u8,
}

/// For each plateau, its level. `None` until a tile has given it one.
#[derive(Clone)]
pub(super) struct Levels(Vec<Option<u8>>);

impl Levels {
    pub(super) fn of(&self, plateau: PlateauId) -> Option<u8> {
        self.0[plateau.0]
    }

    pub(super) fn include(&self, levels: &[PlateauLevel]) -> bool {
        levels.iter().all(|level| self.of(level.plateau) == Some(level.army))
    }
}

pub(super) struct Agreement {
    pub(super) levels: Levels,
    nogoods: BTreeSet<Nogood>,
}

impl Agreement {
    pub(super) fn new(plateaus: &Plateaus) -> Self {
        Self { levels: Levels(vec![None; plateaus.count()]), nogoods: BTreeSet::new() }
    }

    /// Takes in what a window found, and returns whether any of its nogoods is new.
    pub(super) fn hear(&mut self, levels: &[PlateauLevel], nogoods: &[Nogood]) -> bool {
        for level in levels {
            self.levels.0[level.plateau.0].get_or_insert(level.army);
        }
        let mut has_news = false;
        for nogood in nogoods {
            let mut nogood = nogood.clone();
            nogood.sort_unstable();
            nogood.dedup();
            has_news |= self.nogoods.insert(nogood);
        }
        has_news
    }

    /// Gives each plateau in turn the level nearest to its present one that the nogoods allow. If they
    /// allow none, the grid has no solution.
    pub(super) fn choose_again(&mut self, task: Task, meter: &mut Meter) -> Result<Status, GiveUp> {
        // The same search serves, on a row of cells that have no clues and no neighbours.
        let levels = &mut self.levels.0;
        let mut board = Board::new(1, 2 * levels.len());
        let first = board.cell(0, 0);
        let cell_of = |plateau: usize| first + 2 * plateau;
        let mut hints = Hints::default();
        for (plateau, &level) in levels.iter().enumerate() {
            let cell = cell_of(plateau);
            board.facts[cell] = between(0, task.patch.max_army);
            if let Some(army) = level {
                hints.assumptions.push(Assumption { cell, army });
            }
        }
        let mut search = Search::new(&board, hints, task.tuning);
        let on_board = |fact: &Literal| Literal::new(cell_of(fact.cell()), fact.fact());
        for nogood in &self.nogoods {
            search.forbid(nogood.iter().map(on_board));
        }
        let status = search.run(Turn::USUAL, meter)?;
        for (plateau, level) in levels.iter_mut().enumerate() {
            if let Some(army) = level {
                *army = high(search.facts()[cell_of(plateau)]);
            }
        }
        Ok(status)
    }
}
