//! Takes the labels off a table that has them on both sides, such as pandas and R write.

use std::io::Read;

use crate::cursor::{Cell, Cursor, Gap};
use crate::error::{ParseError, Result};
use crate::heading::is_like_a_clue;
use crate::rows::{Grid, Rows};
use crate::source::START;
use crate::tabs::EmptyCells;
use crate::word::{CLUE, MAX_CLUE, describe, whole_number};

/// Reads a text again, as a table, after it was refused as plain clues. So no text is both. The
/// header may be any title, or the first line that is none.
pub(crate) fn read(cursor: &mut Cursor<impl Read>, refusal: ParseError) -> Result<Grid> {
    // Rows with names pass for titles, so a reading that met no word has come nowhere.
    let reached = if cursor.text.is_empty() { 0 } else { refusal.line() };
    let mut next_line = START;
    while cursor.go_back(next_line, Cell::default())
        && let Some(first) = cursor.item()
    {
        let at = cursor.at();
        let header = Header::read(cursor);
        // pandas indents its header, and puts dots in place of the columns that it leaves out.
        if cursor.text == "..." && (first.is_ascii_digit() || at.column > 1) {
            return Err(at.found(describe(&cursor.text), "every column"));
        }
        // A title need not be made of sound cells.
        let is_sound = cursor.settle(Ok(())).is_ok();
        let header = header.filter(|_| is_sound);
        let may_be_title = first.is_alphabetic();
        if header.is_none() && !may_be_title {
            break;
        }
        cursor.rest_of_line(0);
        next_line = cursor.source.place;
        if let Some(header) = header {
            let mut rows = Rows::default();
            let result = header.read_rows(cursor, &mut rows);
            // An error is the table's if nothing else starts so, or if that reading came further.
            match cursor.settle(result) {
                Ok(last) if header.may_head_clues(&rows, last) => break,
                Ok(_) => return rows.into_unbounded_grid(cursor),
                Err(error) if header.corner == Corner::Empty || first == '[' => return Err(error),
                Err(_) if rows.values.is_empty() => {}
                Err(error) if error.line() > reached => return Err(error),
                Err(_) => break,
            }
        }
        if !may_be_title {
            break;
        }
    }
    Err(refusal)
}

/// What a header has above the labels of the rows.
#[derive(Clone, Copy, PartialEq)]
enum Corner {
    /// An empty cell, as in `,a,b`.
    Empty,
    /// A word before numbers, as in `row,0,1`.
    Word,
    /// Nothing, or a name like the others. Only the length of a row tells which.
    Unknown,
}

struct Header {
    corner: Corner,
    /// The first label after a corner that is known.
    first: Label,
    columns: usize,
    /// What parts its cells.
    gap: Gap,
}

impl Header {
    /// Reads a line, as far as it may be a header.
    fn read(cursor: &mut Cursor<impl Read>) -> Option<Self> {
        let is_at_margin = cursor.at().column == 1;
        let has_empty_corner = cursor.cell.hole.take().is_some();
        let mut corner = if has_empty_corner { Corner::Empty } else { Corner::Unknown };
        let mut gap = cursor.cell.gap;
        let mut first = Label::read(cursor, gap);
        let is_before_number = cursor.item_on_line().is_some_and(|c| c.is_ascii_digit());
        if corner == Corner::Unknown && first == Label::Word && is_before_number {
            corner = Corner::Word;
            gap = cursor.cell.gap;
            first = Label::read(cursor, gap);
        }
        let mut columns = 1;
        let mut has_word = first == Label::Word;
        while cursor.source.keeps_all && cursor.item_on_line().is_some() {
            gap = gap.max(cursor.cell.gap);
            let label = Label::read(cursor, gap);
            if !label.follows(first, columns) {
                return None;
            }
            has_word |= label == Label::Word;
            columns += 1;
        }
        let may_be_size_or_title = match corner {
            Corner::Empty => false,
            Corner::Word => columns == 1,
            Corner::Unknown if first == Label::Number(1) => columns < 3,
            Corner::Unknown if columns == 1 => is_at_margin || cursor.text.contains(' '),
            Corner::Unknown => has_word && is_at_margin && gap < Gap::Comma,
        };
        let starts_series = first.follows(first, 0);
        let is_header = starts_series && !may_be_size_or_title;
        is_header.then_some(Self { corner, first, columns, gap })
    }

