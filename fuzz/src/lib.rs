//! What the fuzz targets add to `solver_suite::Fuzzer`.

mod counting;
mod text;
mod tiny;

pub use counting::Counting;
pub use text::real_text;
pub use tiny::TinyTiles;
