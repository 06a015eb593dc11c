//! How much `verify` tries, in puzzles and in nodes.

use std::fmt;

use solver_core::Puzzle;

/// The nodes that a strategy may spend in one stage on puzzles that it does not finish.
const RESERVE_NODES: u64 = 16_000_000;

/// One puzzle may take the rest of the reserve, divided by this.
const RESERVE_SHARES: u64 = 16;

/// What a puzzle is allowed even when the reserve is spent: so many nodes, and so many for each cell.
const LEAST_NODES: u64 = 10_000;
const LEAST_NODES_PER_CELL: u64 = 20;

/// Its multiples leave every remainder by 1,000, and neighbouring ones lie far apart.
const SCATTER: u64 = 619;

/// A factor on the numbers of puzzles and nodes. It is held in thousandths, so that all that follows
/// from it is integer arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effort {
    thousandths: u64,
}

impl Effort {
    pub(super) const USUAL: Self = Self { thousandths: 1000 };
    const LEAST: Self = Self { thousandths: 1 };
    pub(super) const MOST: Self = Self { thousandths: 1_000_000_000 };

    pub(super) fn new(factor: f64) -> Self {
        let thousandths = (factor * 1000.0).round() as u64;
        Self { thousandths }.clamp(Self::LEAST, Self::MOST)
    }

    pub(super) fn tenfold(self) -> Self {
        Self { thousandths: self.thousandths * 10 }.min(Self::MOST)
    }

    /// A tenth of it, unless it is the least already.
    pub(super) fn lower(self) -> Option<Self> {
        let tenth = Self { thousandths: self.thousandths / 10 };
        (self > Self::LEAST).then_some(tenth.max(Self::LEAST))
    }

    /// So many times `usual`, rounded up.
    pub(super) fn scale(self, usual: u64) -> u64 {
        usual.saturating_mul(self.thousandths).div_ceil(1000)
    }

    /// How many times a stage goes through its kinds of puzzle.
    pub(super) fn rounds(self) -> u64 {
        self.scale(1)
    }

    /// Whether the puzzle of this number is tried in a round, so that the rounds add up to this effort.
    pub(super) fn takes(self, number: u64) -> bool {
        // Every second or tenth puzzle would always be of the same few kinds.
        let scattered = number * SCATTER % 1000;
        scattered < self.thousandths / self.rounds()
    }
}

/// As a literal in Rust.
impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.thousandths as f64 / 1000.0)
    }
}

/// Sets the node limit of each puzzle. A fast strategy seldom gives up, so its limits stay ample. Those
/// of a slow one soon shrink, so that it does not hold up the test.
pub(super) struct Reserve {
    effort: Effort,
    nodes_left: u64,
}

impl Reserve {
    pub(super) fn full(effort: Effort) -> Self {
        Self { effort, nodes_left: effort.scale(RESERVE_NODES) }
    }

    pub(super) fn node_limit(&self, puzzle: &Puzzle) -> u64 {
        let least = LEAST_NODES + LEAST_NODES_PER_CELL * puzzle.shape().cells() as u64;
        self.effort.scale(least) + self.nodes_left / RESERVE_SHARES
    }

    pub(super) fn spend(&mut self, nodes: u64) {
        self.nodes_left = self.nodes_left.saturating_sub(nodes);
    }
}
