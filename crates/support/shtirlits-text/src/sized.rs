//! Reads the clues of a puzzle whose size is known.

use std::io::{ErrorKind, Read};

use crate::cursor::Cursor;
use crate::error::Result;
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
    mut layout: Layout,
    mut clues: Vec<u8>,
) -> Result<Grid> {
    // No other reading starts like a larger size, and a large grid needs the room.
    cursor.source.keeps_all &= size.rows <= 2 || size.columns == 1;
    if clues.try_reserve_exact(size.cells() - clues.len()).is_err() {
        return Err(cursor.at().unreadable(ErrorKind::OutOfMemory.into()));
    }
    let (mut earlier, mut short_line) = (0, None);
    while earlier < size.cells() {
        if clues.len() == earlier {
            if cursor.item().is_none() {
                let error = cursor.unexpected(&match layout {
                    Layout::Free => format!("{} clues, not {earlier}", size.cells()),
                    _ => format!("row {} of the {size} puzzle", earlier / size.columns + 1),
                });
                let hint = short_line.map(|line| format!("line {line} is shorter than a row"));
                return Err(error.with_any_hint(hint));
            }
            let (word, run) = (cursor.word(CLUE.name), &cursor.text);
            let is_row = word.is_run && run.len() == size.columns && !run.contains('/');
            if is_row && (layout == Layout::Packed || (earlier == 0 && run.len() > 1)) {
                layout = Layout::Packed;
                push_digits(run, word.at, &mut clues)?;
            } else if layout == Layout::Packed {
                let expected = format!("a run of {} digits, as in the first row", size.columns);
                return Err(word.at.found("a row of another form", expected));
            } else {
                clues.push(cursor.as_number(word, CLUE.name)?.within(CLUE)?);
            }
        }
        let is_free = layout == Layout::Free;
        let most = if is_free { size.cells() } else { earlier + size.columns };
        let expected = || match is_free {
            true => format!("{} for a {size} puzzle", size.cells()),
            false => format!("{} in each row of the {size} puzzle", size.columns),
        };
        cursor.line(&mut clues, most, CLUE)?;
        let length = clues.len() - earlier;
        if let Some(extra) = cursor.number("the end of the line")? {
            return Err(extra.at.found("too many clues", expected()));
        } else if length < size.columns && !is_free {
            return Err(cursor.at().found(format!("too few clues ({length})"), expected()));
        } else if length < size.columns {
            short_line.get_or_insert(cursor.at().line);
        }
        if layout != Layout::Packed {
            cursor.source.take_plain_lines(length, &mut clues, size.cells());
        }
        earlier = clues.len();
    }
    Ok(Grid::new(size, clues))
}
