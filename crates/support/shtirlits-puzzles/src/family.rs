//! The kinds of puzzle that a seed can give.

use strum::{Display, IntoStaticStr, VariantArray};

/// A kind of puzzle. It displays as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Family {
    /// From armies drawn evenly. Always solvable.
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
    /// From dots, stripes, checks, bricks or a small motif, repeated in two or three levels. Always
    /// solvable.
    Lattice,
    /// `Lattice` with up to one army in a hundred overwritten. Always solvable.
    SpoiltLattice,
    /// From armies of 0 and 1, tossed with a chance from 5% to 95%. Always solvable.
    Coins,
    /// From soft greys in two or three levels, by Floyd and Steinberg's dither. Always solvable.
    Dither,
    /// From soft greys in two or three levels, by Bayer's ordered dither. Always solvable.
    Bayer,
    /// As `Smooth`, with a blur of σ = 2 to 5 cells. Always solvable.
    Blur,
    /// From slopes that fall by one a cell from scattered points. Always solvable.
    Peaks,
    /// From patches of lattices, coins, dithers, blur, peaks and noise. Always solvable.
    Patchwork,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether its clues are worked out from armies, which are then a solution that tests can use.
    #[doc(hidden)]
    pub fn has_planted_answer(self) -> bool {
        !matches!(self, Self::NearMiss | Self::Random | Self::Impossible)
    }
}
