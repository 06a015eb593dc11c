//! Files and standard input, with their names in every message.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use solver_core::{BatchReader, ParseError, Puzzle};

use crate::status::tell;

const PICTURE: &str = "to make a puzzle of it, use `shtirlits gen --picture`";
const SHEET: &str = "save the sheet as CSV";
const ARRAY: &str = "save the array as CSV, with numpy.savetxt";
const MATRIX: &str = "save the matrix as CSV, with writematrix";

/// A kind of file that people take for a puzzle's text, and what they can do with it.
struct Binary {
    /// What such a file starts with.
    signature: &'static [u8],
    name: &'static str,
    advice: &'static str,
}

const BINARIES: [Binary; 6] = [
    Binary { signature: b"\xff\xd8\xff", name: "a JPEG picture", advice: PICTURE },
    Binary { signature: b"\x89PNG", name: "a PNG picture", advice: PICTURE },
    Binary { signature: b"PK\x03\x04", name: "a workbook or other ZIP file", advice: SHEET },
    Binary { signature: b"\xd0\xcf\x11\xe0", name: "an old Office workbook", advice: SHEET },
    Binary { signature: b"\x93NUMPY", name: "a NumPy .npy file", advice: ARRAY },
    Binary { signature: b"MATLAB 5.0 MAT", name: "a MATLAB .mat file", advice: MATRIX },
];

pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) struct Input<'a> {
    pub(crate) name: String,
    pub(crate) bytes: Box<dyn Read + 'a>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(name: &str, bytes: impl Read + 'a) -> Self {
        Self { name: name.into(), bytes: Box::new(bytes) }
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        Ok(Self::new(&name, File::open(path).with_context(|| format!("cannot open {name}"))?))
    }

    /// As [`Self::open`], but a name such as `030/303/012` that no file has is the puzzle itself.
    pub(crate) fn of_puzzles(path: &Path) -> Result<Self> {
        let text = path.to_string_lossy().into_owned();
        let is_puzzle = text.starts_with(|c: char| c.is_ascii_digit())
            && text.contains('/')
            && text.chars().all(|c| c.is_ascii_digit() || c == '/');
        if is_puzzle && path.symlink_metadata().is_err() {
            return Ok(Self::new(&text.clone(), io::Cursor::new(text)));
        }
        let Self { name, bytes } = Self::open(path)?;
        let mut bytes = BufReader::new(bytes);
        let start = bytes.fill_buf().with_context(|| format!("{name}: cannot read"))?;
        if let Some(binary) = BINARIES.iter().find(|binary| start.starts_with(binary.signature)) {
            bail!("{name}: found {}, expected text; {}", binary.name, binary.advice);
        }
        // A terminal tells of its end only once.
        Ok(if start.is_empty() { Self::new(&name, io::empty()) } else { Self::new(&name, bytes) })
    }

    /// The one puzzle that the input holds. `if_several` is the advice for an input with more.
    pub(crate) fn puzzle(mut self, max_army: u8, if_several: &str) -> Result<Puzzle> {
        match self.read_one() {
            Ok(puzzle) => capped(puzzle, max_army),
            Err(error) if error.may_be_batch() => bail!("{}: {error}; {if_several}", self.name),
            Err(error) => bail!("{}: {error}", self.name),
        }
    }

    pub(crate) fn read_one(&mut self) -> Result<Puzzle, ParseError> {
        let (puzzle, remark) = Puzzle::read_with_remark(&mut self.bytes)?;
        note(&self.name, remark);
        Ok(puzzle)
    }

    pub(crate) fn batch(self, max_army: u8) -> impl Iterator<Item = Result<Puzzle>> + 'a {
        let (name, mut batch) = (self.name, BatchReader::new(self.bytes));
        std::iter::from_fn(move || {
            let read = batch.next();
            note(&name, batch.take_remark());
            Some(
                read?
                    .map_err(|error| anyhow!("{name}: {error}"))
                    .and_then(|puzzle| capped(puzzle, max_army)),
            )
        })
    }

    /// Calls `hook` whenever reading may have to wait.
    pub(crate) fn before_each_read(self, hook: impl FnMut() + 'a) -> Self {
        struct Hooked<R, F>(R, F);
        impl<R: Read, F: FnMut()> Read for Hooked<R, F> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                (self.1)();
                self.0.read(buffer)
            }
        }
        Self { bytes: Box::new(Hooked(self.bytes, hook)), ..self }
    }
}

/// A text may hold a cap of its own, and then the lower of the two holds.
pub(crate) fn capped(puzzle: Puzzle, max_army: u8) -> Result<Puzzle> {
    let max_army = max_army.min(puzzle.max_army());
    Ok(puzzle.with_max_army(max_army)?)
}

fn note(name: &str, remark: Option<String>) {
    if let Some(remark) = remark {
        tell(format_args!("note: {name}: {remark}"));
    }
}
