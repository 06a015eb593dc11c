//! Tables and plots. Each only reads records, and none measures.
//!
//! | module | shows |
//! | --- | --- |
//! | `standing`, `summary` | each strategy over all puzzles, and each set of puzzles by strategy |
//! | `verdicts` | who meets the time limit, and up to what size |
//! | `gate` | what has changed since a baseline |
//! | `plots`, `svg` | time and nodes against size, and puzzles finished against time |
//! | `page` | all of these as one web page |
//! | `numbers`, `table` | the forms in which they are written |

mod gate;
mod numbers;
mod page;
mod plots;
mod standing;
mod summary;
mod svg;
mod table;
mod verdicts;

pub use gate::Changes;
pub use numbers::{Seconds, grouped, timed_ratio};
pub use page::machine;
pub use standing::{Figure, Standing};
pub use table::{Table, printable};
