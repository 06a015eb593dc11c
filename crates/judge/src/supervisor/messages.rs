//! What the judge and its supervisor send each other: a request, and the run that it led to.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a program may use on one test.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, user and system, of all its processes.
    pub time: Duration,
    /// Peak resident memory of its largest process.
    pub memory_kb: u64,
}

impl Limits {
    /// How long a program may sleep or wait for input. Waiting for a core does not count.
    pub(crate) fn idle_time(self) -> Duration {
        self.time.saturating_mul(4).saturating_add(Duration::from_secs(1))
    }
}

/// When a program is stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Rules {
    Judge(Limits),
    /// By the wall clock, like the strategies that it races, and with any amount of memory.
    Race(Duration),
}

/// How a program ended by itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Exit {
    /// `None` if it was by a signal.
    pub(crate) status: Option<i32>,
    pub(crate) is_segfault: bool,
    pub(crate) in_words: String,
}

/// What a program did on one input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// `None` if it was stopped at a limit.
    pub(crate) exit: Option<Exit>,
    /// Whether it printed more than it may.
    pub(crate) has_overflowed: bool,
    /// CPU time.
    pub(crate) time: Duration,
    pub(crate) wall_time: Duration,
    pub(crate) peak_kb: u64,
    pub(crate) has_read_input: bool,
    /// Whether some of its processes could not be ended.
    pub(super) has_survivors: bool,
    /// What it printed.
    pub stdout: String,
    /// The end of its standard error.
    pub stderr: String,
}

/// How to run the program on one input.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    /// A file to name as the last argument. The supervisor removes it after the run, because the
    /// caller may be interrupted before it can.
    pub(crate) scratch_file: Option<PathBuf>,
    /// The most that the program may print.
    pub(crate) output_bytes: usize,
    pub(crate) rules: Rules,
}
