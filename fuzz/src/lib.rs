//! What the fuzz targets add to `solver_suite::Fuzzer`.

mod counting;
mod text;
mod tiny;
mod tireless;

pub use counting::Counting;
pub use text::real_text;
pub use tiny::TinyTiles;
pub use tireless::Tireless;
