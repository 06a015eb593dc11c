//! A list of rows, as programs write it: `[[0, 1], [1, 0]]`, with or without the commas.

use std::io::Read;

use super::error::ParseError;
use super::lexer::{Lexer, closing};
use super::number::{CLUE, Gap};
use super::rows::Rows;
use crate::Puzzle;

/// Reads from the opening bracket to the one that closes it.
pub(super) fn read(lexer: &mut Lexer<impl Read>) -> Result<Puzzle, ParseError> {
    let (start, mut rows) = (lexer.at(), Rows::default());
    let end_of_grid = open(lexer)?;
    while lexer.item()? != Some(end_of_grid) {
        let (at, end_of_row) = (lexer.at(), open(lexer)?);
        while lexer.item()? != Some(end_of_row) && rows.values.len() < rows.too_many() {
            if lexer.peek()?.is_none_or(|c| closing(c).is_some() || "])}".contains(c)) {
                return Err(lexer.unexpected(&format!("{CLUE}, or \"{end_of_row}\"")));
            }
            let Some(number) = lexer.number_on_line(CLUE)? else { break };
            // In some languages a semicolon ends a row.
            if number.gap == Gap::Semicolon {
                return Err(number.at.found("a semicolon inside a row", "a comma or a space"));
            }
            rows.values.push(number.clue()?);
        }
        rows.end_row(at)?;
        lexer.skip_bracket()?;
    }
    lexer.skip_bracket()?;
    rows.finish(start, Puzzle::new)
}

/// Steps past an opening bracket, and returns the one that will close it.
fn open(lexer: &mut Lexer<impl Read>) -> Result<char, ParseError> {
    let Some(end) = lexer.peek()?.and_then(closing) else {
        return Err(
            lexer.unexpected("a row in brackets or the end of the grid, as in [[0, 1], [1, 0]]")
        );
    };
    lexer.skip_bracket().map(|()| end)
}
