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
    let open = |entry: walkdir::Result<DirEntry>| {
        Input::open(entry.with_context(|| format!("cannot list {}", path.display()))?.path())
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let wanted = entries.filter(|entry| entry.as_ref().map_or_else(may_hide_a_test, is_test));
    let tests = Sets::read(wanted.map(open))?;
    ensure!(!tests.sets.is_empty(), "{} holds no *.in file", path.display());
    Ok(tests)
}

/// Hidden files are left out, as a shell's `*.in` leaves them out.
fn is_test(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    name.ends_with(".in") && !name.starts_with('.') && !entry.file_type().is_dir()
}

/// A link to a folder above it hides nothing, and neither does an editor's lock, which is a hidden
/// link to nowhere.
fn may_hide_a_test(error: &walkdir::Error) -> bool {
    let name = error.path().and_then(Path::file_name).unwrap_or_default();
    error.loop_ancestor().is_none() && !name.as_encoded_bytes().starts_with(b".")
}
