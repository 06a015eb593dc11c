//! Files and standard input, with their names in every message.

use std::fs::File;
use std::io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use solver_core::{BatchReader, MAX_ARMY, ParseError, Puzzle};
use tempfile::SpooledTempFile;

use crate::args::Cap;
use crate::status::tell;

/// Text past this size goes to a temporary file.
pub(crate) const BYTES_IN_MEMORY: usize = 4 << 20;

pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) struct Input<'a> {
    pub(crate) name: String,
    pub(crate) bytes: Box<dyn Read + 'a>,
    /// The cap for its puzzles. A text may hold one of its own, and then the lower of the two holds.
    max_army: u8,
}

impl<'a> Input<'a> {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self {
                name: "standard input".into(),
                bytes: Box::new(io::stdin()),
                max_army: MAX_ARMY,
            });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { name, bytes: Box::new(file), max_army: MAX_ARMY })
    }

    /// As [`Self::open`], but a name such as `030/303/012` that no file has is the puzzle itself.
    pub(crate) fn of_puzzles(path: &Path, &Cap { max_army }: &Cap) -> Result<Self> {
        if let Some(text) = puzzle_in_argument(path)? {
            let name = path.display().to_string();
            return Ok(Self { name, bytes: Box::new(io::Cursor::new(text)), max_army });
        }
        let Self { name, bytes, .. } = Self::open(path)?;
        let mut bytes = BufReader::new(bytes);
        let start = bytes.fill_buf().with_context(|| format!("{name}: cannot read"))?;
        refuse_binary(start).context(name.clone())?;
        // A terminal tells of its end only once, so an empty input is not read again.
        let bytes: Box<dyn Read> =
            if start.is_empty() { Box::new(io::empty()) } else { Box::new(bytes) };
        Ok(Self { name, bytes, max_army })
    }

    /// The one puzzle that the input holds. `if_several` is the advice for an input with more.
    pub(crate) fn puzzle(&mut self, if_several: &str) -> Result<Puzzle> {
        match read_one(&mut self.bytes, &self.name) {
            Ok(puzzle) => capped(puzzle, self.max_army),
            Err(error) if error.may_be_batch() => bail!("{}: {error}; {if_several}", self.name),
            Err(error) => bail!("{}: {error}", self.name),
        }
    }

    pub(crate) fn batch(self) -> impl Iterator<Item = Result<Puzzle>> + 'a {
        let Self { name, bytes, max_army } = self;
        let mut batch = BatchReader::new(bytes);
        std::iter::from_fn(move || {
            let next = batch.next();
            note(&name, batch.take_remark());
            Some(match next? {
                Ok(puzzle) => capped(puzzle, max_army),
                Err(error) => Err(anyhow!("{name}: {error}")),
            })
        })
    }

    /// Passes each puzzle to `take`. An input that `solve` reads is that one puzzle. Any other is read
    /// again, as a batch. A pipe cannot go back, so what is read is copied.
    pub(crate) fn each(mut self, mut take: impl FnMut(Puzzle) -> Result<()>) -> Result<()> {
        let mut copy = SpooledTempFile::new(BYTES_IN_MEMORY);
        let mut tee = ReadBy(|buffer: &mut [u8]| {
            let count = self.bytes.read(buffer)?;
            copy.write_all(&buffer[..count])?;
            Ok(count)
        });
        match read_one(&mut tee, &self.name) {
            Ok(puzzle) => return take(capped(puzzle, self.max_army)?),
            Err(error) if error.may_be_batch() => copy.rewind()?,
            Err(error) => bail!("{}: {error}", self.name),
        }
        let again = Self { bytes: Box::new(copy.chain(self.bytes)), ..self };
        for puzzle in again.batch() {
            take(puzzle?)?;
        }
        Ok(())
    }

    /// Calls `hook` whenever reading may have to wait.
    pub(crate) fn before_each_read(mut self, hook: impl Fn() + 'a) -> Self {
        let read = move |buffer: &mut [u8]| {
            hook();
            self.bytes.read(buffer)
        };
        Self { bytes: Box::new(ReadBy(read)), ..self }
    }
}

/// The text of the puzzle that an argument spells out. `None` if it is meant for a file's name.
fn puzzle_in_argument(path: &Path) -> Result<Option<String>> {
    let argument = path.to_string_lossy();
    let starts_like_puzzle =
        argument.starts_with(|c: char| c.is_ascii_digit() || "[({".contains(c));
    let is_no_file = path
        .symlink_metadata()
        .is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory | InvalidFilename));
    if !starts_like_puzzle || !is_no_file {
        return Ok(None);
    }
    let neither = |why: String| anyhow!("{argument} is neither a file nor a puzzle: {why}");
    if !argument.bytes().all(|byte| byte.is_ascii_digit()) {
        argument.parse::<Puzzle>().map_err(|error| neither(error.to_string()))?;
        return Ok(Some(argument.into_owned()));
    }

    // Rows are parted by slashes, so digits alone are one row. In a file they would be a size.
    let clues: Vec<u8> = argument.bytes().map(|digit| digit - b'0').collect();
    let row = Puzzle::new(1, clues.len(), clues).map_err(|error| neither(error.to_string()))?;
    let remark = format!("no file has this name, so it is read as a {} puzzle", row.shape());
    note(&argument, Some(remark));
    Ok(Some(serde_json::to_string(&row)?))
}

fn read_one(bytes: &mut dyn Read, name: &str) -> Result<Puzzle, ParseError> {
    let (puzzle, remark) = Puzzle::read_with_remark(bytes)?;
    note(name, remark);
    Ok(puzzle)
}

/// A reader whose `read` is this closure.
struct ReadBy<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadBy<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.0)(buffer)
    }
}

/// These are the kinds of file that people take for a puzzle's text.
fn refuse_binary(start: &[u8]) -> Result<()> {
    const PICTURE: &str = "to make a puzzle of it, use `shtirlits gen --picture`";
    const SHEET: &str = "save the sheet as CSV";
    let kinds: [(&[u8], _, _); _] = [
        (b"\xff\xd8\xff", "a JPEG picture", PICTURE),
        (b"\x89PNG", "a PNG picture", PICTURE),
        (b"PK\x03\x04", "a workbook or other ZIP file", SHEET),
        (b"\xd0\xcf\x11\xe0", "an old Office workbook", SHEET),
        (b"\x93NUMPY", "a NumPy .npy file", "save the array as CSV, with numpy.savetxt"),
        (b"MATLAB 5.0 MAT", "a MATLAB .mat file", "save the matrix as CSV, with writematrix"),
    ];
    for (signature, kind, advice) in kinds {
        if start.starts_with(signature) {
            bail!("found {kind}, expected text; {advice}");
        }
    }
    Ok(())
}

fn capped(puzzle: Puzzle, max_army: u8) -> Result<Puzzle> {
    let max_army = max_army.min(puzzle.max_army());
    Ok(puzzle.with_max_army(max_army)?)
}

fn note(name: &str, remark: Option<String>) {
    if let Some(remark) = remark {
        tell(format_args!("note: {name}: {remark}"));
    }
}
