//! Judges other people's solutions to SGU 125: the engine of `shtirlits check`, `judge` and `tests`.
//! It also runs the outside rivals of `compare`.
//!
//! Those commands are the interface. The items here serve the `shtirlits` crate alone, and are
//! hidden because they may change with it.

mod answer;
mod checker;
mod failure;
mod hints;
mod rival;
mod sat_reply;
mod session;
mod shell;
mod supervisor;
mod test_set;

#[doc(hidden)]
pub use {
    answer::read_saved,
    checker::{CheckerFailure, Ruling, rule},
    failure::{Failure, Verdict},
    rival::{Outsider, Protocol},
    session::{FailedTest, FirstFailure, Judgement, OnFailure, Settings, judge},
    shell::quoted,
    supervisor::{Limits, Run, SUPERVISOR_FLAG, supervise},
    test_set::{Kind, Test, default_set, exhaustive_set, short_set},
};
