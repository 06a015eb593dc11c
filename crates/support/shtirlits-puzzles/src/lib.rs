//! Puzzles to test and time strategies on: seeded families, and the judge's whole input space.
//!
//! A seed gives the same puzzles on every platform and in every release, so nothing here may use
//! more than a portable generator's raw words and integer arithmetic.
//!
//! Use it through `solver-suite`. The hidden items serve the workspace alone, and may change with it.

mod dice;
mod dither;
mod family;
mod generator;
mod greys;
mod ground;
mod impossible;
mod lattice;
mod patchwork;
mod peaks;
mod scatter;
mod smooth;
mod space;
mod specimen;
mod steep;
mod terraces;

pub use family::Family;
pub use generator::Generator;
pub use space::{all_puzzles, plausible_puzzles};

#[doc(hidden)]
pub use {
    dice::Dice,
    dither::floyd_steinberg,
    space::symmetries,
    specimen::{Origin, Specimen},
};
