//! The puzzles of whole files and folders, for the commands that run something on each.

use std::cell::RefCell;
use std::io::{self, BufWriter, Seek, Write};
use std::iter::{from_fn, repeat_n};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use solver_suite::{BatchReader, MAX_ARMY, Puzzle, Sets, grouped};
use tempfile::SpooledTempFile;
use walkdir::{DirEntry, WalkDir};

use crate::args::Cap;
use crate::input::{BYTES_IN_MEMORY, Input, is_dash};

/// This is enough for the judge's whole input space.
const MOST_PUZZLES: u64 = 2_000_000;
/// This is enough for sixteen of the largest grids.
const MOST_CELLS: u64 = 1 << 28;

/// The refusal to give a program puzzles with a cap.
pub(crate) const NO_CAP: &str =
    "the text that a program reads holds no cap, so the largest army must be 9";

const CANNOT_KEEP: &str = "cannot keep the puzzles in a temporary file";

/// The puzzles are kept as text, so that their number does not weigh on memory.
pub(crate) struct PuzzleFiles {
    files: Vec<PuzzleFile>,
    text: BufWriter<SpooledTempFile>,
    pub(crate) count: u64,
    cells: u64,
    /// Whether any puzzle has a cap below 9, which the text for a program cannot hold.
    pub(crate) has_cap: bool,
}

struct PuzzleFile {
    name: String,
    count: u64,
}

impl PuzzleFiles {
    /// Reads every file to its end, so that bad input costs no work. A folder stands for its tests.
    pub(crate) fn read(paths: &[PathBuf], cap: &Cap) -> Result<Self> {
        let text = BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY));
        let mut all = Self { files: Vec::new(), text, count: 0, cells: 0, has_cap: false };
        for path in paths {
            let is_folder = !is_dash(path) && path.is_dir();
            let files = if is_folder { tests_in(path)? } else { vec![path.clone()] };
            for file in files {
                all.add_file(Input::of_puzzles(&file, cap)?)?;
            }
        }
        Ok(all)
    }

    fn add_file(&mut self, input: Input) -> Result<()> {
        let name = input.name.clone();
        let earlier = self.count;
        input.each(|puzzle| self.add_puzzle(&name, &puzzle))?;
        self.files.push(PuzzleFile { name, count: self.count - earlier });
        Ok(())
    }

    fn add_puzzle(&mut self, file: &str, puzzle: &Puzzle) -> Result<()> {
        self.count += 1;
        self.cells += puzzle.shape().cells() as u64;
        ensure!(
            self.count <= MOST_PUZZLES && self.cells <= MOST_CELLS,
            "{file}: one run takes at most {} puzzles, with {} cells in all",
            grouped(MOST_PUZZLES),
            grouped(MOST_CELLS)
        );
        if puzzle.max_army() == MAX_ARMY {
            return write!(self.text, "{puzzle}").context(CANNOT_KEEP);
        }
        self.has_cap = true;
        writeln!(self.text, "{}", serde_json::to_string(puzzle)?).context(CANNOT_KEEP)
    }

    /// Each puzzle from the first, with the name of its file.
    pub(crate) fn puzzles(&mut self) -> Result<impl Iterator<Item = (&str, io::Result<Puzzle>)>> {
        self.text.rewind().context(CANNOT_KEEP)?;
        let names =
            self.files.iter().flat_map(|file| repeat_n(file.name.as_str(), file.count as usize));
        let puzzles =
            BatchReader::new(self.text.get_mut()).map(|read| read.map_err(io::Error::other));
        Ok(names.zip(puzzles))
    }

    /// One set for each file. They take their puzzles in turn from the one text.
    pub(crate) fn into_sets(mut self) -> Result<Sets> {
        self.text.rewind().context(CANNOT_KEEP)?;
        let (text, _) = self.text.into_parts();
        let reader = Rc::new(RefCell::new(BatchReader::new(text)));
        let mut sets = Sets::default();
        for PuzzleFile { name, count } in self.files {
            let reader = Rc::clone(&reader);
            let puzzles = from_fn(move || reader.borrow_mut().next());
            sets = sets.with_stream(
                name,
                count,
                puzzles.map(|read| read.map(Into::into).map_err(io::Error::other)),
            );
        }
        Ok(sets)
    }
}

/// The `*.in` files at any depth of a folder, in the order of their paths.
fn tests_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if is_test(&entry) => files.push(entry.into_path()),
            Err(error) if may_hide_a_test(&error) => {
                return Err(error).context(format!("cannot list {}", folder.display()));
            }
            _ => {}
        }
    }
    ensure!(!files.is_empty(), "{} holds no *.in file", folder.display());
    Ok(files)
}

/// Hidden files and folders are left out, as a shell's `**/*.in` leaves them out.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_test(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    name.ends_with(".in") && !entry.file_type().is_dir()
}

/// A link to a folder above it hides nothing, and neither does an editor's lock, which is a hidden
/// link to nowhere.
fn may_hide_a_test(error: &walkdir::Error) -> bool {
    let is_at_hidden_name = error.depth() > 0 && error.path().is_some_and(is_hidden);
    error.loop_ancestor().is_none() && !is_at_hidden_name
}
