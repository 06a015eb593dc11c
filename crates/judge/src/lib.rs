//! Judges other people's solutions to SGU 125: the engine of `shtirlits check`, `judge` and `tests`.
//! It also runs the outside rivals of `compare`.
//!
//! Those commands are the interface. The items here serve the `shtirlits` crate alone, and are
//! hidden because they may change with it.

#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux runs programs"))]

mod answer;
mod attempt;
mod checker;
mod hints;
mod launch;
mod rival;
mod ruling;
mod sat_reply;
mod session;
mod shell;
#[cfg(unix)]
mod signals;
mod supervisor;
mod test_set;

#[cfg(unix)]
#[doc(hidden)]
pub use signals::stop_signals;
#[doc(hidden)]
pub use {
    answer::{decoded_text, read_saved},
    attempt::Failure,
    checker::rule,
    rival::{Outsider, Protocol},
    ruling::{Rejection, Ruling},
    session::{FailedTest, Judgement, Session},
    shell::quoted,
    supervisor::{Limits, Run, supervise_if_asked},
    test_set::{Kind, Test, default_set, exhaustive_set, short_set},
};
