//! Collects rows whose number and length were not given beforehand.

use std::fmt;
use std::io::Read;

use crate::cursor::Cursor;
use crate::error::{ParseError, Position, Result};
use crate::word::{ARMY, CLUE, MAX_ARMY, MAX_CELLS, Range, push_digits};

/// The size of a grid.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub(crate) fn new(rows: u64, columns: u64, at: Position) -> Result<Self> {
        if (1..=MAX_CELLS as u64).contains(&rows.saturating_mul(columns)) {
            return Ok(Self { rows: rows as usize, columns: columns as usize });
        }
        Err(at.found(format!("a size of {rows}x{columns}"), format!("1 to {MAX_CELLS} cells")))
    }

    pub(crate) fn cells(self) -> usize {
        self.rows * self.columns
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// The numbers of 1 to [`MAX_CELLS`] cells, row by row.
pub struct Grid {
    pub size: Size,
    pub values: Vec<u8>,
    /// Only the form that serde writes can hold a lower cap than [`MAX_ARMY`].
    pub max_army: u8,
}

impl Grid {
    pub(crate) fn new(size: Size, values: Vec<u8>) -> Self {
        Self { size, values, max_army: MAX_ARMY }
    }
}

#[derive(Default)]
pub(crate) struct Rows {
    /// The size of the finished rows.
    pub(crate) size: Size,
    /// The values of the finished rows, and then of the present one.
    pub(crate) values: Vec<u8>,
    /// Why they may not be rows of clues at all.
    pub(crate) doubt: Option<ParseError>,
    /// Where the first row that follows an empty line stands.
    gap: Option<Position>,
    last_line: u64,
    rows_since_gap: usize,
    /// Whether some gap came after a single row. Such gaps space rows out, and part no puzzles.
    has_lone_row: bool,
}

impl Rows {
    /// So many values show that the present row is too long, so no more need be read.
    pub(crate) fn too_many(&self) -> usize {
        let most =
            if self.size.rows == 0 { MAX_CELLS } else { self.size.cells() + self.size.columns };
        most + 1
    }

    /// Reads the rest of the line as the rest of the present row.
    pub(crate) fn read_line(&mut self, cursor: &mut Cursor<impl Read>, range: Range) -> Result<()> {
        let at = Position { column: 1, ..cursor.at() };
        let most = self.too_many();
        cursor.line(&mut self.values, most, range)?;
        self.end_row(at)
    }

    /// Reads a row from each line, of which there must be one, to the end of the input.
    pub(crate) fn read_all(&mut self, cursor: &mut Cursor<impl Read>, range: Range) -> Result<()> {
        while self.values.len() > self.size.cells() || cursor.item().is_some() {
            self.read_line(cursor, range)?;
        }
        if self.size.rows == 0 {
            return Err(cursor.unexpected(range.name));
        }
        Ok(())
    }

    /// Finishes the present row, which starts `at`.
    pub(crate) fn end_row(&mut self, at: Position) -> Result<()> {
        let Size { rows, columns } = self.size;
        let length = self.values.len() - self.size.cells();
        if rows == 0 && length == 0 {
            return Err(at.found("an empty row", CLUE.name));
        }
        if rows > 0 && length != columns {
            let found =
                if length < columns { format!("{length}") } else { format!("over {columns}") };
            return Err(at.found(format!("a row of {found}"), format!("{columns} as in the first")));
        }
        self.size = Size::new(rows as u64 + 1, length as u64, at)?;
        if rows > 0 && at.line > self.last_line + 1 {
            self.gap.get_or_insert(at);
            self.has_lone_row |= self.rows_since_gap == 1;
            self.rows_since_gap = 0;
        }
        self.last_line = at.line;
        self.rows_since_gap += 1;
        Ok(())
    }

    pub(crate) fn into_grid(self) -> Grid {
        Grid::new(self.size, self.values)
    }

    /// The same for a grid that only the end of the input bounds. It is refused if it may have lost
    /// a row to a comment, or if empty lines part it into blocks that could each be a puzzle.
    pub(crate) fn into_unbounded_grid(self, cursor: &Cursor<impl Read>) -> Result<Grid> {
        if let Some(doubt) = self.doubt {
            return Err(doubt);
        }
        if let Some(at) = cursor.failed_formula {
            return Err(at.found("a spreadsheet's error", CLUE.name));
        }
        if let Some(at) = self.gap
            && !self.has_lone_row
            && self.rows_since_gap > 1
        {
            let error = at.found("rows after a gap, which may be another puzzle", "one grid");
            return Err(error.with_hint("give each puzzle a size line"));
        }
        Ok(self.into_grid())
    }
}

/// Takes a word such as `121/121/110`, which starts `at`, as rows of clues.
pub(crate) fn split_at_slashes(word: &str, mut at: Position) -> Result<Grid> {
    let mut rows = Rows::default();
    for run in word.split('/') {
        push_digits(run, at, &mut rows.values)?;
        rows.end_row(at)?;
        at.column += run.len() as u64 + 1;
    }
    Ok(rows.into_grid())
}

/// Reads an answer's armies, with one line for each row.
pub fn read_armies(text: &str) -> Result<Grid> {
    let mut cursor = Cursor::new(text.as_bytes());
    let mut rows = Rows::default();
    let mut result = rows.read_all(&mut cursor, ARMY);
    if let Some(empty_cell) = cursor.empty_cells.doubt() {
        result = Err(empty_cell);
    } else if let Some(at) = rows.gap {
        // The answers of a batch are parted by empty lines, and must not be joined into one.
        result = Err(at.found("more rows after a gap", "one answer"));
    }
    cursor.settle(result)?;
    Ok(rows.into_grid())
}
