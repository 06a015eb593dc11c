//! Armies: one line for each row.

use std::io::Read;

use super::error::ParseError;
use super::lexer::Lexer;
use super::rows::Rows;
use crate::{Armies, MAX_ARMY};

const ARMY: &str = "an army from 0 to 9";

pub(super) fn read(input: &mut dyn Read) -> Result<Armies, ParseError> {
    let (mut lexer, mut rows, mut last_line) = (Lexer::new(input), Rows::default(), None);
    while let Some(first) = lexer.number(ARMY)? {
        // The answers of a batch are parted by empty lines, and must not be joined into one.
        if last_line.replace(first.at.line).is_some_and(|last| first.at.line > last + 1) {
            return Err(first.at.found("more rows after a gap", "one answer"));
        }
        let mut next = Some(first);
        while let Some(number) = next.filter(|_| rows.values.len() < rows.too_many()) {
            rows.values.push(number.at_most(MAX_ARMY, ARMY)?);
            next = lexer.number_on_line(ARMY)?;
        }
        rows.end_row(first.at)?;
    }
    match last_line {
        None => Err(lexer.unexpected(ARMY)),
        Some(_) => rows.finish(lexer.at(), Armies::new),
    }
}
