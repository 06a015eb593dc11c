//! What the fuzz targets add to `solver_suite::Fuzzer`.

mod counting;
mod lineup;
mod text;
mod tireless;
mod tuned;

pub use lineup::Lineup;
pub use text::real_text;
pub use tireless::Tireless;
pub use tuned::tiny_tiles;
