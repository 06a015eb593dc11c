//! The files that a report must not replace. A slip such as `check dir/*` puts one in its place.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use shtirlits_judge::decoded_text;
use solver_core::{Armies, BatchReader};

/// The report of `check` on a false `NO SOLUTION` starts so, and goes on with a grid.
pub(crate) const REFUTATION: &str = "it says NO SOLUTION, but these armies fit:";

/// So much of a file shows whether it is an answer or a program.
const TELLING_BYTES: u64 = 64 * 1024;

pub(crate) fn refuse_precious(path: &Path) -> Result<()> {
    match kind_of(path) {
        Some(kind) => bail!("{} holds {kind}, which the report would replace", path.display()),
        None => Ok(()),
    }
}

fn kind_of(path: &Path) -> Option<&'static str> {
    // To read a pipe or a terminal would wait, or take what is meant for someone else.
    if !path.is_file() {
        return None;
    }
    let start = decoded_text(File::open(path).ok()?.take(TELLING_BYTES)).ok()?;
    if start.starts_with("\x7fELF") || start.starts_with("#!") {
        return Some("a program");
    }
    // This report of `check` would read as a title and a grid.
    if start.starts_with(REFUTATION) {
        return None;
    }
    let is_puzzle =
        BatchReader::new(File::open(path).ok()?).next().is_some_and(|first| first.is_ok());
    (is_puzzle || is_answer(&start)).then_some("a puzzle or an answer")
}

/// A wrong answer counts too, and so do a batch of answers and the other formats of `solve`.
fn is_answer(text: &str) -> bool {
    let is_of_answer =
        |word: &str| word.parse::<i64>().is_ok() || ["NO", "SOLUTION", "UNKNOWN"].contains(&word);
    let first_line = text.trim_start().lines().next();
    let is_plain = first_line.is_some_and(|line| line.split_whitespace().all(is_of_answer));
    let is_json = text.starts_with("{\"verdict\":");
    let is_picture = text.starts_with("\u{fffd}PNG");
    is_plain || is_json || is_picture || text.parse::<Armies>().is_ok()
}
