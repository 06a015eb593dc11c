//! Reads grids of clues as people and programs write them. Use it through `solver-core`, which
//! makes puzzles of the grids and re-exports [`ParseError`].
//!
//! | step | modules |
//! | --- | --- |
//! | Bytes become characters, and characters become cells. | `source`, `cursor`, `word`, `plain`, `tabs` |
//! | Cells become rows, which end with a line, a `/`, a `;` or a bracket. | `rows`, `brackets` |
//! | Titles and labels come off. | `heading`, `table` |
//! | The rows get a shape, from a size line or from their own lengths. | `reader`, `sized`, `bare` |

mod bare;
mod brackets;
mod cursor;
mod error;
mod heading;
mod plain;
mod reader;
#[allow(missing_docs, reason = "the names of its fields say it all")]
mod rows;
mod sized;
mod source;
mod table;
mod tabs;
mod word;

pub use error::ParseError;

// These serve `solver-core`, and may change with it.
#[doc(hidden)]
pub use {
    reader::Reader,
    rows::{Grid, Size, read_armies},
    word::{MAX_ARMY, MAX_CELLS, MAX_CLUE},
};
