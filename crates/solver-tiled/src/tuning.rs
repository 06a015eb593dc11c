//! Every value that was chosen by measuring. None of them can change a verdict.
//!
//! Tests can shrink those in [`Tuning`] until the rare paths run. The rest are constants.

use std::time::Duration;

use solver_core::MAX_CELLS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Larger tiles waste less on overlap. Smaller ones are quicker to solve again.
    pub(crate) tile_side: usize,
    /// How far a window sees past its free cells.
    pub(crate) look_ahead: usize,
    /// The same on hard ground, and how far a conjecture keeps away from other ground.
    pub(crate) long_look_ahead: usize,
    /// The cells that a plateau needs for tiles to agree on its level.
    pub(crate) shared_plateau: usize,
    /// How far the first repair of a hole reaches.
    pub(crate) repair_reach: usize,
    /// The cells that a board needs for its search to start in bulk.
    pub(crate) fewest_bulk_cells: usize,
    /// The nodes for each cell that the quick turn may take. Noise takes under three.
    pub(crate) quick_nodes: u64,
    /// The same for the depth turn.
    pub(crate) depth_nodes: u64,
    /// The same for the search under one conjecture.
    pub(crate) conjecture_nodes: u64,
    /// The same for the top and the textbook mode in the first lap. The beliefs get twice as many.
    pub(crate) lap_nodes: u64,
    /// What the first textbook turn gets beyond that. So that mode does most of the work on a small
    /// board, which is hard only if it needs a long proof.
    pub(crate) textbook_nodes: u64,
    /// Conflicts between two restarts in the first textbook turn.
    pub(crate) shortest_run: u64,
    /// A clause that rests on more guesses than this takes them all back.
    pub(crate) most_guesses_in_clause: usize,
    /// How many learnt clauses are kept.
    pub(crate) most_clauses: usize,
    /// A cell loses its preference once it has taken part in conflicts so many times.
    pub(crate) preference_conflicts: u8,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            tile_side: 84,
            look_ahead: 4,
            long_look_ahead: 10,
            shared_plateau: 2_000,
            repair_reach: 6,
            fewest_bulk_cells: 64,
            quick_nodes: 6,
            depth_nodes: 32,
            conjecture_nodes: 25,
            lap_nodes: 12,
            textbook_nodes: 100_000,
            shortest_run: 50,
            most_guesses_in_clause: 10,
            most_clauses: 6_000,
            preference_conflicts: 20,
        }
    }
}

impl Tuning {
    /// Tiles of this side, every plateau shared, and a search that soon uses all of its modes.
    pub(crate) fn tiny(side: usize, look_ahead: usize) -> Self {
        let look_ahead = look_ahead.min(MAX_CELLS.isqrt());
        Self {
            tile_side: side.clamp(1, MAX_CELLS.isqrt()),
            look_ahead,
            long_look_ahead: look_ahead + 1,
            shared_plateau: 2,
            repair_reach: 0,
            fewest_bulk_cells: 1,
            quick_nodes: 1,
            depth_nodes: 1,
            conjecture_nodes: 1,
            lap_nodes: 1,
            textbook_nodes: 500,
            shortest_run: 2,
            most_guesses_in_clause: 2,
            most_clauses: 8,
            preference_conflicts: 2,
        }
    }

    /// The lap with this number, from 1, on a board of so many cells.
    pub(crate) fn lap(self, number: u64, cells: usize) -> Lap {
        let first_turn = self.lap_nodes * cells as u64;
        Lap {
            beliefs_nodes: 2 * number * first_turn,
            top_nodes: number * first_turn,
            textbook_nodes: number * number * (first_turn + self.textbook_nodes),
            conflicts_between_restarts: number * self.shortest_run,
        }
    }

    /// Whether passes in bulk pay, where so many of the cells that they go over are present.
    pub(crate) fn is_worth_passes(self, present: usize, cells: usize) -> bool {
        present >= self.fewest_bulk_cells && 2 * present >= cells
    }

    /// The longest period of a wallpaper that is looked for along so many rows or columns.
    pub(crate) fn longest_period(self, length: usize) -> usize {
        (length / 4).min(self.tile_side / 2)
    }
}

/// How long each turn of one lap is.
pub(crate) struct Lap {
    pub(crate) beliefs_nodes: u64,
    pub(crate) top_nodes: u64,
    pub(crate) textbook_nodes: u64,
    pub(crate) conflicts_between_restarts: u64,
}

/// A pass in bulk works on so many cells at a time.
pub(crate) const BAND: usize = 128;

/// For so many cells, such a pass counts one node.
pub(crate) const CELLS_PER_BULK_NODE: usize = 32;

/// The passes end once fewer than one cell in so many has changed.
pub(crate) const CHANGE_RARITY: usize = 10;

/// A turn that has to keep pace starts with the nodes for the board's cells divided by this.
pub(crate) const HEAD_START_DIVISOR: usize = 2;

/// A search gives up all its preferences after so many laps.
pub(crate) const LAPS_WITH_PREFERENCES: u64 = 3;

/// Ground is rough if more than one clue in so many is 3 or 4. In noise, a third are.
pub(crate) const HIGH_CLUE_RARITY: usize = 4;

/// A repair follows the chain of its hole for so many times its reach.
pub(crate) const CHAIN_REACHES: usize = 16;

/// A repair goes so far past the chain of its hole.
pub(crate) const CHAIN_MARGIN: usize = 4;

/// The chain of one hole is loosened up to so many times before it gets a repair.
pub(crate) const MOST_LOOSENINGS: usize = 4;

/// A repair takes in the holes near its rim so many times over.
pub(crate) const REPAIR_WIDENINGS: usize = 3;

