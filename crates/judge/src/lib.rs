//! Judges other people's solutions to SGU 125: the engine of `shtirlits check`, `judge` and `tests`.
//!
//! Those commands are the interface. The items here serve the `shtirlits` crate alone, and are
//! hidden because they may change with it.

mod answer;
mod checker;
mod session;
mod supervisor;
mod test_set;

#[doc(hidden)]
pub use {
    answer::read_saved,
    checker::{CheckerFailure, Ruling, rule},
    session::{Failure, Judgement, Verdict, judge},
    supervisor::{Limits, Program, Run, SUPERVISOR_FLAG, supervise},
    test_set::{Test, default_set, exhaustive_set},
};
