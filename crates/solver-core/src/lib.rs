//! The Shtirlits puzzle, and what every strategy for it shares. There is no search here.
//!
//! Each cell of a grid holds an army of 0 to 9 soldiers. A cell's *clue* is the number of its
//! neighbours (up, down, left, right) with a strictly larger army. A [`Solver`] takes the clues
//! and finds any armies that fit, or says that none do.
//!
//! ```
//! use solver_core::{Armies, Puzzle, check};
//!
//! let puzzle: Puzzle = "3\n1 2 1\n1 2 1\n1 1 0".parse()?;
//! let armies = Armies::new(3, 3, [1, 2, 3, 1, 4, 5, 1, 6, 7])?;
//! check(&puzzle, &armies)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `serde`, here or on any strategy's crate, lets [`Puzzle`], [`Armies`], [`Outcome`] and
//! [`Report`] be stored. A puzzle keeps its cap, and what is read is validated. The reader of the text
//! format is the default feature `text`, which a program that parses nothing can turn off.

mod budget;
mod check;
mod counters;
mod grid;
mod limits;
mod meter;
mod print;
#[cfg(feature = "text")]
mod read;
mod shape;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod watch;

pub use meter::{Allowance, Found, Meter};
#[doc(inline)]
pub use prelude::*;
pub use watch::{Cut, Event};

// This serves the command line, and may change with it.
#[doc(hidden)]
pub use counters::Counters;

/// What it takes to use a strategy. Every strategy crate re-exports all of it.
pub mod prelude {
    pub use crate::budget::{Budget, GiveUp};
    pub use crate::check::{Mismatch, check};
    pub use crate::grid::{Armies, Puzzle};
    pub use crate::limits::{GridError, MAX_ARMY, MAX_CELLS};
    pub use crate::shape::Shape;
    pub use crate::solver::{Outcome, Report, Solver};
    #[cfg(feature = "text")]
    #[doc(inline)]
    pub use {crate::read::BatchReader, shtirlits_text::ParseError};
}
