//! The puzzles of whole files, for commands that must find bad input before they start to work.

use std::io::{self, BufWriter, Read, Seek, Write};

use anyhow::{Context, Result, ensure};
use solver_core::{BatchReader, MAX_ARMY, Puzzle};
use solver_suite::grouped;
use tempfile::SpooledTempFile;

use crate::input::{Input, capped};

/// This is enough for the judge's whole input space.
const MOST_PUZZLES: u64 = 2_000_000;
/// This is enough for sixteen of the largest grids.
const MOST_CELLS: u64 = 1 << 28;

/// Text past this size goes to a temporary file.
const BYTES_IN_MEMORY: usize = 4 << 20;
const CANNOT_KEEP: &str = "cannot keep the puzzles in a temporary file";

/// Keeps puzzles as text, so that their number does not weigh on memory.
pub(crate) struct Stock {
    max_army: u8,
    text: BufWriter<SpooledTempFile>,
    files: Vec<Source>,
    puzzles: u64,
    cells: u64,
    /// Whether any puzzle has a cap below 9, which the text for a program cannot hold.
    pub(crate) has_cap: bool,
}

struct Source {
    name: String,
    puzzles: u64,
}

/// A puzzle, and where it is from.
pub(crate) struct Entry {
    pub(crate) file: String,
    /// Its place in the file, from 1. `None` if it is the only one there.
    pub(crate) number: Option<u64>,
    pub(crate) puzzle: Puzzle,
}

impl Stock {
    pub(crate) fn new(max_army: u8) -> Self {
        let text = BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY));
        Self { max_army, text, files: Vec::new(), puzzles: 0, cells: 0, has_cap: false }
    }

    pub(crate) fn len(&self) -> u64 {
        self.puzzles
    }

    /// An input that `solve` reads is that one puzzle. Any other is read again, as a batch.
    pub(crate) fn add(&mut self, Input { name, bytes }: Input) -> Result<()> {
        self.files.push(Source { name: name.clone(), puzzles: 0 });
        let mut tee = Tee { bytes, copy: SpooledTempFile::new(BYTES_IN_MEMORY) };
        let read = Input::new(&name, &mut tee).read_one();
        match read {
            Ok(puzzle) => return self.push(&capped(puzzle, self.max_army)?),
            Err(error) => ensure!(error.may_be_batch(), "{name}: {error}"),
        }
        tee.copy.rewind().context(CANNOT_KEEP)?;
        let again = Input::new(&name, tee.copy.chain(tee.bytes));
        again.batch(self.max_army).try_for_each(|puzzle| self.push(&puzzle?))
    }

    fn push(&mut self, puzzle: &Puzzle) -> Result<()> {
        let file = self.files.last_mut().expect("a file is being read");
        file.puzzles += 1;
        self.puzzles += 1;
        self.cells += puzzle.shape().cells() as u64;
        ensure!(
            self.puzzles <= MOST_PUZZLES && self.cells <= MOST_CELLS,
            "{}: one run takes at most {} puzzles, with {} cells in all",
            file.name,
            grouped(MOST_PUZZLES),
            grouped(MOST_CELLS)
        );
        if puzzle.max_army() == MAX_ARMY {
            return write!(self.text, "{puzzle}").context(CANNOT_KEEP);
        }
        self.has_cap = true;
        serde_json::to_writer(&mut self.text, puzzle).context(CANNOT_KEEP)?;
        writeln!(self.text).context(CANNOT_KEEP)
    }

    pub(crate) fn into_puzzles(self) -> Result<impl Iterator<Item = io::Result<Entry>> + Send> {
        let mut text = self.text.into_inner().map_err(io::Error::from).context(CANNOT_KEEP)?;
        text.rewind().context(CANNOT_KEEP)?;
        let places = self.files.into_iter().flat_map(|Source { name, puzzles }| {
            (1..=puzzles).map(move |number| (name.clone(), (puzzles > 1).then_some(number)))
        });
        Ok(places.zip(BatchReader::new(text)).map(move |((file, number), puzzle)| {
            Ok(Entry { file, number, puzzle: puzzle.map_err(io::Error::other)? })
        }))
    }
}

/// Copies what is read, since a pipe cannot go back.
struct Tee<R> {
    bytes: R,
    copy: SpooledTempFile,
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.copy.write_all(&buffer[..count]).map(|()| count)
    }
}