    /// Reads labelled rows to the end of the input, and returns the last label.
    fn read_rows(&self, cursor: &mut Cursor<impl Read>, rows: &mut Rows) -> Result<Label> {
        // Names after an empty corner cannot be a row that has lost a clue.
        let takes_any_label = self.corner == Corner::Empty && self.first.is_name();
        let may_hold_corner = self.corner == Corner::Unknown && self.first.is_name();
        let mut first = None;
        let mut last = None;
        let mut label_above = String::new();
        cursor.empty_cells = EmptyCells::default();
        while cursor.item().is_some() {
            let at = cursor.at();
            let label = Label::read(cursor, self.gap);
            let first_label = *first.get_or_insert(label);
            if !takes_any_label && !label.follows(first_label, rows.size.rows) {
                let expected = "the next row's label, in a series of names or a count from 0 or 1";
                return Err(at.found(describe(&cursor.text), expected));
            }
            if cursor.item_on_line().is_some() && cursor.cell.gap < self.gap {
                return Err(cursor.unexpected("the separator of the header"));
            }
            // In `row 1` over `row 2`, the numbers belong to the labels and are no clues.
            if self.gap < Gap::Comma && cursor.text == label_above {
                return Err(at.found("the same label again", "a label with no space in it"));
            }
            label_above.clone_from(&cursor.text);
            rows.read_line(cursor, CLUE)?;
            let length = rows.size.columns;
            let fits = length == self.columns || (may_hold_corner && length + 1 == self.columns);
            if !fits {
                *rows = Rows::default();
                let expected = format!("{} as in the header", self.columns);
                return Err(at.found(format!("a row of {length}"), expected));
            }
            last = Some(label);
        }
        // Only the header's length would show that a row has lost a cell, and here that is in doubt.
        if rows.size.columns < self.columns {
            cursor.empty_cells.check()?;
        }
        last.ok_or_else(|| cursor.unexpected("a row with its label"))
    }

    /// Whether there may be labels on one side only, as in `a,b,c` over `0,1,1`, or in `north,0,1`
    /// over `south,1,0`.
    fn may_head_clues(&self, rows: &Rows, last: Label) -> bool {
        match last {
            Label::Number(last) => rows.size.columns < self.columns && last <= MAX_CLUE.into(),
            _ => self.corner == Corner::Word,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    /// A number, or R's `[2,]`.
    Number(u64),
    /// A name such as `b`, `V2` or R's `[,2]`.
    Code,
    /// A name that could also be part of a title.
    Word,
    Other,
}

impl Label {
    /// Reads a label. Where commas or semicolons part the cells, it may hold spaces.
    fn read(cursor: &mut Cursor<impl Read>, gap: Gap) -> Self {
        let is_bracketed = cursor.source.peek() == Some('[');
        let separator = cursor.separator;
        let is_quoted = cursor.word("a label").cell.is_quoted;
        if is_bracketed && !is_quoted {
            let index = cursor.take_while(20, |c| c == ',' || c.is_ascii_digit());
            let bracket = cursor.take_while(2, |c| c == ']');
            cursor.text += &(index + &bracket);
        } else if gap >= Gap::Comma && !is_quoted && whole_number(&cursor.text).is_err() {
            cursor.skip_while(|c| !matches!(c, ',' | ';' | '\n') && c != separator);
        }
        Self::of(&cursor.text)
    }

    fn of(text: &str) -> Self {
        let in_brackets = text.strip_prefix('[').and_then(|text| text.strip_suffix(",]"));
        if let Ok(number) = whole_number(in_brackets.unwrap_or(text)) {
            return Self::Number(number);
        }
        if text.starts_with("[,") {
            return Self::Code;
        }
        if !text.starts_with(char::is_alphabetic) || text.contains('=') || is_like_a_clue(text) {
            return Self::Other;
        }
        let is_code = text.chars().count() == 1 || text.contains(char::is_numeric);
        if is_code { Self::Code } else { Self::Word }
    }

    fn is_name(self) -> bool {
        matches!(self, Self::Code | Self::Word)
    }

    /// Whether it can have this index in a series of names, or of numbers that count from 0 or 1.
    fn follows(self, first: Self, index: usize) -> bool {
        match first {
            Self::Number(first) => first <= 1 && self == Self::Number(first + index as u64),
            _ => first.is_name() && self.is_name(),
        }
    }
}
