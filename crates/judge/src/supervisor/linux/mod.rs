//! The supervisor itself: it feeds the program, drains it and stops it at a limit.

mod capture;
mod input;
mod last_words;
mod processes;
mod sampler;
mod tree;

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::Signal::{SIGCHLD, SIGSEGV};
use nix::sys::signalfd::{SfdFlags, SignalFd};

use super::messages::{Exit, Request, Rules, Run};
use crate::launch::{file_hint, judging_hint};
use crate::signals::stop_signals;
use capture::Capture;
use input::InputFile;
use last_words::last_words;
use sampler::Sampler;
use tree::ProcessTree;

/// How much of the end of standard error is kept. Java's longest stack trace, of 1,024 lines, fits.
const KEPT_STDERR: usize = 128 * 1024;

/// The supervisor's whole life: runs `command` for each request, until there are no more.
pub(super) fn serve(command: &[OsString]) -> io::Result<()> {
    // These signals are read from a file, so that one wait serves them and the program's output.
    let signals = stop_signals() | SIGCHLD;
    signals.thread_block()?;
    let signals = SignalFd::with_flags(&signals, SfdFlags::SFD_CLOEXEC)?;
    let mut requests = io::stdin().lock();
    while let Some(line) = requests.by_ref().lines().next() {
        let (request, input_bytes): (Request, u64) = serde_json::from_str(&line?)?;
        let run = run(command, &request, requests.by_ref().take(input_bytes), &signals);
        if let Some(file) = &request.scratch_file {
            let _ = std::fs::remove_file(file);
        }
        let reply = serde_json::to_string(&run.map_err(|error| error.to_string()))? + "\n";
        io::stdout().write_all(reply.as_bytes())?;
    }
    Ok(())
}

fn run(
    command: &[OsString],
    request: &Request,
    input: impl Read,
    signals: &SignalFd,
) -> io::Result<Run> {
    let input = InputFile::new(input)?;
    let (name, arguments) = command.split_first().ok_or(io::Error::other("no program"))?;
    let mut program = Command::new(name);
    program.args(arguments).args(&request.scratch_file).stdin(input.handle()?);
    // A judge asks for no backtrace, and printing one takes Rust several times the memory limit.
    program.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE");
    // All output is kept, since the program is stopped once that is too long.
    let (mut stdout, to_stdout) = Capture::new(usize::MAX)?;
    let is_too_long = |stdout: &Capture| stdout.bytes.len() > request.output_bytes;
    let (mut stderr, to_stderr) = Capture::new(KEPT_STDERR)?;
    program.stdout(to_stdout).stderr(to_stderr);
    let start = Instant::now();
    let mut tree = ProcessTree::start(program).map_err(|why| cannot_start(name, request, &why))?;
    let mut sampler = Sampler::new(start);
    let status = loop {
        let pause = match request.rules {
            Rules::Judge(_) => sampler.time_to_next(),
            Rules::Race(time) => time.saturating_sub(start.elapsed()),
        };
        wait(signals, [&stdout, &stderr], pause)?;
        stdout.read_some()?;
        stderr.read_some()?;
        tree.reap();
        if tree.status.is_some() || is_too_long(&stdout) {
            break tree.status;
        }
        let is_past_limit = match request.rules {
            Rules::Judge(limits) => sampler.is_past(limits, &mut tree),
            Rules::Race(time) => start.elapsed() >= time,
        };
        if is_past_limit {
            break None;
        }
    };

    let wall_time = start.elapsed();
    let usage = tree.end();
    // The program's last bytes count towards the length of its output too.
    let printed = stdout.drain()?;
    Ok(Run {
        stdout: printed,
        stderr: last_words(&stderr.drain()?),
        exit: status.map(exit),
        has_overflowed: is_too_long(&stdout),
        time: usage.time,
        wall_time,
        peak_kb: usage.kb,
        has_read_input: input.was_read()?,
        has_survivors: tree.reap(),
    })
}

fn exit(status: ExitStatus) -> Exit {
    Exit {
        status: status.code(),
        is_segfault: status.signal() == Some(SIGSEGV as i32),
        in_words: format!("it ended with {status}"),
    }
}

fn cannot_start(name: &OsStr, request: &Request, error: &io::Error) -> io::Error {
    let why = match error.kind() {
        io::ErrorKind::NotFound => "no such program".into(),
        io::ErrorKind::PermissionDenied => "it may not be run".into(),
        _ => error.to_string(),
    };
    let mut message = format!("cannot start {}: {why}", name.display());
    let for_judge = match request.rules {
        Rules::Judge(_) => judging_hint(name),
        Rules::Race(_) => None,
    };
    if let Some(hint) = for_judge.or_else(|| file_hint(name, error.kind())) {
        message += &format!("\nhint: {hint}");
    }
    io::Error::other(message)
}

/// Waits until the program writes or some process ends, or for the pause at most. It fails if the
/// supervisor is told to end, or its caller is gone.
fn wait(signals: &SignalFd, captures: [&Capture; 2], pause: Duration) -> io::Result<()> {
    let caller = io::stdin();
    let mut events = vec![
        PollFd::new(caller.as_fd(), PollFlags::POLLIN),
        PollFd::new(signals.as_fd(), PollFlags::POLLIN),
    ];
    events.extend(captures.into_iter().filter_map(Capture::event));
    let timeout = PollTimeout::try_from(pause.as_micros().div_ceil(1000));
    poll(&mut events, timeout.unwrap_or(PollTimeout::MAX))?;
    let has_happened = |event: &PollFd| event.any().unwrap_or(true);
    // The caller sends nothing during a run, so anything on its pipe is the pipe's end.
    let caller_is_gone = has_happened(&events[0]);
    let is_signalled = has_happened(&events[1]);
    let signal = if is_signalled { signals.read_signal()? } else { None };
    if caller_is_gone || signal.is_some_and(|signal| signal.ssi_signo != SIGCHLD as u32) {
        return Err(io::Error::other("interrupted"));
    }
    Ok(())
}
