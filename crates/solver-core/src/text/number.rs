//! A word as a whole number.

use super::error::{ParseError, Position};
use super::source::UNDECODABLE;
use crate::grid::MAX_CLUE;

pub(super) const CLUE: &str = "a clue from 0 to 4";

/// The most digits of a number, which then fits a `u64`.
const MAX_DIGITS: usize = 18;

/// The most bytes of a word that are read. numpy's floats take 24.
pub(super) const MAX_WORD: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: u64,
    pub(super) at: Position,
    /// What parts it from the number before.
    pub(super) gap: Gap,
    pub(super) spelling: Spelling,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// Two numbers with only this between them look like one.
    ZeroWidth,
    Blank,
    Comma,
    Semicolon,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Plain,
    Quoted,
    Float,
}

impl Number {
    pub(super) fn clue(self) -> Result<u8, ParseError> {
        self.at_most(MAX_CLUE, CLUE)
    }

    pub(super) fn at_most(self, most: u8, expected: &str) -> Result<u8, ParseError> {
        let value = u8::try_from(self.value).ok().filter(|&value| value <= most);
        value.ok_or_else(|| self.at.found(self.value, expected))
    }
}

/// The exact value of `3`, `3.`, `3.00` or `0.3e+01`. The error says what the word is instead.
pub(super) fn whole_number(word: &str) -> Result<u64, String> {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Ok(u64::from(digit - b'0'));
    }
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().chain(decimals.bytes());
    let exponent = match exponent.parse::<i16>() {
        Ok(exponent) if !whole.is_empty() && digits().all(|b| b.is_ascii_digit()) => exponent,
        _ => return Err(describe(word)),
    };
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

#[cold]
fn describe(word: &str) -> String {
    if word.contains('\0') {
        "a NUL byte (a binary file, or UTF-16 with no byte-order mark?)".into()
    } else if word.contains(UNDECODABLE) {
        "bytes that are not UTF-8 or UTF-16 text".into()
    } else if word == "..." {
        "\"...\" (numpy prints only the edges of a large array; use savetxt)".into()
    } else {
        format!("{:?}", word.chars().take(24).collect::<String>())
    }
}
