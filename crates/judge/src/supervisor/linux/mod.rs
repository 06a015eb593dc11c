//! The supervisor itself: it feeds the program, drains it and stops it at a limit.

mod capture;
mod last_words;
mod processes;
mod tree;

use std::ffi::{OsStr, OsString};
use std::fs::{File, FileTimes};
use std::io::{self, BufRead, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::{Duration, Instant, UNIX_EPOCH};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::sys::signal::Signal::{SIGCHLD, SIGSEGV};
use nix::sys::signalfd::{SfdFlags, SignalFd};

use super::messages::{Exit, Limits, Request, Rules, Run};
use crate::launch::{file_hint, judging_hint};
use crate::signals::stop_signals;
use capture::Capture;
use last_words::last_words;
use tree::{ProcessTree, SAMPLE_PAUSE, Sample};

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
        let _ = request.scratch_file.map(std::fs::remove_file);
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
    program.args(arguments).args(&request.scratch_file).stdin(input.0.try_clone()?);
    // A judge asks for no backtrace, and printing one takes Rust several times the memory limit.
    program.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE");
    // All output is kept, since the program is stopped once that is too long.
    let (mut stdout, to_stdout) = Capture::new(usize::MAX)?;
    let is_too_long = |stdout: &Capture| stdout.bytes.len() > request.output_bytes;
    let (mut stderr, to_stderr) = Capture::new(KEPT_STDERR)?;
    program.stdout(to_stdout).stderr(to_stderr);
    let start = Instant::now();
    let mut tree = ProcessTree::start(program).map_err(|why| cannot_start(name, request, &why))?;
    let mut sampler = Sampler { latest: start, time_used: Duration::ZERO, idle: Duration::ZERO };
    let status = loop {
        let pause = match request.rules {
            Rules::Judge(_) => SAMPLE_PAUSE.saturating_sub(sampler.latest.elapsed()),
            Rules::Race(time) => time.saturating_sub(start.elapsed()),
        };
        wait(signals, [&stdout, &stderr], pause)?;
        stdout.read_some()?;
        stderr.read_some()?;
        tree.reap();
        match request.rules {
            _ if tree.status.is_some() || is_too_long(&stdout) => break tree.status,
            Rules::Judge(limits) if sampler.is_past(limits, &mut tree) => break None,
            Rules::Race(time) if start.elapsed() >= time => break None,
            _ => {}
        }
    };

    let wall_time = start.elapsed();
    let usage = tree.end();
    // The program's last bytes count towards the length of its output too.
    let printed = stdout.drain()?;
    Ok(Run {
        stdout: printed,
        stderr: last_words(&stderr.drain()?),
        exit: status.map(|status| Exit {
            status: status.code(),
            is_segfault: status.signal() == Some(SIGSEGV as i32),
            in_words: format!("it ended with {status}"),
        }),
        has_overflowed: is_too_long(&stdout),
        time: usage.time,
        wall_time,
        peak_kb: usage.kb,
        has_read_input: input.was_read()?,
        has_survivors: tree.reap(),
    })
}

fn cannot_start(name: &OsStr, request: &Request, error: &io::Error) -> io::Error {
    let why = match error.kind() {
        io::ErrorKind::NotFound => "no such program".into(),
        io::ErrorKind::PermissionDenied => "it may not be run".into(),
        _ => error.to_string(),
    };
    let for_judge = judging_hint(name).filter(|_| matches!(request.rules, Rules::Judge(_)));
    let hint = for_judge.or_else(|| file_hint(name, error.kind()));
    let hint = hint.map(|hint| format!("\nhint: {hint}")).unwrap_or_default();
    io::Error::other(format!("cannot start {}: {why}{hint}", name.display()))
}

/// Waits until the program writes or some process ends, or for the pause at most. It fails if the
/// supervisor is told to end, or its caller is gone.
fn wait(signals: &SignalFd, captures: [&Capture; 2], pause: Duration) -> io::Result<()> {
    let caller = io::stdin();
    let own = [caller.as_fd(), signals.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
    let mut events =
        Vec::from_iter(own.into_iter().chain(captures.into_iter().flat_map(Capture::event)));
    let timeout = PollTimeout::try_from(pause.as_micros().div_ceil(1000));
    poll(&mut events, timeout.unwrap_or(PollTimeout::MAX))?;
    let [caller_is_gone, is_signalled] = [0, 1].map(|i| events[i].any() != Some(false));
    let signal = if is_signalled { signals.read_signal()? } else { None };
    if caller_is_gone || signal.is_some_and(|signal| signal.ssi_signo != SIGCHLD as u32) {
        return Err(io::Error::other("interrupted"));
    }
    Ok(())
}

/// Looks now and then at what a program uses.
struct Sampler {
    latest: Instant,
    time_used: Duration,
    idle: Duration,
}

impl Sampler {
    /// A program is stopped only at twice a limit. Samples are coarse, and a program that is just
    /// over the limit should run to its end, so that the report can give its exact figure.
    fn is_past(&mut self, limits: Limits, tree: &mut ProcessTree) -> bool {
        if self.latest.elapsed() < SAMPLE_PAUSE {
            return false;
        }
        let Sample { usage, wants_a_core } = tree.sample();
        if !wants_a_core {
            let at_work = usage.time.saturating_sub(self.time_used);
            self.idle += self.latest.elapsed().saturating_sub(at_work);
        }
        (self.latest, self.time_used) = (Instant::now(), usage.time);
        usage.kb / 2 > limits.memory_kb
            || usage.time / 2 > limits.time.max(SAMPLE_PAUSE)
            || self.idle > limits.idle_time()
    }
}

/// Standard input is a file, as on a judge, so that a program may map it, seek in it or ask its size.
struct InputFile(File);

impl InputFile {
    fn new(mut text: impl Read) -> io::Result<Self> {
        let mut file = File::from(memfd_create("input", MFdFlags::MFD_CLOEXEC)?);
        io::copy(&mut text, &mut file)?;
        file.rewind()?;
        file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        Ok(Self(file))
    }

    /// A program that maps the file, or opens it again, moves its time of access but not our position.
    fn was_read(&self) -> io::Result<bool> {
        Ok((&self.0).stream_position()? > 0 || self.0.metadata()?.accessed()? != UNIX_EPOCH)
    }
}
