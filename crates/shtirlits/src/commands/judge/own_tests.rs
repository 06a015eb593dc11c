//! The tests of `--tests`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use solver_suite::MAX_ARMY;
use walkdir::{DirEntry, WalkDir};

use crate::args::Cap;
use crate::input::{Input, is_dash};
use crate::sets::Sets;

/// Reads the puzzles of a file, or of the `*.in` files at any depth of a folder in the order of
/// their paths.
pub(super) fn read(path: &Path) -> Result<Sets> {
    if is_dash(path) || !path.is_dir() {
        return Sets::read([Input::of_puzzles(path, &Cap { max_army: MAX_ARMY })].into_iter());
    }
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if is_test(&entry) => files.push(entry.into_path()),
            Err(error) if may_hide_a_test(&error) => {
                return Err(error).context(format!("cannot list {}", path.display()));
            }
            _ => {}
        }
    }
    ensure!(!files.is_empty(), "{} holds no *.in file", path.display());
    Sets::read(files.iter().map(|file| Input::open(file)))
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
    let is_below_hidden_name = error.depth() > 0 && error.path().is_some_and(is_hidden);
    error.loop_ancestor().is_none() && !is_below_hidden_name
}
