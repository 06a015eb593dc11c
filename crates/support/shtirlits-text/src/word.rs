//! Reads a cell's word, and tells which numbers it stands for.

use std::io::Read;

use crate::cursor::{Cell, Cursor, Gap, is_space};
use crate::error::{Position, Result};
use crate::source::UNDECODABLE;

/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 1 << 24;
/// The largest clue.
pub const MAX_CLUE: u8 = 4;
/// The largest army.
pub const MAX_ARMY: u8 = 9;

pub(crate) const CLUE: Range = Range { most: MAX_CLUE, name: "a clue from 0 to 4" };
pub(crate) const ARMY: Range = Range { most: MAX_ARMY, name: "an army from 0 to 9" };

/// The most digits of a number, which then fits a `u64`.
const MAX_DIGITS: usize = 18;
/// The most bytes of a word. numpy's floats take 24.
const MAX_WORD: usize = 64;
/// The same for a run of digits and slashes, which may be a whole grid.
const MAX_RUN: usize = 2 * MAX_CELLS;

/// The values that a grid's cells may have.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    most: u8,
    pub(crate) name: &'static str,
}

/// A word, with the whole number that it stands for once that is known.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub(crate) at: Position,
    pub(crate) cell: Cell,
    /// Whether it holds only digits and slashes.
    pub(crate) is_run: bool,
    pub(crate) value: u64,
}

impl Word {
    pub(crate) fn within(self, range: Range) -> Result<u8> {
        if self.value > u64::from(range.most) {
            return Err(self.at.bad_cell(self.value, range.name));
        }
        Ok(self.value as u8)
    }
}

impl<R: Read> Cursor<R> {
    /// Reads the word under the cursor into `text`. The digits of `3x3` are a word of their own.
    pub(crate) fn word(&mut self, expected: &str) -> Word {
        let at = self.at();
        let cell = self.cell;
        if let Some(hole) = cell.hole {
            self.source.fail(hole.found("an empty cell", expected));
        }
        self.text.clear();
        // First comes any run of digits and slashes, which may be far longer than another word.
        while let Some(c @ ('/' | '0'..='9')) = self.source.peek().map(in_ascii)
            && self.text.len() <= MAX_RUN
        {
            self.text.push(c);
            self.source.advance();
        }
        let run = self.text.len();
        while let Some(c) = self.source.peek().map(in_ascii) {
            let length = self.text.len();
            let ends = if cell.is_quoted {
                c == '"' || c == '\n'
            } else {
                length > 0 && (self.ends_word(c) || (length == run && is_times(c)))
            };
            if ends || length > MAX_WORD {
                break;
            }
            self.text.push(c);
            self.source.advance();
        }
        if cell.is_quoted {
            let after_run = self.text[run..].trim_end_matches(is_space).len();
            self.text.truncate(run + after_run);
            self.close_quotes();
        }
        self.cell = Cell { gap: Gap::ZeroWidth, is_filled: true, ..Cell::default() };
        self.filler = 0;
        // Tabs beside a comma only pad its cell.
        let tabs = if cell.gap < Gap::Comma { cell.tabs } else { 0 };
        self.empty_cells.word(at, tabs, self.source.peek() == Some('\t'));
        Word { at, cell, is_run: self.text.len() == run, value: 0 }
    }

    /// Takes the word just read as a number.
    pub(crate) fn as_number(&self, word: Word, expected: &str) -> Result<Word> {
        let value = whole_number(&self.text).map_err(|found| word.at.bad_cell(found, expected))?;
        Ok(Word { value, ..word })
    }

    /// Reads the next number, unless the line has no more items.
    pub(crate) fn number(&mut self, expected: &str) -> Result<Option<Word>> {
        if self.item_on_line().is_none() {
            return Ok(None);
        }
        let word = self.word(expected);
        self.as_number(word, expected).map(Some)
    }

    /// The same in a list, where NumPy 2 prints each number with its type, as in `np.int64(3)`.
    pub(crate) fn listed_number(&mut self, expected: &str) -> Result<Option<Word>> {
        if self.item_on_line().is_none() {
            return Ok(None);
        }
        let word = self.word(expected);
        if self.source.peek() == Some(')')
            && let Some((name, number)) = self.text.split_once('(')
            && is_numpy_type(name)
        {
            self.text = number.to_owned();
            self.source.advance();
            let is_apart = self.source.peek().is_none_or(|c| self.ends_word(c));
            self.require(|_| is_apart, "a separator");
        }
        self.as_number(word, expected).map(Some)
    }

