//! Reads a grid with no size line. Nothing checks its size, so whatever may be misread is refused.

use std::io::Read;

use crate::cursor::Cursor;
use crate::error::{Cause, Result};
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
    let (at, mut rows) = (cursor.at(), Rows::default());
    let result = first_row(cursor, &mut rows).and_then(|()| rows.read_all(cursor, CLUE));
    let (values, columns) = (&rows.values, rows.size.columns);
    // A label past 4 is refused as a clue.
    let is_in_header = columns == 0 && counts_to_4(values);
    let starts_row = columns > 0 && values.len() == rows.size.cells();
    let is_in_labels = starts_row && counts_to_4(&first_column(values, columns));
    let hint = is_in_header.then_some(HEADER).or(is_in_labels.then_some(LABELS));
    result.map_err(|error| error.with_any_hint(hint))?;
    if rows.size.rows == 1 {
        let error = at.found(format!("one row of {columns} numbers"), "a size or more rows");
        return Err(error.with_hint(ADD_SIZE));
    }

    let grid = rows.into_unbounded_grid(cursor)?;
    let Grid { size, values, .. } = &grid;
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
        return Ok(grid);
    };
    let line = format!("\"{} {}\"", size.rows, size.columns);
    let hint = format!("to read its numbers as a {size} grid, put the size line {line} above them");
    Err(doubt.because(Cause::Content).with_hint(hint))
}

fn first_row(cursor: &mut Cursor<impl Read>, rows: &mut Rows) -> Result<()> {
    let (at, is_quoted, mut gap) = (cursor.at(), cursor.cell.is_quoted, None);
    while rows.values.len() <= MAX_CELLS
        && let Some(number) = cursor.number(CLUE.name)?
    {
        if rows.values.len() == 1 && is_quoted && !number.cell.is_quoted {
            let found = "a first column in quotes, which may be labels of the rows";
            rows.doubt = Some(at.found(found, "clues alone"));
        }
        if !rows.values.is_empty() && *gap.get_or_insert(number.cell.gap) != number.cell.gap {
            let found = "two kinds of separator, one of which may be a decimal comma";
            rows.doubt.get_or_insert_with(|| number.at.found(found, "one kind"));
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
