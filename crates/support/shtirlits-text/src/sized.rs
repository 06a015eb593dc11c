//! Reads the clues of a puzzle whose size is known.

use std::io::{ErrorKind, Read};

use crate::cursor::Cursor;
use crate::error::{ParseError, Result};
use crate::rows::{Grid, Size};
use crate::word::{CLUE, push_digits};

/// How the clues are laid out in lines.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    Free,
    /// Each line is a row. This catches rows and columns that were mixed up.
    RowByRow,
    /// Each line is a row, as one run of digits. The first row shows whether they are.
    Packed,
}

/// Reads on after `clues`, which count as the start of the present line.
pub(crate) fn read(
    cursor: &mut Cursor<impl Read>,
    size: Size,
    layout: Layout,
    mut clues: Vec<u8>,
) -> Result<Grid> {
    // No other reading starts like a larger size, and a large grid needs the room.
    cursor.source.keeps_all &= size.rows <= 2 || size.columns == 1;
    if clues.try_reserve_exact(size.cells() - clues.len()).is_err() {
        return Err(cursor.at().unreadable(ErrorKind::OutOfMemory.into()));
    }
    let mut lines = Lines { size, layout, clues, earlier: 0, short_line: None };
    while lines.earlier < size.cells() {
        if lines.clues.len() == lines.earlier {
            lines.start_line(cursor)?;
        }
        lines.finish_line(cursor)?;
    }
    Ok(Grid::new(size, lines.clues))
}

/// The lines that have been read so far.
struct Lines {
    size: Size,
    layout: Layout,
    clues: Vec<u8>,
    /// How many of the clues stand above the present line.
    earlier: usize,
    /// The first line with fewer clues than a row.
    short_line: Option<u64>,
}

impl Lines {
    /// Reads the first word of the next line, which is one clue or a packed row.
    fn start_line(&mut self, cursor: &mut Cursor<impl Read>) -> Result<()> {
        if cursor.item().is_none() {
            return Err(self.early_end(cursor));
        }
        let word = cursor.word(CLUE.name);
        let run = &cursor.text;
        let is_packed = self.layout == Layout::Packed;
        let is_row = word.is_run && run.len() == self.size.columns && !run.contains('/');
        if is_row && (is_packed || (self.earlier == 0 && run.len() > 1)) {
            self.layout = Layout::Packed;
            return push_digits(run, word.at, &mut self.clues);
        }
        if is_packed {
            let expected = format!("a run of {} digits, as in the first row", self.size.columns);
            return Err(word.at.found("a row of another form", expected));
        }
        let number = cursor.as_number(word, CLUE.name)?;
        self.clues.push(number.within(CLUE)?);
        Ok(())
    }

    /// Reads the rest of the line, and then any plain lines of the same length.
    fn finish_line(&mut self, cursor: &mut Cursor<impl Read>) -> Result<()> {
        let size = self.size;
        let is_free = self.layout == Layout::Free;
        let most = if is_free { size.cells() } else { self.earlier + size.columns };
        cursor.line(&mut self.clues, most, CLUE)?;
        if let Some(extra) = cursor.number("the end of the line")? {
            return Err(extra.at.found("too many clues", self.expected_count()));
        }
        let length = self.clues.len() - self.earlier;
        if length < size.columns {
            if !is_free {
                let found = format!("too few clues ({length})");
                return Err(cursor.at().found(found, self.expected_count()));
            }
            self.short_line.get_or_insert(cursor.at().line);
        }
        if self.layout != Layout::Packed {
            cursor.source.take_plain_lines(length, &mut self.clues, size.cells());
        }
        self.earlier = self.clues.len();
        Ok(())
    }

    #[cold]
    fn expected_count(&self) -> String {
        let size = self.size;
        if self.layout == Layout::Free {
            format!("{} for a {size} puzzle", size.cells())
        } else {
            format!("{} in each row of the {size} puzzle", size.columns)
        }
    }

    /// The error for an input that ends before its last clue.
    #[cold]
    fn early_end(&self, cursor: &mut Cursor<impl Read>) -> ParseError {
        let size = self.size;
        let expected = if self.layout == Layout::Free {
            format!("{} clues, not {}", size.cells(), self.earlier)
        } else {
            format!("row {} of the {size} puzzle", self.earlier / size.columns + 1)
        };
        let hint = self.short_line.map(|line| format!("line {line} is shorter than a row"));
        cursor.unexpected(&expected).with_any_hint(hint)
    }
}
