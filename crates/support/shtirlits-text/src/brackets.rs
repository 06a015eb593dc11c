//! Reads rows that brackets mark: `[[0, 1], [1, 0]]`, `[0 1; 1 0]`, or `[0, 1]` on each line.
//! The first may be a field of the JSON object that serde writes for a puzzle.

use std::io::Read;

use crate::cursor::{Cell, Cursor, Gap::Semicolon};
use crate::error::{Position, Result};
use crate::rows::{Grid, Rows};
use crate::word::{ARMY, CLUE};

pub(crate) const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

const ROW: &str = "a row in brackets, as in [[0, 1], [1, 0]]";

/// A bracket that has been opened.
#[derive(Clone, Copy)]
pub(crate) struct Bracket {
    at: Position,
    closing: char,
    /// Whether it may hold a matrix. As in MATLAB and Julia, a semicolon then ends each row, and
    /// after the first so does a line's end.
    is_outermost: bool,
}

pub(crate) fn open(cursor: &mut Cursor<impl Read>) -> Result<Bracket> {
    let at = cursor.at();
    let next = cursor.source.peek();
    let Some(kind) = OPENING.iter().position(|&c| next == Some(c)) else {
        return Err(cursor.unexpected(ROW));
    };
    let closing = CLOSING[kind];
    cursor.start_cell(false);
    Ok(Bracket { at, closing, is_outermost: false })
}

/// Reads any of the three forms, from its first bracket to the end of its last line.
pub(crate) fn grid(cursor: &mut Cursor<impl Read>) -> Result<Grid> {
    let first = open(cursor)?;
    let has_name = cursor.item().is_some_and(char::is_alphabetic) && cursor.cell.is_quoted;
    let grid = if cursor.item().is_some_and(|c| OPENING.contains(&c)) {
        list(cursor, first)?
    } else if has_name && first.closing == '}' {
        object(cursor, first)?
    } else {
        return matrix_or_lines(cursor, first);
    };
    cursor.end_line()?;
    Ok(grid)
}

/// Reads on from a first bracket that holds clues: all the rows, or only the first line's.
fn matrix_or_lines(cursor: &mut Cursor<impl Read>, first: Bracket) -> Result<Grid> {
    let mut rows = Rows::default();
    clues(cursor, &mut rows, Bracket { is_outermost: true, ..first })?;
    cursor.end_line()?;
    if rows.size.rows > 1 {
        return Ok(rows.into_grid());
    }
    while cursor.item().is_some() {
        let row = open(cursor)?;
        clues(cursor, &mut rows, row)?;
        cursor.end_line()?;
    }
    if rows.size.rows == 1 {
        let found = "one list, which may be a row or a flattened grid";
        return Err(first.at.found(found, "rows, as in [[0, 1], [1, 0]] or [0 1; 1 0]"));
    }
    rows.into_unbounded_grid(cursor)
}

/// Reads on from the first name of `{"clues": [[0, 1]], "max_army": 9}`.
fn object(cursor: &mut Cursor<impl Read>, brace: Bracket) -> Result<Grid> {
    const FIELDS: &str = "\"clues\" and perhaps \"max_army\", once each";
    let mut grid = None;
    let mut cap = None;
    while cursor.item() != Some(brace.closing) {
        let at = cursor.at();
        let name = cursor.take_while(24, |c| c != '"' && c != '\n');
        for mark in ['"', ':'] {
            cursor.require(|c| c == Some(mark), FIELDS);
            cursor.skip();
            cursor.skip_while(char::is_whitespace);
        }
        cursor.cell = Cell::default();
        match name.as_str() {
            "clues" if grid.is_none() => {
                let outer = open(cursor)?;
                grid = Some(list(cursor, outer)?);
            }
            "max_army" if cap.is_none() => {
                let number = cursor.due_number(ARMY.name)?;
                cap = Some(number.within(ARMY)?);
            }
            _ => return Err(at.bad_cell(format!("the field {name:?}"), FIELDS)),
        }
    }
    let grid = grid.ok_or_else(|| cursor.unexpected(FIELDS))?;
    cursor.start_cell(true);
    Ok(Grid { max_army: cap.unwrap_or(grid.max_army), ..grid })
}

/// Reads one or more rows in brackets, and the bracket that closes their list.
pub(crate) fn list(cursor: &mut Cursor<impl Read>, outer: Bracket) -> Result<Grid> {
    let mut rows = Rows::default();
    while cursor.item() != Some(outer.closing) || rows.size.rows == 0 {
        let row = open(cursor)?;
        clues(cursor, &mut rows, row)?;
    }
    cursor.start_cell(true);
    Ok(rows.into_grid())
}

/// Reads clues, and the bracket that closes them.
fn clues(cursor: &mut Cursor<impl Read>, rows: &mut Rows, bracket: Bracket) -> Result<()> {
    let mut row_start = bracket.at;
    let mut has_row_ended = false;
    while cursor.item() != Some(bracket.closing) && rows.values.len() < rows.too_many() {
        if cursor.source.peek().is_none_or(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
            return Err(cursor.unexpected(&format!("{}, or \"{}\"", CLUE.name, bracket.closing)));
        }
        if has_row_ended {
            rows.end_row(row_start)?;
            row_start = cursor.at();
        }
        let Some(number) = cursor.listed_number(CLUE.name)? else { break };
        if number.cell.gap == Semicolon && !bracket.is_outermost {
            return Err(number.at.found("a semicolon inside a row", "a comma or a space"));
        }
        rows.values.push(number.within(CLUE)?);
        if cursor.source.peek() != Some(';') {
            let most = rows.too_many();
            cursor.plain_cells(&mut rows.values, most);
        }
        let ends_later_row = cursor.item_on_line().is_none() && rows.size.rows > 0;
        has_row_ended = bracket.is_outermost && (ends_later_row || cursor.cell.gap == Semicolon);
    }
    rows.end_row(row_start)?;
    cursor.start_cell(true);
    Ok(())
}
