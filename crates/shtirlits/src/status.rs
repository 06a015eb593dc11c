//! What a command tells beside its results: its exit status, and its messages.

use std::io::{self, Write};
use std::process::ExitCode;

/// The exit status of every command but `check`, which has testlib's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Done = 0,
    /// A program or a strategy failed a check.
    Wrong = 1,
    /// The usage or the input is bad, or I/O failed.
    Error = 2,
    /// A search reached a limit before its verdict.
    GaveUp = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Writes a line to standard error. If even that fails, there is nobody left to tell.
pub(crate) fn tell(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
