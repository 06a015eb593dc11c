//! Collects what a program writes to one stream.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::AsFd;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

/// One read takes up to this many bytes, and a pipe holds up to this many reads.
const READ_BYTES: usize = 16 * 1024;
const READS_TO_DRAIN: usize = 64;

pub(super) struct Capture {
    /// `None` once every writer has closed it.
    pipe: Option<PipeReader>,
    pub(super) bytes: VecDeque<u8>,
    /// Of a longer stream, only so many of the last bytes are kept.
    kept: usize,
}

impl Capture {
    pub(super) fn new(kept: usize) -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        Ok((Self { pipe: Some(reader), bytes: VecDeque::new(), kept }, writer))
    }

    pub(super) fn event(&self) -> Option<PollFd<'_>> {
        self.pipe.as_ref().map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
    }

    /// Reads once, if that will not block.
    pub(super) fn read_some(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let event = PollFd::new(pipe.as_fd(), PollFlags::POLLIN);
        let is_ready = poll(&mut [event], PollTimeout::ZERO)? > 0;
        if !is_ready {
            return Ok(());
        }
        let mut buffer = [0; READ_BYTES];
        let count = pipe.read(&mut buffer)?;
        if count == 0 {
            self.pipe = None;
        }
        self.bytes.extend(&buffer[..count]);
        let surplus = self.bytes.len().saturating_sub(self.kept);
        self.bytes.drain(..surplus);
        Ok(())
    }

    /// The text, with what is left in the pipe. It ends even if a process that could not be ended writes on.
    pub(super) fn drain(&mut self) -> io::Result<String> {
        for _ in 0..READS_TO_DRAIN {
            self.read_some()?;
        }
        Ok(String::from_utf8_lossy(self.bytes.make_contiguous()).into_owned())
    }
}
