//! Every threshold. Those in [`Tuning`] can be shrunk by tests until the rare paths run, and the
//! rest are constants.

use solver_core::MAX_CELLS;

use crate::search::Mode;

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
    /// A repair in a texture that would reach further than this takes the whole texture instead.
    pub(crate) texture_reach: usize,
    /// How far a whole texture's window sees past its tiles, for the slivers of it that lie beyond.
    pub(crate) texture_look_ahead: usize,
    /// A refutation is traced back to its clues only in a part of up to so many cells.
    pub(crate) most_traced_cells: usize,
    /// A grid of up to so many cells has no slope long enough to need the slope mode.
    pub(crate) small_grid_cells: usize,
    /// A costly opening starts the screening only in a grid of so many cells. In a smaller one it would
    /// save a second at most, and would add up to an eighth to the time of a photograph.
    pub(crate) least_cells_to_screen_early: usize,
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
            texture_reach: 12,
            texture_look_ahead: 24,
            most_traced_cells: 1 << 20,
            small_grid_cells: 400,
            least_cells_to_screen_early: 500_000,
            search: SearchTuning::USUAL,
        }
    }
}

impl Tuning {
    /// The most cells that are solved as one tile.
    pub(crate) fn lone_cells(self) -> usize {
        self.lone_side.saturating_pow(2)
    }

