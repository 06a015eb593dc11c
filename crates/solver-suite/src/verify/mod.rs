//! Is a strategy right?
//!
//! | module, from the bottom up | job |
//! | --- | --- |
//! | `recipe`, `puzzles` | the ways to make a puzzle, and the puzzles of `verify` |
//! | `effort`, `deadline` | how much is tried, and how long that may take |
//! | `fault`, `replay`, `disagreement` | what went wrong, how to see it again, and the report on it |
//! | `verified` | the count of how a right strategy did |
//! | `panics`, `watchdog` | a strategy that panics, and one that never returns |
//! | `witness` | a second opinion on a puzzle |
//! | `subject` | one call of the strategy under test, with its answer checked |
//! | `probes` | the calls that test a strategy on one puzzle |
//! | `cut`, `shrink`, `finding` | from a puzzle that shows a fault to a report on a small one |
//! | `stages`, `verifier` | `verify`: the seeded puzzles in their order, and its settings |
//! | `sweep` | every input of the judge, on all cores |
//! | `ladder`, `fuzz` | the puzzles that a fuzzer's bytes stand for, and the strategies on them |

mod cut;
mod deadline;
mod disagreement;
mod effort;
mod fault;
mod finding;
mod fuzz;
mod ladder;
mod panics;
mod probes;
mod puzzles;
mod recipe;
mod replay;
mod shrink;
mod stages;
mod subject;
mod sweep;
mod verified;
mod verifier;
mod watchdog;
mod witness;

pub use disagreement::Disagreement;
pub use fuzz::{Fuzzer, fuzz};
pub use replay::printf;
pub use sweep::{Swept, verify_judge_inputs};
pub use verified::Verified;
pub use verifier::{Verifier, verify, verify_on};
