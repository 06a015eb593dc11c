//! Where results go: standard output, or a file that is replaced whole or not at all.

mod replacement;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use serde::Serialize;

use crate::input::is_dash;
use crate::status::Status;

const STDOUT: &str = "standard output";

type Writer = BufWriter<Box<dyn Write + Send>>;

pub(crate) struct Output {
    name: String,
    pub(crate) is_terminal: bool,
    writer: Writer,
    replacement: Option<AtomicWriteFile>,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        Self::stream(STDOUT.into(), io::stdout())
    }

    /// The output for `-o path`, if that is given, in a run that reads `inputs`.
    pub(crate) fn to(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::stdout()) };
        let is = |other: io::Result<Handle>| {
            path.is_file() && matches!((Handle::from_path(path), other), (Ok(a), Ok(b)) if a == b)
        };
        if is_dash(path) || is(Handle::stdout()) {
            return Ok(Self::stdout());
        }
        let name = path.display().to_string();
        let is_input =
            |it: &PathBuf| if is_dash(it) { is(Handle::stdin()) } else { is_same_file(it, path) };
        let is_safe = !inputs.iter().any(is_input);
        ensure!(is_safe, "{name} is the input too, and the results would replace the puzzle");
        Self::file(path, name.clone()).with_context(|| cannot_write(&name))
    }

    fn file(path: &Path, name: String) -> io::Result<Self> {
        let old = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let target = match (replacement::final_name(path)?, old) {
            (Some(target), None) => target,
            (Some(target), Some(old)) if old.metadata()?.is_file() => target,
            // A device, a pipe or a file that the shell has opened cannot be replaced.
            (_, Some(old)) => return Ok(Self::stream(name, old)),
            (None, None) => {
                return Err(io::Error::other("it names a directory, or a closed descriptor"));
            }
        };
        let replacement = replacement::begin(&target)?;
        let stream = Self::stream(name, replacement.as_file().try_clone()?);
        Ok(Self { replacement: Some(replacement), ..stream })
    }

    fn stream(name: String, stream: impl Write + IsTerminal + Send + 'static) -> Self {
        let is_terminal = stream.is_terminal();
        let writer: Writer = BufWriter::with_capacity(32 * 1024, Box::new(stream));
        Self { name, is_terminal, writer, replacement: None }
    }

    pub(crate) fn print(&mut self, text: impl Display) -> Result<()> {
        self.write(|out| write!(out, "{text}"))
    }

    /// On one line.
    pub(crate) fn print_json(&mut self, value: impl Serialize) -> Result<()> {
        self.write(|out| {
            serde_json::to_writer(&mut *out, &value)?;
            out.write_all(b"\n")
        })
    }

    pub(crate) fn write(&mut self, by: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<()> {
        by(&mut self.writer).with_context(|| cannot_write(&self.name))
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.write(Write::flush)
    }

    /// Without this call, a file stays as it was.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        let committed = self.replacement.map_or(Ok(()), AtomicWriteFile::commit);
        committed.with_context(|| cannot_write(&self.name))
    }

    /// Whether it gathers in a file that nobody sees before the end.
    pub(crate) fn is_draft(&self) -> bool {
        self.replacement.is_some()
    }

    /// Writes the last of the results. It is no error if the reader has left.
    pub(crate) fn finish_with(mut self, text: impl Display) -> Result<()> {
        match self.print(text).and_then(|()| self.finish()) {
            Err(error) if is_closed_pipe(&error) => Ok(()),
            written => written,
        }
    }
}

/// Prints a command's whole result. Its status stands even if the reader has left.
pub(crate) fn finish_with(text: impl Display, status: Status) -> Result<Status> {
    Output::stdout().finish_with(text).map(|()| status)
}

/// False if either is not there.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn cannot_write(name: &str) -> String {
    format!("cannot write to {name}")
}
