//! Collects what a program writes to one stream, up to a limit.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::AsFd;

use nix::poll::{PollFd, PollFlags, poll};

/// One read takes up to this many bytes, and a pipe holds up to this many reads.
const READ_BYTES: usize = 16 * 1024;
const READS_TO_DRAIN: usize = 64;

/// Which part to keep of a stream that is too long.
pub(super) enum Keep {
    Start,
    End,
}

pub(super) struct Capture {
    /// `None` once every writer has closed it.
    pipe: Option<PipeReader>,
    bytes: VecDeque<u8>,
    keep: Keep,
    most: usize,
    pub(super) has_overflowed: bool,
}

impl Capture {
    pub(super) fn new(keep: Keep, most: usize) -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (pipe, bytes) = (Some(reader), VecDeque::new());
        Ok((Self { pipe, bytes, keep, most, has_overflowed: false }, writer))
    }

    pub(super) fn event(&self) -> Option<PollFd<'_>> {
        self.pipe.as_ref().map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
    }

    /// Reads once if that will not block, and says whether there was anything.
    pub(super) fn read_some(&mut self) -> io::Result<bool> {
        let is_ready = self.event().map_or(Ok(0), |event| poll(&mut [event], 0u8))? > 0;
        let Some(pipe) = self.pipe.as_mut().filter(|_| is_ready) else { return Ok(false) };
        let mut buffer = [0; READ_BYTES];
        let count = pipe.read(&mut buffer)?;
        self.bytes.extend(&buffer[..count]);
        let excess = self.bytes.len().saturating_sub(self.most);
        self.has_overflowed |= excess > 0;
        match self.keep {
            Keep::Start => self.bytes.truncate(self.most),
            Keep::End => drop(self.bytes.drain(..excess)),
        }
        if count == 0 {
            self.pipe = None;
        }
        Ok(count > 0)
    }

    /// Reads what is left in the pipe. It stops even if a process that could not be ended writes on.
    pub(super) fn drain(&mut self) -> io::Result<()> {
        for _ in 0..READS_TO_DRAIN {
            if !self.read_some()? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn text(&mut self) -> String {
        String::from_utf8_lossy(self.bytes.make_contiguous()).into_owned()
    }
}
