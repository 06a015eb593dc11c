//! Collects what a program writes to one stream.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::AsFd;

use nix::poll::{PollFd, PollFlags, poll};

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
        let is_ready = self.event().map_or(Ok(0), |event| poll(&mut [event], 0u8))? > 0;
        let Some(pipe) = self.pipe.as_mut().filter(|_| is_ready) else { return Ok(()) };
        let mut buffer = [0; READ_BYTES];
        let count = pipe.read(&mut buffer)?;
        self.bytes.extend(&buffer[..count]);
        self.bytes.drain(..self.bytes.len().saturating_sub(self.kept));
        self.pipe.take_if(|_| count == 0);
        Ok(())
    }

    /// The text, with what is left in the pipe. It ends even if a process that could not be ended writes on.
    pub(super) fn drain(&mut self) -> io::Result<String> {
        (0..READS_TO_DRAIN).try_for_each(|_| self.read_some())?;
        Ok(String::from_utf8_lossy(self.bytes.make_contiguous()).into_owned())
    }
}
