//! What the fuzz targets add to `solver_suite::Fuzzer`.

mod counting;
mod explaining;
mod lineup;
mod some_clues;
mod text;
mod tireless;
mod tuned;

pub use lineup::differential;
pub use text::real_text;
pub use tireless::Tireless;
pub use tuned::tiny_tiles;
