//! A program's standard input.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek};
use std::time::UNIX_EPOCH;

use nix::sys::memfd::{MFdFlags, memfd_create};

/// Standard input is a file, as on a judge, so that a program may map it, seek in it or ask its size.
pub(super) struct InputFile(File);

impl InputFile {
    pub(super) fn new(mut text: impl Read) -> io::Result<Self> {
        let mut file = File::from(memfd_create("input", MFdFlags::MFD_CLOEXEC)?);
        io::copy(&mut text, &mut file)?;
        file.rewind()?;
        file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        Ok(Self(file))
    }

    /// A handle for the program. It shares its position with ours.
    pub(super) fn handle(&self) -> io::Result<File> {
        self.0.try_clone()
    }

    /// A program that maps the file, or opens it again, moves its time of access but not our position.
    pub(super) fn was_read(&self) -> io::Result<bool> {
        let mut file = &self.0;
        Ok(file.stream_position()? > 0 || file.metadata()?.accessed()? != UNIX_EPOCH)
    }
}
