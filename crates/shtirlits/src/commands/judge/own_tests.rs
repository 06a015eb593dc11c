//! The tests of `--tests`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use solver_suite::MAX_ARMY;
use walkdir::WalkDir;

use crate::input::{Input, is_dash};
use crate::stock::Stock;

/// Reads the puzzles of a file, or of the `*.in` files at any depth of a folder in the order of
/// their paths.
pub(super) fn read(path: &Path) -> Result<Stock> {
    let mut stock = Stock::new(MAX_ARMY);
    if is_dash(path) || !path.is_dir() {
        stock.add(Input::of_puzzles(path)?)?;
        return Ok(stock);
    }
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if is_test(entry.path()) && !entry.file_type().is_dir() => {
                stock.add(Input::open(entry.path())?)?;
            }
            Err(error) if may_hide_a_test(&error) => {
                return Err(error).with_context(|| format!("cannot list {}", path.display()));
            }
            _ => {}
        }
    }
    ensure!(stock.len() > 0, "{} holds no *.in file", path.display());
    Ok(stock)
}

/// Hidden files are left out, as a shell's `*.in` leaves them out.
fn is_test(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.ends_with(".in") && !name.starts_with('.')
}

/// A link to a folder above it hides nothing, and neither does an editor's lock, which is a hidden
/// link to nowhere.
fn may_hide_a_test(error: &walkdir::Error) -> bool {
    let name = error.path().and_then(Path::file_name).unwrap_or_default();
    error.loop_ancestor().is_none() && !name.as_encoded_bytes().starts_with(b".")
}
