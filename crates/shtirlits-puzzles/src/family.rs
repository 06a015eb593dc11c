//! The kinds of puzzle that a seed can give.

use std::fmt;

/// A kind of puzzle. It displays as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// From armies drawn evenly. Always solvable.
    #[default]
    Uniform,
    /// From armies drawn evenly from 0 to 2, so many are equal. Always solvable.
    Ties,
    /// From blurred noise cut into equally filled levels, so slopes are long. Always solvable.
    Smooth,
    /// `Uniform` with one clue moved by one. Solvable or not.
    NearMiss,
    /// Each clue drawn evenly from 0 to its cell's number of neighbours. Rarely solvable.
    Random,
    /// From saws, waves, rings and spirals that use every level within a few cells. Always solvable.
    Steep,
    /// From a few plateaus that reach across the grid, as on a contour map. Always solvable.
    Terraces,
    /// `Uniform` with up to four clues changed, so that it has no solution under any cap.
    Impossible,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Uniform,
        Self::Ties,
        Self::Smooth,
        Self::NearMiss,
        Self::Random,
        Self::Steep,
        Self::Terraces,
        Self::Impossible,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Ties => "ties",
            Self::Smooth => "smooth",
            Self::NearMiss => "near-miss",
            Self::Random => "random",
            Self::Steep => "steep",
            Self::Terraces => "terraces",
            Self::Impossible => "impossible",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
