//! Reads a grid with no size line. Nothing checks its size, so whatever may be misread is refused.

use std::io::Read;

use crate::cursor::Cursor;
use crate::error::{Cause, ParseError, Position, Result};
use crate::heading::Title;
use crate::rows::{Grid, Rows};
use crate::word::{CLUE, MAX_CELLS, MAX_CLUE};

const ADD_SIZE: &str = "to read it as clues, put the size, R C, on a line above";
pub(crate) const HEADER: &str = "its first row may be a header";
pub(crate) const LABELS: &str = "its first column may be labels of the rows";

/// With fewer rows, a first column counts up in too many plain puzzles to be worth a doubt.
const FEWEST_LABELS: usize = 3;

/// Reads to the end of the input. It refuses a grid that may be another: one with empty cells, with
/// labels on one side, or with a title that belongs to it.
pub(crate) fn read(cursor: &mut Cursor<impl Read>, title: Option<&Title>) -> Result<Grid> {
    let at = cursor.at();
    let mut rows = Rows::default();
    if let Err(error) = read_rows(cursor, &mut rows) {
        return Err(error.with_any_hint(label_hint(&rows)));
    }
    if rows.size.rows == 1 {
        let found = format!("one row of {} numbers", rows.size.columns);
        return Err(at.found(found, "a size or more rows").with_hint(ADD_SIZE));
    }

    let grid = rows.into_unbounded_grid(cursor)?;
    let doubt = cursor.empty_cells.doubt().or_else(|| other_reading(&grid, at, title));
    let Some(doubt) = doubt else { return Ok(grid) };
    let size = grid.size;
    let line = format!("\"{} {}\"", size.rows, size.columns);
    let hint = format!("to read its numbers as a {size} grid, put the size line {line} above them");
    Err(doubt.because(Cause::Content).with_hint(hint))
}

/// A label past 4 is refused as a clue. This tells from the clues before it whether that happened.
fn label_hint(rows: &Rows) -> Option<&'static str> {
    let columns = rows.size.columns;
    let is_in_first_row = columns == 0;
    if is_in_first_row {
        return counts_to_4(&rows.values).then_some(HEADER);
    }
    let starts_row = rows.values.len() == rows.size.cells();
    let is_in_labels = starts_row && counts_to_4(&first_column(&rows.values, columns));
    is_in_labels.then_some(LABELS)
}

/// The refusal of a grid that starts `at`, if it may hold labels or have lost a row to its title.
fn other_reading(grid: &Grid, at: Position, title: Option<&Title>) -> Option<ParseError> {
    const EXPECTED: &str = "clues alone";
    let Grid { size, values, .. } = grid;
    let may_have_labels = counts_up(&first_column(values, size.columns));
    if let Some(title) = title {
        if title.is_like_a_row() {
            return Some(title.at.found("a title that may be a misspelt row", EXPECTED));
        }
        let may_be_header = title.words().count() + 1 >= size.columns;
        if may_be_header && may_have_labels {
            let found =
                "a header over a first column that counts up, so it may be labels of the rows";
            return Some(title.at.found(found, EXPECTED));
        }
    }
    if counts_up(&values[..size.columns]) {
        return Some(at.found("a first row that counts up, so it may be a header", EXPECTED));
    }
    if may_have_labels && size.rows >= FEWEST_LABELS {
        let found = "a first column that counts up, so it may be labels of the rows";
        return Some(at.found(found, EXPECTED));
    }
    None
}

fn read_rows(cursor: &mut Cursor<impl Read>, rows: &mut Rows) -> Result<()> {
    first_row(cursor, rows)?;
    rows.read_all(cursor, CLUE)
}

fn first_row(cursor: &mut Cursor<impl Read>, rows: &mut Rows) -> Result<()> {
    let at = cursor.at();
    let starts_in_quotes = cursor.cell.is_quoted;
    let mut first_gap = None;
    while rows.values.len() <= MAX_CELLS
        && let Some(number) = cursor.number(CLUE.name)?
    {
        if rows.values.len() == 1 && starts_in_quotes && !number.cell.is_quoted {
            let found = "a first column in quotes, which may be labels of the rows";
            rows.doubt = Some(at.found(found, "clues alone"));
        }
        if !rows.values.is_empty() {
            let usual_gap = *first_gap.get_or_insert(number.cell.gap);
            if number.cell.gap != usual_gap && rows.doubt.is_none() {
                let found = "two kinds of separator, one of which may be a decimal comma";
                rows.doubt = Some(number.at.found(found, "one kind"));
            }
        }
        rows.values.push(number.within(CLUE)?);
    }
    rows.end_row(at)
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
