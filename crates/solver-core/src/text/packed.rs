//! Rows written as runs of digits: `121/121/110`, or one run on each line under a size.
//!
//! Both start with the first run read, since that is how they are told from a number.

use std::io::Read;

use super::error::{ParseError, Position};
use super::lexer::Lexer;
use super::number::CLUE;
use super::rows::Rows;
use crate::grid::MAX_CLUE;
use crate::{Puzzle, Shape};

pub(super) fn joined_by_slashes(
    lexer: &mut Lexer<impl Read>,
    start: Position,
) -> Result<Puzzle, ParseError> {
    let (mut rows, mut at) = (Rows::default(), start);
    loop {
        push_digits(lexer, at, &mut rows.values)?;
        let shape = rows.end_row(at)?;
        if lexer.peek()? != Some('/') {
            break;
        }
        lexer.skip_joint();
        at = lexer.start_word(shape.columns())?;
    }
    if !lexer.is_at_end_of_word()? {
        return Err(lexer.unexpected(CLUE));
    }
    lexer.finish_word(CLUE)?;
    rows.finish(start, Puzzle::new)
}

pub(super) fn line_by_line(
    lexer: &mut Lexer<impl Read>,
    shape: Shape,
    mut at: Position,
) -> Result<Vec<u8>, ParseError> {
    let expected = format!("a run of {} digits, as in the first row", shape.columns());
    let mut clues = Vec::new();
    loop {
        if lexer.digits().len() != shape.columns() || !lexer.is_at_end_of_word()? {
            return Err(at.found("a row of another form", expected));
        }
        push_digits(lexer, at, &mut clues)?;
        lexer.finish_word(&expected)?;
        lexer.end_line()?;
        if clues.len() == shape.cells() {
            return Ok(clues);
        }
        if lexer.item()?.is_none() {
            let row = clues.len() / shape.columns() + 1;
            return Err(lexer.unexpected(&format!("row {row} of the {shape} puzzle")));
        }
        at = lexer.start_word(shape.columns())?;
    }
}

fn push_digits(
    lexer: &Lexer<impl Read>,
    at: Position,
    clues: &mut Vec<u8>,
) -> Result<(), ParseError> {
    for (column, digit) in (at.column..).zip(lexer.digits().bytes()) {
        match digit - b'0' {
            clue @ ..=MAX_CLUE => clues.push(clue),
            other => return Err(Position { column, ..at }.found(other, CLUE)),
        }
    }
    Ok(())
}
