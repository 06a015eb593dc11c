//! What `cargo bench` and `cargo figures` share: the puzzles, and the ratios to the baseline.

pub mod cases;
pub mod ratios;
pub mod timing;
