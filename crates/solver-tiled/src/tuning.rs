//! Every value that was chosen by measuring. None of them can change a verdict.
//!
//! Tests can shrink those in [`Tuning`] until the rare paths run. The rest are constants.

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
    /// The nodes for each cell that the quick turn may take. Noise takes four.
    pub(crate) quick_nodes: u64,
    /// The same for the first turn in any other mode.
    pub(crate) turn_nodes: u64,
    /// What the first textbook turn gets beyond that. So that mode does most of the work on a small
    /// board, which is hard only if it needs a long proof.
    pub(crate) textbook_nodes: u64,
    /// Conflicts between two restarts in the first textbook turn.
    pub(crate) shortest_run: u64,
    /// A clause that rests on more guesses than this sets off a local restart.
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
            quick_nodes: 6,
            turn_nodes: 25,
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
            quick_nodes: 1,
            turn_nodes: 1,
            textbook_nodes: 500,
            shortest_run: 2,
            most_guesses_in_clause: 2,
            most_clauses: 8,
            preference_conflicts: 2,
        }
    }
}

/// A repair that fails comes back with this many times the reach.
pub(crate) const REPAIR_GROWTH: usize = 3;

/// In a texture, one cell in so many has a clue above 0 and only ground of few levels round it.
pub(crate) const TEXTURE_RARITY: usize = 4;

/// The window of a texture goes so many long look-aheads past its tiles.
pub(crate) const SLIVER_LOOK_AHEADS: usize = 3;

/// A pattern of five clues is a defect of a texture if at most one cell in so many has it.
pub(crate) const RARE_PATTERN: usize = 20;

/// A refutation in a part of up to so many cells is traced with its plateaus whole. Its chains then go
/// across them and not round their rims, which costs more and gives a smaller core.
pub(crate) const MOST_SOLID_CELLS: usize = 1 << 17;

/// Each conflict leaves this much of the activity that the earlier ones gave.
pub(crate) const ACTIVITY_DECAY: f32 = 0.95;

/// Depths are smoothed so many times.
pub(crate) const SMOOTHING_PASSES: usize = 3;

/// Each pass of smoothing adds the depths of the neighbours, divided by this.
pub(crate) const SMOOTHING_DIVISOR: i16 = 5;

/// How much shallower a guess takes a cell to be, for each step that its lower bound is higher.
pub(crate) const LOW_WEIGHT: i16 = 25;

/// The same for its upper bound. That says how far below a summit it lies, so it counts for more.
pub(crate) const HIGH_WEIGHT: i16 = 45;

/// Belief propagation fits its weights to the board so many times, the prior included.
pub(crate) const FITS: usize = 4;

/// It sweeps the board so many times for each.
pub(crate) const SWEEPS_PER_FIT: usize = 3;

/// How much of its old value a message keeps.
pub(crate) const DAMPING: f32 = 0.35;

/// Before anything is learnt, each jump or fold makes a block this much as likely.
pub(crate) const ROUGHNESS: f32 = 0.05;

/// The share that the prior keeps in what is learnt, so that nothing possible is ruled out.
pub(crate) const PRIOR_SHARE: f32 = 0.0005;

/// Guesses by belief take so many passes over the board. Each pass but the last wants odds that are
/// ten times those of the next.
pub(crate) const BELIEF_PASSES: usize = 4;
