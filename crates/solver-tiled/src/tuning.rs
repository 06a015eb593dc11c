//! Every threshold, in one place so that tests can shrink them until the rare paths run.

use solver_core::MAX_CELLS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A grid of at most this side squared is one tile.
    pub(crate) lone_side: usize,
    /// Larger tiles waste less on overlap. Smaller ones are quicker to solve again.
    pub(crate) tile_side: usize,
    /// How far a tile sees into its unfinished neighbours.
    pub(crate) look_ahead: usize,
    /// The cells that a plateau needs for tiles to agree on its level.
    pub(crate) shared_plateau: usize,
    /// The cells that it needs to start high, and not where the first tile leaves it.
    pub(crate) wide_plateau: usize,
    /// How far the first repair of a broken clue reaches.
    pub(crate) repair_reach: usize,
    pub(crate) search: SearchTuning,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            lone_side: 128,
            tile_side: 96,
            look_ahead: 3,
            shared_plateau: 30,
            wide_plateau: 500,
            repair_reach: 4,
            search: SearchTuning::USUAL,
        }
    }
}

impl Tuning {
    /// Tiles of this side, every plateau shared, and a search that soon uses all of its gears.
    pub(crate) fn tiny(side: usize, look_ahead: usize) -> Self {
        let side = side.clamp(1, MAX_CELLS.isqrt());
        Self {
            lone_side: side,
            tile_side: side,
            look_ahead: look_ahead.min(MAX_CELLS),
            shared_plateau: 2,
            wide_plateau: 6,
            repair_reach: 0,
            search: SearchTuning::TINY,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchTuning {
    /// The quick gear may have one conflict in so many cells, and `quick_grace` more.
    pub(crate) quick_cells: usize,
    pub(crate) quick_grace: u64,
    /// The same for one turn in the local gear.
    pub(crate) local_cells: usize,
    pub(crate) local_grace: u64,
    /// A clause that rests on more sets off a local restart.
    pub(crate) most_guesses_in_clause: usize,
    /// Conflicts between two restarts in the textbook gear, at the least.
    pub(crate) shortest_run: u64,
    /// The wishes are put off after so many conflicts among them.
    pub(crate) most_wish_conflicts: u64,
    /// Or once conflicts have taken back this many records a cell: the wishes then leave little room.
    pub(crate) most_wish_losses: usize,
    /// How many learnt clauses are kept beyond one in eight cells.
    pub(crate) spare_clauses: usize,
}

impl SearchTuning {
    pub(crate) const USUAL: Self = Self {
        quick_cells: 15,
        quick_grace: 20,
        local_cells: 1,
        local_grace: 100,
        most_guesses_in_clause: 10,
        shortest_run: 50,
        most_wish_conflicts: 100,
        most_wish_losses: 20,
        spare_clauses: 5_000,
    };

    pub(crate) const TINY: Self = Self {
        quick_cells: usize::MAX,
        quick_grace: 1,
        local_cells: usize::MAX,
        local_grace: 12,
        most_guesses_in_clause: 2,
        shortest_run: 2,
        most_wish_conflicts: 3,
        most_wish_losses: 2,
        spare_clauses: 0,
    };

    pub(crate) fn quick_conflicts(self, cells: usize) -> u64 {
        self.quick_grace + (cells / self.quick_cells) as u64
    }

    pub(crate) fn local_conflicts(self, cells: usize) -> u64 {
        self.local_grace + (cells / self.local_cells) as u64
    }

    pub(crate) fn most_clauses(self, cells: usize) -> usize {
        self.spare_clauses + cells / 8
    }
}
