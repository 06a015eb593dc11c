//! One run of the program: feeds it, drains it and stops it at a limit. Linux only.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant, UNIX_EPOCH};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::signalfd::SignalFd;

use super::capture::{Capture, Keep};
use super::last_words::last_words;
use super::messages::{End, Limits, Mishap, Request, Rules, Run};
use super::tree::{ProcessTree, SAMPLE_PAUSE, Sample};

/// How much of the end of standard error is kept. Java's longest stack trace, of 1,024 lines, fits.
const KEPT_STDERR: usize = 128 * 1024;

pub(super) fn run(
    command: &[OsString],
    request: &Request,
    input: impl Read,
) -> Result<Run, Mishap> {
    let signals = block_signals()?;
    let input = InputFile::new(input)?;
    let (name, arguments) = command.split_first().ok_or(Mishap::Other("no program".into()))?;
    let mut program = Command::new(name);
    program.args(arguments).args(&request.scratch_file).stdin(input.0.try_clone()?);
    // A judge asks for no backtrace, and printing one takes Rust several times the memory limit.
    program.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE");
    let mut stdout = Capture::new(Keep::Start, request.output_bytes, |pipe| program.stdout(pipe))?;
    let mut stderr = Capture::new(Keep::End, KEPT_STDERR, |pipe| program.stderr(pipe))?;
    let start = Instant::now();
    let mut tree = ProcessTree::start(program).map_err(|error| {
        Mishap::CannotStart(match error.kind() {
            io::ErrorKind::NotFound => "no such program".into(),
            io::ErrorKind::PermissionDenied => "it may not be run".into(),
            _ => error.to_string(),
        })
    })?;

    let mut sampler = Sampler::new();
    let end = loop {
        let pause = match request.rules {
            Rules::Judge(_) => SAMPLE_PAUSE.saturating_sub(sampler.latest.elapsed()),
            Rules::Race(time) => time.saturating_sub(start.elapsed()),
        };
        wait(&signals, [&stdout, &stderr], pause)?;
        stdout.read_some()?;
        stderr.read_some()?;
        tree.reap();
        let end = match (tree.status, request.rules) {
            (Some(status), _) => Some(end_by(status)),
            (None, _) if stdout.has_overflowed => Some(End::TooMuchOutput(stdout.most)),
            (None, Rules::Judge(limits)) => sampler.broken_limit(&mut tree, limits),
            (None, Rules::Race(time)) => (start.elapsed() >= time).then_some(End::TooMuchTime),
        };
        if let Some(end) = end {
            break end;
        }
    };

    let wall_time = start.elapsed();
    let usage = tree.end();
    stdout.drain()?;
    stderr.drain()?;
    Ok(Run {
        end: if stdout.has_overflowed { End::TooMuchOutput(stdout.most) } else { end },
        time: usage.time,
        wall_time,
        peak_kb: usage.kb,
        has_read_input: input.was_read()?,
        has_survivors: tree.reap(),
        stdout: stdout.text(),
        stderr: last_words(&stderr.text()),
    })
}

/// Blocks the signals that the supervisor cares about, and returns a file to read them from.
fn block_signals() -> io::Result<SignalFd> {
    let signals =
        SigSet::from_iter([Signal::SIGCHLD, Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM]);
    signals.thread_block()?;
    Ok(SignalFd::with_flags(&signals, nix::sys::signalfd::SfdFlags::SFD_CLOEXEC)?)
}

/// Waits until the program writes or some process ends, or for the pause at most. It fails if the
/// supervisor is told to end, or its caller is gone.
fn wait(signals: &SignalFd, captures: [&Capture; 2], pause: Duration) -> io::Result<()> {
    let caller = io::stdin();
    let mut events =
        Vec::from([caller.as_fd(), signals.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN)));
    events.extend(captures.into_iter().filter_map(Capture::event));
    poll(
        &mut events,
        PollTimeout::try_from(pause.as_micros().div_ceil(1000)).unwrap_or(PollTimeout::MAX),
    )?;
    let [caller_is_gone, is_signalled] = [0, 1].map(|i| events[i].any() != Some(false));
    let signal = if is_signalled { signals.read_signal()? } else { None };
    if caller_is_gone || signal.is_some_and(|signal| signal.ssi_signo != Signal::SIGCHLD as u32) {
        return Err(io::Error::other("interrupted"));
    }
    Ok(())
}

fn end_by(status: ExitStatus) -> End {
    if status.success() {
        End::Exited
    } else if status.signal() == Some(Signal::SIGSEGV as i32) {
        End::Segfault(status.to_string())
    } else {
        End::Failed { status: status.code(), how: status.to_string() }
    }
}

/// Looks now and then at what a program uses.
struct Sampler {
    latest: Instant,
    time_used: Duration,
    idle: Duration,
}

impl Sampler {
    fn new() -> Self {
        Self { latest: Instant::now(), time_used: Duration::ZERO, idle: Duration::ZERO }
    }

    /// A program is stopped only at twice a limit. Samples are coarse, and a program that is just
    /// over the limit should run to its end, so that the report can give its exact figure.
    fn broken_limit(&mut self, tree: &mut ProcessTree, limits: Limits) -> Option<End> {
        if self.latest.elapsed() < SAMPLE_PAUSE {
            return None;
        }
        let Sample { usage, wants_a_core } = tree.sample();
        if !wants_a_core {
            self.idle +=
                self.latest.elapsed().saturating_sub(usage.time.saturating_sub(self.time_used));
        }
        (self.latest, self.time_used) = (Instant::now(), usage.time);
        if usage.kb / 2 > limits.memory_kb {
            Some(End::TooMuchMemory)
        } else if usage.time / 2 > limits.time.max(SAMPLE_PAUSE) {
            Some(End::TooMuchTime)
        } else {
            (self.idle > limits.idle_time()).then_some(End::Asleep)
        }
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
