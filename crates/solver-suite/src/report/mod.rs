//! Tables, plots and pages. None of them takes a time.
//!
//! | module | shows |
//! | --- | --- |
//! | `standing` | one entrant on many puzzles |
//! | `contest`, `miss` | all entrants on the same puzzles: who won, and what each did not finish |
//! | `summary` | each strategy over all puzzles, and each set of puzzles by strategy |
//! | `verdicts` | who meets the time limit, and up to what size |
//! | `gate` | what has changed since a baseline |
//! | `race_page` | all of these as one web page, with plots |
//! | `trace` | where each strategy's work on one puzzle went, and its first steps |
//! | `machine` | where the race ran |
//! | `numbers`, `table`, `web` | the forms in which they are written |

mod contest;
mod gate;
mod machine;
mod miss;
mod numbers;
mod race_page;
mod standing;
mod summary;
mod table;
mod trace;
mod verdicts;
mod web;

pub use gate::Changes;
pub use machine::machine;
pub use numbers::{Seconds, grouped, timed_ratio};
pub use standing::{Figure, Standing};
pub use table::{Table, printable};
pub use trace::Trace;
