//! Runs a program under limits, from a small process of its own.
//!
//! The kernel's record of a child's peak memory starts at what its parent held when it forked. So
//! the judge, which holds the tests, starts a fresh copy of its own executable that holds next to
//! nothing, and sends it one request at a time: a line of JSON, and then the input itself. That
//! copy is the supervisor. However the judge ends, even by Ctrl-C, the supervisor notices and ends
//! the program's processes.

#[cfg(target_os = "linux")]
mod linux;
mod messages;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

pub use messages::{Limits, Run};
pub(crate) use messages::{Request, Rules};

const FLAG: &str = "--supervise";
const LONG_OUTPUT: usize = 64 * 1024;
const LOST: &str = "the process that supervises the program has ended";
const UNSUPPORTED: &str =
    "it takes Linux to run and measure a program; `tests` and `check` work here";

/// An executable that runs programs must call this first. If it was started as a supervisor, the call
/// does that job and never returns.
pub fn supervise_if_asked() {
    #[cfg(target_os = "linux")]
    if std::env::args_os().nth(1).is_some_and(|first| first == FLAG) {
        let command: Vec<OsString> = std::env::args_os().skip(2).collect();
        let status = if linux::serve(&command).is_ok() { 0 } else { 1 };
        std::process::exit(status);
    }
}

/// Someone's solution, ready to run. Dropping it ends any run.
#[derive(Debug)]
pub(crate) struct Program {
    command: Vec<OsString>,
    supervisor: Child,
}

impl Program {
    /// Starts the supervisor for `command`, a program and its arguments.
    pub(crate) fn new(command: &[OsString]) -> io::Result<Self> {
        if !cfg!(target_os = "linux") {
            return Err(io::Error::new(io::ErrorKind::Unsupported, UNSUPPORTED));
        }
        let mut supervisor = Command::new(std::env::current_exe()?);
        supervisor.arg(FLAG).args(command).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, it survives whatever is sent to the judge's.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut supervisor, 0);
        let cannot_start = |error| io::Error::other(format!("cannot start a process: {error}"));
        let supervisor = supervisor.spawn().map_err(cannot_start)?;
        Ok(Self { command: command.into(), supervisor })
    }

    /// Starts a run, and does not wait for it.
    pub(crate) fn start(&mut self, request: Request, input: &str) -> io::Result<()> {
        let request = serde_json::to_string(&(request, input.len()))? + "\n" + input;
        let requests = self.supervisor.stdin.as_mut().expect("it is piped");
        requests.write_all(request.as_bytes()).map_err(|_| io::Error::other(LOST))
    }

    /// Waits for the run that was started.
    pub(crate) fn finish(&mut self) -> io::Result<Run> {
        let reply = self.read_reply().ok_or_else(|| io::Error::other(LOST))?;
        let run = reply.map_err(io::Error::other)?;
        // This supervisor would charge the next test for processes that it could not end, and for
        // the memory that it took for a long output.
        if run.has_survivors || run.stdout.len() > LONG_OUTPUT {
            *self = Self::new(&self.command)?;
        }
        Ok(run)
    }

    /// The run, or why the supervisor could not make it. `None` if the supervisor is gone.
    fn read_reply(&mut self) -> Option<Result<Run, String>> {
        let mut replies = BufReader::new(self.supervisor.stdout.as_mut().expect("it is piped"));
        let mut line = String::new();
        replies.read_line(&mut line).ok()?;
        serde_json::from_str(&line).ok()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // The supervisor must not wait to be read. To close its input, as `wait` does, tells it to end.
        self.supervisor.stdout = None;
        let _ = self.supervisor.wait();
    }
}
