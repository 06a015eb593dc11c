//! Reads a grid with no size line. Nothing checks its size, so whatever may be misread is refused.

use std::io::Read;

use crate::cursor::Cursor;
use crate::error::{Cause, Position, Result};
use crate::heading::Title;
use crate::rows::{Grid, Rows};
use crate::word::{CLUE, MAX_CELLS, MAX_CLUE, Word};

const ADD_SIZE: &str = "to read it as clues, put the size, R C, on a line above";
pub(crate) const HEADER: &str = "its first row may be a header";
pub(crate) const LABELS: &str = "its first column may be labels of the rows";

/// With fewer rows, a first column counts up in too many plain puzzles to be worth a doubt.
const FEWEST_LABELS: usize = 3;

/// Reads the first line, after the three numbers that it starts with.
pub(crate) fn first_row(cursor: &mut Cursor<impl Read>, start: [Word; 3]) -> Result<Rows> {
    let ([first, second, _], mut rows) = (start, Rows::default());
    if first.cell.is_quoted && !second.cell.is_quoted {
        let found = "a first column in quotes, which may be labels of the rows";
        rows.doubt = Some(first.at.found(found, "clues alone"));
    }
    let rest = std::iter::from_fn(|| cursor.number(CLUE.name).transpose());
    for number in start.into_iter().map(Ok).chain(rest).take(MAX_CELLS + 1) {
        let (number, column) = (number?, rows.values.len());
        if column > 1 && number.cell.gap != second.cell.gap && rows.doubt.is_none() {
            let found = "two kinds of separator, one of which may be a decimal comma";
            rows.doubt = Some(number.at.found(found, "one kind"));
        }
        match number.within(CLUE) {
            Ok(clue) => rows.values.push(clue),
            Err(error) if counts_to_4(&rows.values) => return Err(error.with_hint(HEADER)),
            Err(error) => return Err(error),
        }
    }
    rows.end_row(first.at).map(|()| rows)
}

/// Reads the other rows of the grid that starts `at`, to the end of the input.
pub(crate) fn rest(cursor: &mut Cursor<impl Read>, mut rows: Rows, at: Position) -> Result<Grid> {
    let (result, columns) = (rows.read_all(cursor, CLUE), rows.size.columns);
    let is_next_label =
        rows.values.len() == rows.size.cells() && counts_to_4(&first_column(&rows.values, columns));
    result.map_err(|error| if is_next_label { error.with_hint(LABELS) } else { error })?;
    if rows.size.rows == 1 {
        let error = at.found(format!("one row of {columns} numbers"), "a size or more rows");
        return Err(error.with_hint(ADD_SIZE));
    }
    rows.into_unbounded_grid(cursor)
}

/// Refuses a grid that may be another: one with empty cells, with labels on one side, or with a
/// title that belongs to it. The grid starts `at`.
pub(crate) fn check(
    cursor: &mut Cursor<impl Read>,
    title: Option<&Title>,
    Grid { size, values, .. }: &Grid,
    at: Position,
) -> Result<()> {
    let has_labels = counts_up(&first_column(values, size.columns));
    let is_header = |title: &&Title| title.words().count() + 1 >= size.columns;
    let doubt = if let Some(doubt) = cursor.empty_cells.doubt() {
        doubt
    } else if let Some(title) = title.filter(|title| title.is_like_a_row()) {
        title.at.found("a title that may be a misspelt row", "clues alone")
    } else if let Some(title) = title.filter(is_header).filter(|_| has_labels) {
        let found = "a header over a first column that counts up, so it may be labels of the rows";
        title.at.found(found, "clues alone")
    } else if counts_up(&values[..size.columns]) {
        at.found("a first row that counts up, so it may be a header", "clues alone")
    } else if has_labels && size.rows >= FEWEST_LABELS {
        at.found("a first column that counts up, so it may be labels of the rows", "clues alone")
    } else {
        return Ok(());
    };
    let size_line = format!("{} {}", size.rows, size.columns);
    Err(doubt.because(Cause::Doubt).with_hint(format!(
        "to read its numbers as a {size} grid, put the size line {size_line:?} above them"
    )))
}

fn first_column(values: &[u8], columns: usize) -> Vec<u8> {
    values.iter().step_by(columns).copied().collect()
}

/// Whether the clues go 0, 1, 2 … or 1, 2, 3 …, as labels do.
fn counts_up(clues: &[u8]) -> bool {
    clues.first().is_some_and(|&first| first <= 1) && clues.is_sorted_by(|a, b| a + 1 == *b)
}

/// Whether they count as far as clues go, so that the next label would be refused.
fn counts_to_4(clues: &[u8]) -> bool {
    counts_up(clues) && clues.last() == Some(&MAX_CLUE)
}
