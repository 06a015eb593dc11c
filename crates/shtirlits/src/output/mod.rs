//! Where results go: standard output, or a file that is replaced whole or not at all.

mod precious;
mod replacement;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use serde::Serialize;

use crate::input::is_dash;
use crate::status::Status;
pub(crate) use precious::{REFUTATION, refuse_precious};
use replacement::Draft;

const STDOUT: &str = "standard output";

type Writer = BufWriter<Box<dyn Write + Send>>;

pub(crate) struct Output {
    name: String,
    pub(crate) is_terminal: bool,
    writer: Writer,
    draft: Option<Draft>,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        Self::stream(STDOUT.into(), io::stdout())
    }

    /// The output for `-o path`, if that is given, in a run that reads `inputs`.
    pub(crate) fn to(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_stdout(path)) else { return Ok(Self::stdout()) };
        let name = path.display().to_string();
        for input in inputs {
            let is_input = if is_dash(input) {
                is_redirected(path, Handle::stdin())
            } else {
                is_same_file(input, path)
            };
            ensure!(!is_input, "{name} is an input too, and the results would replace it");
        }
        Self::file(path, name.clone()).with_context(|| cannot_write(&name))
    }

    /// The same for a report, which also refuses to replace a puzzle, an answer or a program.
    pub(crate) fn for_report(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self::to(path, inputs)?;
        if let Some(path) = path
            && output.is_draft()
        {
            refuse_precious(path)?;
        }
        Ok(output)
    }

    fn file(path: &Path, name: String) -> io::Result<Self> {
        let old = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let target = replacement::final_name(path)?;
        // A device or a pipe cannot be replaced. Nor can a name such as `/dev/stderr`, which has no final name.
        if let Some(old) = old
            && (target.is_none() || !old.metadata()?.is_file())
        {
            return Ok(Self::stream(name, old));
        }
        let target = target
            .ok_or_else(|| io::Error::other("it names a directory, or a closed descriptor"))?;
        let draft = Draft::new(target)?;
        let stream = Self::stream(name, draft.content.try_clone()?);
        Ok(Self { draft: Some(draft), ..stream })
    }

    fn stream(name: String, stream: impl Write + IsTerminal + Send + 'static) -> Self {
        let is_terminal = stream.is_terminal();
        let writer: Writer = BufWriter::with_capacity(32 * 1024, Box::new(stream));
        Self { name, is_terminal, writer, draft: None }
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
        if let Some(draft) = self.draft {
            draft.commit().with_context(|| cannot_write(&self.name))?;
        }
        Ok(())
    }

    /// Whether it gathers in a file that nobody sees before the end.
    pub(crate) fn is_draft(&self) -> bool {
        self.draft.is_some()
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
    Output::stdout().finish_with(text)?;
    Ok(status)
}

pub(crate) fn is_stdout_a_file() -> bool {
    let Ok(stdout) = Handle::stdout() else { return false };
    stdout.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

fn is_stdout(path: &Path) -> bool {
    is_dash(path) || is_redirected(path, Handle::stdout())
}

/// Whether the shell has redirected the stream to this file, or from it.
fn is_redirected(path: &Path, stream: io::Result<Handle>) -> bool {
    if !path.is_file() {
        return false;
    }
    matches!((Handle::from_path(path), stream), (Ok(file), Ok(stream)) if file == stream)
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
