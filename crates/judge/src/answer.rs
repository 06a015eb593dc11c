//! What a program printed, read as strictly as the real judge reads it.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;
use solver_suite::{Outcome, Puzzle, check};

use crate::ruling::Rejection;
use crate::ruling::Ruling::{PresentationError, WrongAnswer};

/// testlib's, which leave out the form feed and the vertical tab.
const BLANKS: [char; 4] = [' ', '\t', '\n', '\r'];

/// Reads an output, and checks any armies in it. A `NO SOLUTION` is taken at its word.
pub(crate) fn read(puzzle: &Puzzle, text: &str) -> Result<Outcome, Rejection> {
    if text.trim_matches(BLANKS) == "NO SOLUTION" {
        return Ok(Outcome::NoSolution);
    }
    check_form(text, puzzle.shape().cells())?;
    let mut values = Vec::new();
    for (cell, word) in words(text).enumerate() {
        values.push(army(puzzle, cell, word)?);
    }
    let armies = puzzle.answer(values);
    check(puzzle, &armies).map_err(|mismatch| WrongAnswer.because(mismatch))?;
    Ok(Outcome::Solved(armies))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(BLANKS).filter(|word| !word.is_empty())
}

/// Refuses a text that is not one integer for each cell.
fn check_form(text: &str, cells: usize) -> Result<(), Rejection> {
    let malformed = |found: String| {
        let expected = integers(cells);
        PresentationError.because(format!("found {found}, expected {expected} or NO SOLUTION"))
    };
    if let Some(word) = words(text).find(|word| !is_integer(word)) {
        return Err(malformed(format!("{:?}", start_of(word))));
    }
    let count = words(text).count();
    if count != cells {
        return Err(malformed(integers(count)));
    }
    Ok(())
}

/// Takes an integer as the army of a cell.
fn army(puzzle: &Puzzle, cell: usize, word: &str) -> Result<u8, Rejection> {
    let max_army = puzzle.max_army();
    if let Ok(army) = word.parse()
        && army <= max_army
    {
        return Ok(army);
    }
    let (row, column) = puzzle.shape().place(cell);
    let place = format!("row {}, column {}", row + 1, column + 1);
    Err(WrongAnswer.because(format!("{place}: army {word} is outside 0 to {max_army}")))
}

/// As much of a word as a message shows.
pub(crate) fn start_of(word: &str) -> String {
    word.chars().take(24).collect()
}

fn integers(count: usize) -> String {
    format!("{count} integer{}", if count == 1 { "" } else { "s" })
}

/// As testlib has it: within 32 bits, with no plus sign, no leading zero and no `-0`.
fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    word == "0" || (digits.starts_with(|c| matches!(c, '1'..='9')) && word.parse::<i32>().is_ok())
}

/// Reads an output from a file, undoing only what a shell does when it saves one: a byte-order
/// mark, and UTF-16. A file far too long for the puzzle is cut short and marked, so is malformed.
pub fn read_saved(file: impl Read, puzzle: &Puzzle) -> io::Result<String> {
    let most = (1 << 24) + 8 * puzzle.shape().cells();
    let mut start = file.take(most as u64);
    let text = decoded_text(&mut start)?;
    Ok(if start.limit() == 0 { text + " <endless-output>" } else { text })
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn decoded_text(file: impl Read) -> io::Result<String> {
    let mut utf8 = Vec::new();
    DecodeReaderBytes::new(file).read_to_end(&mut utf8)?;
    Ok(String::from_utf8_lossy(&utf8).into_owned())
}
