//! What the benchmark `large` and `cargo figures` share, and the tests of the READMEs' examples.

pub mod patterns;
#[cfg(feature = "large")]
pub mod photos;
#[cfg(doctest)]
mod readmes;
