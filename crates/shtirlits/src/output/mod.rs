//! Where results go: standard output, or a file that is replaced whole or not at all.

mod replacement;
mod signals;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use serde::Serialize;

use crate::Status;
use crate::input::is_dash;
use replacement::Replacement;

const STDOUT: &str = "standard output";

type Writer = BufWriter<Box<dyn Write>>;

pub(crate) struct Output {
    name: String,
    is_terminal: bool,
    writer: Writer,
    replacement: Option<Replacement>,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        Self::stream(STDOUT.into(), io::stdout())
    }

    /// The output for `-o path`, in a run that reads `input`.
    pub(crate) fn to(path: &Path, input: &Path) -> Result<Self> {
        let is = |other: io::Result<Handle>| {
            path.is_file() && matches!((Handle::from_path(path), other), (Ok(a), Ok(b)) if a == b)
        };
        if is_dash(path) || is(Handle::stdout()) {
            return Ok(Self::stdout());
        }
        let name = path.display().to_string();
        if (is_dash(input) && is(Handle::stdin()))
            || (input.is_file() && is(Handle::from_path(input)))
        {
            bail!("{name} is the input too, and the answer would replace the puzzle");
        }
        Self::file(path, name.clone()).with_context(|| cannot_write(&name))
    }

    fn file(path: &Path, name: String) -> io::Result<Self> {
        let old = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let target = match (final_name(path)?, old) {
            (Some(target), None) => target,
            (Some(target), Some(old)) if old.metadata()?.is_file() => target,
            // A device, a pipe or a file that the shell has opened cannot be replaced.
            (_, Some(old)) => return Ok(Self::stream(name, old)),
            (None, None) => {
                return Err(io::Error::other("it names a directory, or a closed descriptor"));
            }
        };
        let replacement = Replacement::new(target)?;
        let stream = Self::stream(name, replacement.draft()?);
        Ok(Self { replacement: Some(replacement), ..stream })
    }

    fn stream(name: String, stream: impl Write + IsTerminal + 'static) -> Self {
        Self {
            name,
            is_terminal: stream.is_terminal(),
            writer: BufWriter::with_capacity(32 * 1024, Box::new(stream)),
            replacement: None,
        }
    }

    pub(crate) fn print(&mut self, text: impl Display) -> Result<()> {
        self.write_with(|out| write!(out, "{text}"))
    }

    /// On one line.
    pub(crate) fn print_json(&mut self, value: impl Serialize) -> Result<()> {
        self.write_with(|out| {
            serde_json::to_writer(&mut *out, &value)?;
            out.write_all(b"\n")
        })
    }

    pub(crate) fn write_with(
        &mut self,
        write: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Result<()> {
        write(&mut self.writer).with_context(|| cannot_write(&self.name))
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.writer.flush().with_context(|| cannot_write(&self.name))
    }

    /// Without this call, a file stays as it was.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.replacement
            .map_or(Ok(()), Replacement::commit)
            .with_context(|| cannot_write(&self.name))
    }
}

/// Prints a command's whole result. Its status stands even if the reader has left.
pub(crate) fn finish_with(text: &[u8], status: Status) -> Result<Status> {
    let mut stdout = io::stdout();
    match stdout.write_all(text).and_then(|()| stdout.flush()).with_context(|| cannot_write(STDOUT))
    {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Text from outside, made safe for a terminal: control characters appear as their escapes.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.into() })
        .collect()
}

/// The path at the end of any symbolic links, whether or not a file is there. `None` if it names a
/// directory or an open descriptor, as `/dev/stderr` does.
fn final_name(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    loop {
        let parent = fs::canonicalize(directory(&path))?;
        let is_descriptor = parent.starts_with("/proc") || parent.starts_with("/dev/fd");
        if is_descriptor || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = parent.join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
}

fn cannot_write(name: &str) -> String {
    format!("cannot write to {name}")
}

fn directory(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
