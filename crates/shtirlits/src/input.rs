//! Files and standard input, with their names in every message.

use std::cell::RefCell;
use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use solver_core::{BatchReader, GiveUp, ParseError, Puzzle};

use crate::tell;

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

/// So many of an input's first bytes are kept, which is enough for any signature.
const KEPT: usize = 16;

pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) struct Input<'a> {
    pub(crate) name: String,
    pub(crate) bytes: Box<dyn Read + 'a>,
}

/// What an input holds, as far as reading one puzzle shows.
enum Found {
    One(Puzzle),
    Several(ParseError),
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
        match is_puzzle && path.symlink_metadata().is_err() {
            true => Ok(Self::new(&text.clone(), io::Cursor::new(text))),
            false => Self::open(path),
        }
    }

    /// The one puzzle that the input holds. `if_several` is the advice for an input with more.
    pub(crate) fn puzzle(mut self, max_army: u8, if_several: &str) -> Result<Puzzle> {
        match self.read_one()? {
            Found::One(puzzle) => capped(puzzle, max_army),
            Found::Several(error) => Err(anyhow!("{}: {error}; {if_several}", self.name)),
        }
    }

    /// `None` if more numbers follow the first puzzle.
    pub(crate) fn puzzle_unless_batch(mut self) -> Result<Option<Puzzle>> {
        Ok(if let Found::One(puzzle) = self.read_one()? { Some(puzzle) } else { None })
    }

    fn read_one(&mut self) -> Result<Found> {
        let mut bytes = Recorded::new(&mut self.bytes);
        match Puzzle::read_with_remark(&mut bytes) {
            Ok((puzzle, remark)) => {
                note(&self.name, remark);
                Ok(Found::One(puzzle))
            }
            Err(error) if error.may_be_batch() => Ok(Found::Several(error)),
            Err(error) => Err(refusal(&self.name, &bytes.start.borrow(), &error)),
        }
    }

    pub(crate) fn batch(self, max_army: u8) -> impl Iterator<Item = Result<Puzzle>> + 'a {
        let (name, bytes) = (self.name, Recorded::new(self.bytes));
        let (start, mut batch) = (Rc::clone(&bytes.start), BatchReader::new(bytes));
        std::iter::from_fn(move || {
            let read = batch.next();
            note(&name, batch.take_remark());
            let puzzle = read?.map_err(|error| refusal(&name, &start.borrow(), &error));
            Some(puzzle.and_then(|puzzle| capped(puzzle, max_army)))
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

/// Keeps an input's first bytes, so that a refusal can tell what kind of file it is.
struct Recorded<R> {
    bytes: R,
    start: Rc<RefCell<Vec<u8>>>,
}

impl<R> Recorded<R> {
    fn new(bytes: R) -> Self {
        Self { bytes, start: Rc::default() }
    }
}

impl<R: Read> Read for Recorded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let mut start = self.start.borrow_mut();
        let missing = KEPT - start.len();
        start.extend(&buffer[..count.min(missing)]);
        Ok(count)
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

/// The message tells of an I/O error already, so its source is left out.
fn refusal(name: &str, start: &[u8], error: &ParseError) -> anyhow::Error {
    let io = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    if io.is_some_and(|io| io.kind() == io::ErrorKind::OutOfMemory) {
        return anyhow!(GiveUp::OutOfMemory).context(format!("{name}: gave up"));
    }
    match BINARIES.iter().find(|binary| start.starts_with(binary.signature)) {
        Some(binary) => anyhow!("{name}: found {}, expected text; {}", binary.name, binary.advice),
        None => anyhow!("{name}: {error}"),
    }
}