/// A repair that leaves half of its holes or more comes back with this many times the reach.
pub(crate) const REPAIR_GROWTH: usize = 2;

/// The same for one that needed laps and leaves any holes. Many hard repairs cost more than one wide one.
pub(crate) const HARD_REPAIR_GROWTH: usize = 4;

/// Before a repair, the ledger is loosened up to so many reaches round it.
pub(crate) const LOOSENED_REACHES: usize = 2;

/// Work that counts no nodes looks at the clock once in so many cells.
pub(crate) const CELLS_PER_POLL: usize = 1 << 16;

/// So many windows of a grid can be handed out and not yet entered. No more threads than that have
/// work, but each of them holds a sheet, and may assume levels that are about to move.
pub(crate) fn most_open_jobs(cells: usize) -> usize {
    (cells / 100_000).clamp(8, 64)
}

/// On the timeline, jobs start at least so far apart. Otherwise many like jobs would all end at once,
/// and none could be entered before the last was done.
pub(crate) const NODES_BETWEEN_STARTS: u64 = 4_000;

/// A thread that waits for a result to fall due reads the odometers this often.
pub(crate) const ODOMETER_INTERVAL: Duration = Duration::from_micros(100);

/// The search of a wallpaper ends after so many laps.
pub(crate) const WALLPAPER_LAPS: u64 = 1;

/// In a texture, one cell in so many has a clue above 0 and only ground of few levels round it.
pub(crate) const TEXTURE_RARITY: usize = 4;

/// The window of a texture goes so many long look-aheads past its tiles.
pub(crate) const SLIVER_LOOK_AHEADS: usize = 3;

/// A pattern of five clues is a defect of a texture if at most one cell in so many has it.
pub(crate) const RARE_PATTERN: usize = 20;

/// A lattice has links in every row, so one row in so many finds all that are large enough to matter.
pub(crate) const ROWS_PER_LOOK_FOR_LINKS: usize = 6;

/// A texture is a lattice of dots if more than one cell in so many is a link. In a whole one, half are.
pub(crate) const LINK_RARITY: usize = 4;

/// A lattice of dots has so many links at least.
pub(crate) const FEWEST_LINKS: usize = 16;

/// It is taken for a slope if more than one cell in so many of its rim is a zero.
pub(crate) const RIDGE_RARITY: usize = 25;

/// A refutation in a part of up to so many cells is traced with its plateaus whole. Its chains then go
/// across them and not round their rims, which costs more and gives a smaller core.
pub(crate) const MOST_SOLID_CELLS: usize = 1 << 17;

/// The trail grows once it has room for fewer records than this, which one visit seldom makes.
pub(crate) const SPARE_RECORDS: usize = 32;

/// A trail starts with room for so many records for each cell, which is all that noise needs.
pub(crate) const FIRST_RECORDS_PER_CELL: usize = 4;

/// But it starts with room for no more than these.
pub(crate) const MOST_FIRST_RECORDS: usize = 1 << 17;

/// Whether so many retracted records are worth clearing out of a trail.
pub(crate) fn is_time_to_tidy(retracted: usize, records: usize, cells: usize) -> bool {
    retracted > records / 3 + cells / 4
}

/// The next limit on learnt clauses, when so many could not be dropped.
pub(crate) fn with_room_for_clauses(kept: usize) -> usize {
    kept * 5 / 4
}

/// The heap of activities is rebuilt when it has so many entries for each cell.
pub(crate) const HEAP_ENTRIES_PER_CELL: usize = 4;

/// Each conflict leaves this much of the activity that the earlier ones gave.
pub(crate) const ACTIVITY_DECAY: f32 = 0.95;

/// A depth is in hundredths of a clue, from this mean clue of evenly drawn armies.
pub(crate) const MEAN_CLUE: i16 = 180;

/// Depths are smoothed so many times.
pub(crate) const SMOOTHING_PASSES: usize = 3;

/// Each pass of smoothing adds the depths of the neighbours, divided by this.
pub(crate) const SMOOTHING_DIVISOR: i16 = 5;

/// How much shallower a guess takes a cell to be, for each step that its lower bound is higher.
pub(crate) const LOW_WEIGHT: i16 = 25;

/// The same for its upper bound. That says how far below a summit it lies, so it counts for more.
pub(crate) const HIGH_WEIGHT: i16 = 45;

/// How long belief propagation goes on.
#[derive(Clone, Copy)]
pub(crate) struct Fitting {
    /// It fits its weights to the board so many times, the prior included.
    pub(crate) fits: usize,
    pub(crate) sweeps_per_fit: usize,
}

impl Fitting {
    /// In the lap with this number, from 1. The first is short, as the prior nearly fits smooth ground.
    pub(crate) fn of_lap(number: u64) -> Self {
        match number {
            1 => Self { fits: 4, sweeps_per_fit: 3 },
            _ => Self { fits: 10 * (number as usize - 1), sweeps_per_fit: 4 },
        }
    }
}

/// How much of its old value a message keeps.
pub(crate) const DAMPING: f32 = 0.35;

/// No part of a message falls below this, so that products stay clear of the slow numbers near zero.
pub(crate) const LEAST_MESSAGE: f32 = 1e-8;

/// It is added to a chance before that divides anything.
pub(crate) const LEAST_CHANCE: f32 = 0.003;

/// Before anything is learnt, each jump or fold makes a block this much as likely.
pub(crate) const ROUGHNESS: f32 = 0.05;

/// The share that the prior keeps in what is learnt, so that nothing possible is ruled out.
pub(crate) const PRIOR_SHARE: f32 = 0.0005;

/// Guesses by belief take several passes over the board. These are the odds that each pass wants, from
/// the last to the first.
pub(crate) const LEAST_ODDS: [f32; 4] = [1.0, 10.0, 100.0, 1000.0];
