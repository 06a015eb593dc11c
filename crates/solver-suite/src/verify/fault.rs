//! The ways in which a strategy can fail its test.

use std::time::Duration;

use solver_core::{GiveUp, Mismatch};

use super::effort::Effort;
use crate::report::Seconds;

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("its armies do not fit: {0}")]
    Misfit(Mismatch),
    #[error("it says NO SOLUTION, but armies fit")]
    Denial,
    #[error("it panics: {0}")]
    Panic(String),
    /// One of those three, which shows only when the strategy is stopped.
    #[error("when {} after {nodes} nodes, {fault}", in_words(*stop))]
    Stopped { stop: GiveUp, nodes: u64, fault: Box<Fault> },
    #[error("its answer changes from run to run, or with the number of threads")]
    Unsteady,
    #[error("its answer changes once it has seen other puzzles")]
    Stateful,
    #[error("it takes {nodes} nodes under a limit of {limit}")]
    OverNodes { nodes: u64, limit: u64 },
    #[error("it searches although {} before the call; do all the work inside Meter::report", in_words(*.0))]
    Heedless(GiveUp),
    #[error("it goes on for {} after {}; call Meter::tick or poll more often", Seconds(*by), in_words(*stop))]
    Late { stop: GiveUp, by: Duration },
    #[error("it does not return; call Meter::tick or poll in every loop")]
    Hang,
    #[error("it gives up on one of the judge's inputs, with no limit on its nodes: {0}")]
    GivesUp(GiveUp),
    #[error(
        "it finishes only {finished} of the judge's 3x3 inputs, and {needed} are needed to say \
         anything; if it ran out of nodes, raise Verifier::with_effort"
    )]
    FinishesTooLittle { finished: u64, needed: u64 },
    /// It may be right, but the test did not come to its end.
    #[error("it is too slow to end the test in {}; {}", Seconds(*time_limit), remedy(*effort))]
    TooSlow { time_limit: Duration, effort: Effort },
}

fn in_words(stop: GiveUp) -> &'static str {
    match stop {
        GiveUp::TimeLimit => "its time is up",
        GiveUp::Cancelled => "it is cancelled",
        _ => "its nodes run out",
    }
}

fn remedy(effort: Effort) -> String {
    let check = "see that it is optimised and calls Meter::tick for each step";
    let wait = "allow more time with Verifier::with_time_limit";
    match effort.lower() {
        Some(lower) => format!("{check}, try less with Verifier::with_effort({lower}), or {wait}"),
        None => format!("{check}, or {wait}"),
    }
}

impl Fault {
    /// Whether one plain run shows it.
    pub(super) fn is_in_the_answer(&self) -> bool {
        matches!(self, Self::Misfit(_) | Self::Denial | Self::Panic(_))
    }

    /// The fault of a run that was stopped after so many nodes.
    pub(super) fn when_stopped(self, stop: GiveUp, nodes: u64) -> Self {
        if !self.is_in_the_answer() {
            return self;
        }
        Self::Stopped { stop, nodes, fault: Box::new(self) }
    }
}
