//! How a tiling ends early.

use solver_core::GiveUp;

use super::rect::Rect;

/// Why a tiling ends with no armies.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// No armies fit the clues in this part.
    NoSolution(Rect),
    GaveUp(GiveUp),
}

/// How a step of the tiling ends.
pub(super) type Step = Result<(), Halt>;

impl From<GiveUp> for Halt {
    fn from(why: GiveUp) -> Self {
        Self::GaveUp(why)
    }
}