    /// Reads a number that has to come next on this line.
    pub(crate) fn due_number(&mut self, expected: &str) -> Result<Word> {
        self.number(expected)?.ok_or_else(|| self.unexpected(expected))
    }

    /// Reads the numbers of this line, until `values` has `most`.
    pub(crate) fn line(&mut self, values: &mut Vec<u8>, most: usize, range: Range) -> Result<()> {
        while values.len() < most {
            let Some(number) = self.number(range.name)? else { break };
            values.push(number.within(range)?);
            self.plain_cells(values, most);
        }
        Ok(())
    }

    /// After a number, takes the plainly written ones that follow it, until `values` has `most`.
    pub(crate) fn plain_cells(&mut self, values: &mut Vec<u8>, most: usize) {
        let earlier = values.len();
        self.source.take_plain_cells(values, most);
        self.empty_cells.plain_words(values.len() - earlier);
    }
}

/// Whether this names one of NumPy's types of integers or floats. A `timedelta64` is neither.
fn is_numpy_type(name: &str) -> bool {
    const KINDS: [&str; 13] = [
        "byte",
        "ubyte",
        "short",
        "ushort",
        "int",
        "uint",
        "intc",
        "uintc",
        "long",
        "ulong",
        "longlong",
        "ulonglong",
        "float",
    ];
    let Some(("np" | "numpy", kind)) = name.split_once('.') else { return false };
    KINDS.contains(&kind.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == 'p'))
}

/// Takes each character of a run that starts `at` as a clue.
pub(crate) fn push_digits(run: &str, at: Position, clues: &mut Vec<u8>) -> Result<()> {
    if let Some(index) = run.bytes().position(|byte| !is_clue(byte)) {
        let at = Position { column: at.column + index as u64, ..at };
        let word: String = run[index..].chars().take(1).collect();
        let found = if whole_number(&word).is_ok() { word } else { describe(&word) };
        return Err(at.bad_cell(found, CLUE.name));
    }
    clues.extend(run.bytes().map(|digit| digit - b'0'));
    Ok(())
}

pub(crate) fn is_clue(byte: u8) -> bool {
    byte.wrapping_sub(b'0') <= MAX_CLUE
}

pub(crate) fn is_times(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}

/// Turns a full-width digit into the usual one.
fn in_ascii(c: char) -> char {
    match c {
        '０'..='９' => {
            let digit = c as u32 - '０' as u32;
            char::from(b'0' + digit as u8)
        }
        _ => c,
    }
}

/// The exact value of `3`, `3.`, `3.00` or `0.3e+01`. The error says what the word is instead.
pub(crate) fn whole_number(word: &str) -> Result<u64, String> {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Ok(u64::from(digit - b'0'));
    }
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().chain(decimals.bytes());
    let Ok(exponent) = exponent.parse::<i16>() else { return Err(describe(word)) };
    if whole.is_empty() || !digits().all(|byte| byte.is_ascii_digit()) {
        return Err(describe(word));
    }
    // How many digits stand before the point, once the exponent has moved it.
    let places = whole.len().saturating_add_signed(exponent.into());
    if places > MAX_DIGITS || word.len() > MAX_WORD {
        Err(format!("a number of over {MAX_DIGITS} digits"))
    } else if whole.len() > 1 && whole.starts_with('0') {
        Err(format!("{word:?} with a leading zero"))
    } else if digits().skip(places).any(|digit| digit != b'0') {
        Err(format!("the fraction {word:?}"))
    } else {
        let padded = digits().chain(std::iter::repeat(b'0')).take(places);
        Ok(padded.fold(0, |value, digit| 10 * value + u64::from(digit - b'0')))
    }
}

/// Says what a word is, for a message.
#[cold]
pub(crate) fn describe(word: &str) -> String {
    if word.contains('\0') {
        "a NUL byte (a binary file, or UTF-16 with no byte-order mark?)".into()
    } else if word.contains(UNDECODABLE) {
        "bytes that are not UTF-8 or UTF-16 text".into()
    } else if matches!(word, ".." | "..." | "…" | "⋮") {
        format!("{word:?} (only the edges of a large array were printed; use savetxt or CSV)")
    } else if word.starts_with("//") || word.starts_with("/*") {
        format!("a comment that starts with {} (only # starts one)", &word[..2])
    } else if word.starts_with("Column") || word.starts_with("[,") {
        format!("{word:?} (a wide matrix is printed in blocks; save it as CSV)")
    } else {
        format!("{:?}", word.chars().take(24).collect::<String>())
    }
}
