//! One run of the program: feeds it, drains it and stops it at a limit. Linux only.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::{Duration, Instant, UNIX_EPOCH};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::signalfd::SignalFd;

use super::family::{Family, Sample};
use super::{End, Limits, MAX_OUTPUT, Run};
use crate::hints::start_hint;

/// Standard error past this many bytes is read and dropped.
const KEPT_STDERR: usize = 2048;

/// The pause between two looks at a program that is still running.
const SAMPLE_MILLIS: u8 = 20;

pub(super) fn run(command: &[OsString], input: &str, limits: Limits) -> io::Result<Run> {
    let signals =
        SigSet::from_iter([Signal::SIGCHLD, Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM]);
    signals.thread_block()?;
    let signals = SignalFd::with_flags(&signals, nix::sys::signalfd::SfdFlags::SFD_CLOEXEC)?;

    let input = InputFile::new(input)?;
    let (name, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut program = Command::new(name);
    program.args(arguments).stdin(input.0.try_clone()?);
    let mut stdout = Capture::new(MAX_OUTPUT + 1, |pipe| program.stdout(pipe))?;
    let mut stderr = Capture::new(KEPT_STDERR, |pipe| program.stderr(pipe))?;
    let cannot_start = |error: io::Error| {
        let hint = start_hint(name).map(|hint| format!("\nhint: {hint}")).unwrap_or_default();
        let why = match error.kind() {
            io::ErrorKind::NotFound => "no such program".into(),
            io::ErrorKind::PermissionDenied => "it may not be run".into(),
            _ => error.to_string(),
        };
        io::Error::other(format!("cannot start {}: {why}{hint}", name.display()))
    };
    let mut family = Family::start(program).map_err(cannot_start)?;

    let (judge, mut sampled, mut idle) = (io::stdin(), Instant::now(), Duration::ZERO);
    let mut time_used = Duration::ZERO;
    let end = loop {
        let mut events = vec![
            PollFd::new(judge.as_fd(), PollFlags::POLLIN),
            PollFd::new(signals.as_fd(), PollFlags::POLLIN),
        ];
        events.extend([&stdout, &stderr].into_iter().filter_map(Capture::event));
        poll(&mut events, SAMPLE_MILLIS)?;
        let [judge_is_gone, is_signalled] = [0, 1].map(|i| events[i].any() != Some(false));
        let signal = if is_signalled { signals.read_signal()? } else { None };
        if judge_is_gone || signal.is_some_and(|signal| signal.ssi_signo != Signal::SIGCHLD as u32)
        {
            return Err(io::Error::other("interrupted"));
        }
        stdout.read_some()?;
        stderr.read_some()?;
        family.reap();
        match family.status {
            Some(status) if status.success() => break End::Exited,
            Some(status) if status.signal() == Some(Signal::SIGSEGV as i32) => {
                break End::Segfault(status.to_string());
            }
            Some(status) => break End::Failed(status.to_string()),
            None if stdout.bytes.len() > MAX_OUTPUT => break End::TooMuchOutput,
            None if sampled.elapsed() >= Duration::from_millis(SAMPLE_MILLIS.into()) => {
                let Sample { usage, wants_a_core } = family.sample();
                if !wants_a_core {
                    idle += sampled.elapsed().saturating_sub(usage.time.saturating_sub(time_used));
                }
                (sampled, time_used) = (Instant::now(), usage.time);
                // Only what is far past a limit is stopped: the sample is coarse, and a near miss
                // has to show as one.
                if usage.kb / 2 > limits.memory_kb {
                    break End::TooMuchMemory;
                } else if usage.time / 2
                    > limits.time.max(Duration::from_millis(SAMPLE_MILLIS.into()))
                {
                    break End::TooMuchTime;
                } else if idle > limits.idle_time() {
                    break End::Asleep;
                }
            }
            None => {}
        }
    };

    let usage = family.end();
    for capture in [&mut stdout, &mut stderr] {
        while capture.bytes.len() < capture.most && capture.read_some()? {}
    }
    let end = if stdout.bytes.len() > MAX_OUTPUT { End::TooMuchOutput } else { end };
    Ok(Run {
        end,
        time: usage.time,
        peak_kb: usage.kb,
        has_read_input: input.was_read()?,
        has_survivors: family.reap(),
        stdout: stdout.text(),
        stderr: stderr.text(),
    })
}

/// Standard input is a file, as on a judge, so that a program may map it, seek in it or ask its size.
struct InputFile(File);

impl InputFile {
    fn new(text: &str) -> io::Result<Self> {
        let mut file = File::from(memfd_create("input", MFdFlags::MFD_CLOEXEC)?);
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        Ok(Self(file))
    }

    /// To map the file, or to open it again, moves only its time of access.
    fn was_read(&self) -> io::Result<bool> {
        Ok((&self.0).stream_position()? > 0 || self.0.metadata()?.accessed()? != UNIX_EPOCH)
    }
}

/// The start of what a program writes to one stream.
struct Capture {
    /// `None` once every writer has closed it.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
    most: usize,
}

impl Capture {
    fn new<T>(most: usize, connect: impl FnOnce(io::PipeWriter) -> T) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        connect(writer);
        Ok(Self { pipe: Some(reader), bytes: Vec::new(), most })
    }

    fn event(&self) -> Option<PollFd<'_>> {
        self.pipe.as_ref().map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
    }

    /// Reads once if that will not block, and says whether there was anything.
    fn read_some(&mut self) -> io::Result<bool> {
        let is_ready = self.event().map_or(Ok(0), |event| poll(&mut [event], 0u8))? > 0;
        let Some(pipe) = self.pipe.as_mut().filter(|_| is_ready) else { return Ok(false) };
        let mut buffer = [0; 16 * 1024];
        let count = pipe.read(&mut buffer)?;
        self.bytes.extend(&buffer[..count.min(self.most - self.bytes.len())]);
        if count == 0 {
            self.pipe = None;
        }
        Ok(count > 0)
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}
