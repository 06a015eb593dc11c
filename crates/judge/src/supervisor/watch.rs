//! One run of the program: feeds it, drains it and stops it at a limit. Linux only.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::process::Command;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::signalfd::SignalFd;

use super::family::Family;
use super::{End, Limits, MAX_OUTPUT, Run};

/// Standard error past this many bytes is read and dropped.
const KEPT_STDERR: usize = 2048;

/// The pause between two looks at a program that is still running.
const SAMPLE_MILLIS: u8 = 20;

pub(super) fn run(command: &[OsString], input: &str, limits: Limits) -> io::Result<Run> {
    let signals =
        SigSet::from_iter([Signal::SIGCHLD, Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM]);
    signals.thread_block()?;
    let signals = SignalFd::with_flags(&signals, nix::sys::signalfd::SfdFlags::SFD_CLOEXEC)?;

    // The input fits in the pipe, so it does not matter whether the program ever reads it.
    let (stdin, mut feed) = io::pipe()?;
    feed.write_all(input.as_bytes())?;
    drop(feed);
    let (name, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut program = Command::new(name);
    program.args(arguments).stdin(stdin);
    let mut stdout = Capture::new(MAX_OUTPUT + 1, |pipe| program.stdout(pipe))?;
    let mut stderr = Capture::new(KEPT_STDERR, |pipe| program.stderr(pipe))?;
    let cannot_start =
        |error| io::Error::other(format!("cannot start {}: {error}", name.display()));
    let mut family = Family::start(program).map_err(cannot_start)?;

    let (start, judge) = (Instant::now(), io::stdin());
    let mut sampled = start;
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
            Some(status) => break End::Failed(status.to_string()),
            None if stdout.bytes.len() > MAX_OUTPUT => break End::TooMuchOutput,
            None if start.elapsed() > limits.wall_time() => break End::Asleep,
            None if sampled.elapsed() >= Duration::from_millis(SAMPLE_MILLIS.into()) => {
                let usage = family.sample();
                sampled = Instant::now();
                // The sample is coarse, so it stops only what is clearly past a limit.
                if usage.kb / 2 > limits.memory_kb {
                    break End::TooMuchMemory;
                } else if usage.time > limits.time.saturating_add(Duration::from_millis(30)) {
                    break End::TooMuchTime;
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
        stdout: stdout.text(),
        stderr: stderr.text(),
    })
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