    /// Tiles of this side, every plateau shared, and a search that soon uses all of its modes.
    pub(crate) fn tiny(side: usize, look_ahead: usize) -> Self {
        let side = side.clamp(1, MAX_CELLS.isqrt());
        Self {
            lone_side: side,
            tile_side: side,
            look_ahead: look_ahead.min(MAX_CELLS),
            shared_plateau: 2,
            wide_plateau: 6,
            repair_reach: 0,
            texture_reach: 2,
            texture_look_ahead: 1,
            most_traced_cells: 30,
            small_grid_cells: 16,
            least_cells_to_screen_early: 50,
            search: SearchTuning::TINY,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchTuning {
    /// The quick mode may have one conflict in so many cells, and `quick_grace` more.
    pub(crate) quick_cells: u64,
    pub(crate) quick_grace: u64,
    /// Every turn's nodes are divided by this.
    pub(crate) haste: u64,
    /// What a first turn in the textbook mode gets beyond its nodes for each cell. So that mode does
    /// most of the work on a small board, which is hard only if it needs a long proof.
    pub(crate) textbook_nodes: u64,
    /// A clause that rests on more guesses than this sets off a local restart.
    pub(crate) most_guesses_in_clause: usize,
    /// Conflicts between two restarts in the textbook mode, at the least.
    pub(crate) shortest_run: u64,
    /// The preferences are put off once conflicts have taken back this many records a cell, which
    /// shows that they leave little room.
    pub(crate) most_preference_losses: usize,
    /// How many learnt clauses are kept beyond one in [`CELLS_PER_CLAUSE`] cells.
    pub(crate) spare_clauses: usize,
    /// A refutation with more learnt clauses is not traced back to its clues.
    pub(crate) most_lemmas: usize,
}

impl SearchTuning {
    pub(crate) const USUAL: Self = Self {
        quick_cells: 15,
        quick_grace: 20,
        haste: 1,
        textbook_nodes: 100_000,
        most_guesses_in_clause: 10,
        shortest_run: 50,
        most_preference_losses: 20,
        spare_clauses: 5_000,
        most_lemmas: 10_000,
    };

    pub(crate) const TINY: Self = Self {
        quick_cells: u64::MAX,
        quick_grace: 1,
        haste: 40,
        textbook_nodes: 500,
        most_guesses_in_clause: 2,
        shortest_run: 2,
        most_preference_losses: 2,
        spare_clauses: 0,
        most_lemmas: 2,
    };

    pub(crate) fn quick_conflicts(self, cells: u64) -> u64 {
        self.quick_grace + cells / self.quick_cells
    }

    /// The length of a mode's first turn: a few times what it takes on the ground that it suits.
    #[inline]
    pub(crate) fn nodes_per_cell(self, mode: Mode) -> u64 {
        let nodes = match mode {
            Mode::Quick => 6,
            Mode::Floor => 15,
            Mode::Recall => 20,
            Mode::Textbook => 20,
            Mode::Local => 60,
            Mode::Slope => 100,
        };
        nodes / self.haste
    }

    /// What a turn of the opening may take for each cell before its sweep moves at all. The local mode
    /// gets much, since a rough seam costs that, and the slope mode would do worse there.
    #[inline]
    pub(crate) fn grace_per_cell(self, mode: Mode) -> u64 {
        (if mode == Mode::Local { 40 } else { 3 }) / self.haste
    }

    pub(crate) fn most_clauses(self, cells: usize) -> usize {
        self.spare_clauses + cells / CELLS_PER_CLAUSE
    }
}

/// A board keeps one more learnt clause for so many cells.
const CELLS_PER_CLAUSE: usize = 8;

/// How many clauses there may be before idle ones are next dropped, at the least, when so many were kept.
pub(crate) fn most_clauses_after_drop(kept: usize) -> usize {
    kept * 5 / 4
}

/// A turn of the opening counts one cell in so many as swept from the start.
pub(crate) const PACE_HEAD_START: u64 = 8;

/// An opening is costly once it has taken so many nodes for each cell. Noise takes four or five.
pub(crate) const COSTLY_NODES_PER_CELL: u64 = 14;

/// The screening sees this far past each tile, so that it finds a slope of too many levels at a seam.
pub(crate) const SCREENING_OVERLAP: usize = 6;

/// The floor mode first places the cells that have this clue or more.
pub(crate) const BACKGROUND_CLUE: u8 = 2;

/// The slope mode takes a cell for flat if the ground could be of two levels this far round it.
pub(crate) const FLAT_REACH: usize = 8;

/// Belief propagation sweeps the board so many times each way.
pub(crate) const BELIEF_SWEEPS: usize = 15;

/// How common each kind of 2×2 block is, against one that is flat or has a straight edge.
pub(crate) struct BlockWeights {
    pub(crate) corner: f32,
    pub(crate) diagonal: f32,
    pub(crate) steep: f32,
    pub(crate) rare: f32,
}

impl BlockWeights {
    /// Fitted to small `smooth`, `blur` and `peaks` puzzles, by how many comparisons come out right.
    pub(crate) const SMOOTH: Self = Self { corner: 0.3, diagonal: 0.77, steep: 0.1, rare: 0.012 };
}

/// A texture is looked for in blocks of about this side.
pub(crate) const TEXTURE_BLOCK_SIDE: usize = 20;

/// All cells of a texture could lie within so many levels of the top.
pub(crate) const TEXTURE_DEPTH: u8 = 2;

/// At most this share of a texture's cells are zeros with another to the right. A larger share takes parts of
/// photographs for textures.
pub(crate) const TEXTURE_ZERO_PAIR_PERCENT: usize = 25;

/// Ground with at most this share of such zeros is busy enough to try the floor mode on.
pub(crate) const BUSY_ZERO_PAIR_PERCENT: usize = 60;

/// A conjecture leaves out the cells that lie this near to other ground. The more levels it allows, the
/// more of the other ground happens to look like its own.
pub(crate) const LATTICE_MARGIN: usize = 2;
pub(crate) const TWO_LEVEL_MARGIN: usize = 5;
pub(crate) const THREE_LEVEL_MARGIN: usize = 10;

/// Two levels are conjectured if they would do for this share of the ground that three would do for.
pub(crate) const LEAST_TWO_LEVEL_PERCENT: usize = 90;

/// A lattice is conjectured if it covers this share of the ground that three levels would do for.
pub(crate) const LEAST_LATTICE_PERCENT: usize = 50;

/// Each pattern of a lattice takes up this share of the board.
pub(crate) const LEAST_PATTERN_PERCENT: usize = 1;

/// A lattice is read in two ways if this share of its cells could be dots or lie between them.
pub(crate) const LEAST_DOT_PERCENT: usize = 10;

/// Ground is regular if common patterns of clues cover this share of it. Dithered photographs stay well below.
pub(crate) const LEAST_REGULAR_PERCENT: usize = 40;

/// How deep minimisation looks for a proof that a literal is redundant. Deeper gains nothing.
pub(crate) const MINIMISATION_DEPTH: u32 = 4;

/// Each conflict weighs this much more in a cell's activity than the one before.
pub(crate) const ACTIVITY_GROWTH: f32 = 1.0 / 0.95;

/// The heap of activities is built afresh once it has so many entries for each cell.
pub(crate) const HEAP_ENTRIES_PER_CELL: usize = 4;

/// A cell's depth is in hundredths of a clue, from the mean clue of a grid of evenly drawn armies.
pub(crate) const MEAN_CLUE: i16 = 180;

/// Depths are smoothed so many times.
pub(crate) const SMOOTHING_PASSES: usize = 3;

/// Each pass of smoothing adds the depths of the neighbours, divided by this.
pub(crate) const SMOOTHING_DIVISOR: i16 = 5;

/// How much shallower a guess takes a cell to be, for each step that a bound is higher.
pub(crate) struct BoundWeights {
    pub(crate) low: i16,
    pub(crate) high: i16,
}

impl BoundWeights {
    pub(crate) const QUICK: Self = Self { low: 15, high: 15 };

    /// Under the rank rule an upper bound says how far below a summit the cell lies, so it counts
    /// for more.
    pub(crate) const RANKED: Self = Self { low: 30, high: 70 };
}

/// The records that a trail has room for from the start. Easy ground needs no more.
pub(crate) fn first_records(cells: usize) -> usize {
    (4 * cells).clamp(2 * SPARE_RECORDS, 1 << 17)
}

/// How many retracted records a trail of this length puts up with before it clears them out.
pub(crate) fn most_retracted(records: usize, cells: usize) -> usize {
    records / 3 + cells / 4
}

/// The level at which a wide plateau starts.
pub(crate) fn wide_plateau_level(max_army: u8) -> u8 {
    max_army - max_army / 4
}

/// The windows of a round claim the grid in blocks of this side.
pub(crate) const CLAIM_SIDE: usize = 8;

/// Cells flooded between two looks at the clock.
pub(crate) const POLL_CELLS: usize = 1 << 16;

/// Records traced back between two looks at the clock.
pub(crate) const POLL_RECORDS: usize = 1 << 10;

/// Less memory than this is taken without asking first.
pub(crate) const SMALL_BYTES: usize = 128 << 10;

/// What a window takes for each cell of its board before it has any records.
pub(crate) const BOARD_BYTES_PER_CELL: usize = 64;

/// What a window takes for each cell at the end of the hardest search.
pub(crate) const WORST_BYTES_PER_CELL: usize = 1024;

/// A search asks for room at its first conflict, and again after so many.
pub(crate) const CONFLICTS_PER_ROOM_CHECK: u64 = 256;

/// What those conflicts may take for each cell of the board and each record of the trail.
pub(crate) const CONFLICT_BYTES: usize = 12;

/// What tracing a proof may take before it next asks for room, for each premise so far.
pub(crate) const BYTES_PER_PREMISE: usize = 64;

/// A refutation in a part of up to so many cells is traced with its plateaus whole. Its chains then go
/// across them and not round their rims, which costs more and gives a smaller core.
pub(crate) const MOST_SOLID_CELLS: usize = 1 << 17;

/// What `explain` takes for each cell of the part that was refuted: its number, and two patches.
pub(crate) const SUSPECT_BYTES: usize = 8;

/// The trail grows once it has room for fewer records than this, which one visit seldom makes.
pub(crate) const SPARE_RECORDS: usize = 32;
