//! Walks from cell to cell. It stops at each *item*, which is a word or a bracket, and passes over
//! separators, quotes, comments and fences. A fault among those ends the text there, and
//! [`Cursor::settle`] reports it, so the steps themselves never fail.

use std::io::Read;

use crate::error::{ParseError, Position, Result};
use crate::source::{CTRL_Z, Place, Source};
use crate::tabs::EmptyCells;

/// The most characters between two words, so that endless titles or blank lines are refused.
const MAX_FILLER: usize = 1 << 24;

const FAILED_FORMULAS: [&str; 8] =
    ["#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// What parts a word from the one before. With only `ZeroWidth`, two numbers look like one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    ZeroWidth,
    #[default]
    Blank,
    Comma,
    Semicolon,
}

/// What is known of the cell under the cursor.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    pub(crate) gap: Gap,
    pub(crate) is_quoted: bool,
    pub(crate) is_filled: bool,
    /// Where an earlier cell of the line stayed empty.
    pub(crate) hole: Option<Position>,
    /// How many tabs have come since the last word, or the start of the line.
    pub(crate) tabs: usize,
}

pub(crate) struct Cursor<R> {
    pub(crate) source: Source<R>,
    pub(crate) cell: Cell,
    /// How many characters have come since the last word.
    pub(crate) filler: usize,
    /// The text of the last word, with its digits in ASCII.
    pub(crate) text: String,
    /// This parts cells as a comma does. A `sep=` line sets it.
    pub(crate) separator: char,
    /// The first comment that may be a spreadsheet's cell, such as `#N/A`.
    pub(crate) failed_formula: Option<Position>,
    pub(crate) empty_cells: EmptyCells,
}

impl<R: Read> Cursor<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            cell: Cell::default(),
            filler: 0,
            text: String::new(),
            separator: ',',
            failed_formula: None,
            empty_cells: EmptyCells::default(),
        }
    }

    /// Goes back to an earlier place and cell. It returns false if too much has been read for that.
    #[must_use]
    pub(crate) fn go_back(&mut self, place: Place, cell: Cell) -> bool {
        self.empty_cells = EmptyCells::default();
        if !self.source.keeps_all {
            return false;
        }
        self.source.place = place;
        self.cell = cell;
        true
    }

    /// Returns the result of a reading, unless a fault cut its text short.
    pub(crate) fn settle<T>(&mut self, result: Result<T>) -> Result<T> {
        match self.source.fault.take() {
            Some(fault) => Err(fault),
            None => result,
        }
    }

    pub(crate) fn at(&self) -> Position {
        self.source.place.at
    }

    /// Goes to the next item, on this line or a later one, and returns its first character.
    pub(crate) fn item(&mut self) -> Option<char> {
        while self.item_on_line().is_none() {
            self.source.peek()?;
            self.empty_cells.end_line();
            self.start_cell(false);
        }
        self.source.peek()
    }

    /// Goes to the next item of this line, or else to the line's end, which stays unread.
    pub(crate) fn item_on_line(&mut self) -> Option<char> {
        loop {
            match self.source.peek().filter(|&c| c != '\n')? {
                c @ '0'..='9' => return Some(c),
                '#' => self.skip_comment(),
                CTRL_Z => {
                    self.skip_while(|c| c == CTRL_Z || c.is_whitespace());
                    self.require(|c| c.is_none(), "the end of the input after Ctrl-Z");
                }
                '"' => self.open_quotes(),
                c @ ('`' | '~') => self.skip_fence(c),
                c if c == ',' || c == ';' || c == self.separator => {
                    if !self.cell.is_filled && self.cell.hole.is_none() {
                        self.cell.hole = Some(self.at());
                    }
                    self.cell.gap = if c == ';' { Gap::Semicolon } else { Gap::Comma };
                    self.cell.is_filled = false;
                    self.skip();
                }
                c if is_zero_width(c) => self.skip(),
                c if is_space(c) => {
                    self.cell.gap = self.cell.gap.max(Gap::Blank);
                    self.cell.tabs += usize::from(c == '\t');
                    self.skip();
                }
                c => return Some(c),
            }
        }
    }

    /// Refuses any further item on this line.
    pub(crate) fn end_line(&mut self) -> Result<()> {
        if self.item_on_line().is_some() {
            return Err(self.unexpected("the end of the line"));
        }
        Ok(())
    }

    /// Steps past a line end or a bracket. A closing bracket leaves its cell filled.
    pub(crate) fn start_cell(&mut self, is_filled: bool) {
        self.cell = Cell { is_filled, is_quoted: self.cell.is_quoted, ..Cell::default() };
        self.skip();
    }

    pub(crate) fn ends_word(&self, c: char) -> bool {
        let is_mark = matches!(c, '\n' | ',' | ';' | '#' | '"' | '`' | CTRL_Z | ']' | ')' | '}');
        is_mark || is_space(c) || c == self.separator
    }

    /// A cell in double quotes holds one word, nothing, a comment or a title.
    fn open_quotes(&mut self) {
        self.cell.is_quoted = true;
        self.cell.gap = self.cell.gap.max(Gap::Blank);
        self.skip();
        self.skip_while(is_space);
        let is_empty = match self.source.peek() {
            None | Some('~') => true,
            Some('#') => false,
            Some(c) => self.ends_word(c),
        };
        if is_empty {
            self.close_quotes();
        }
    }

    pub(crate) fn close_quotes(&mut self) {
        self.skip_while(is_space);
        self.require(|c| c == Some('"'), "a closing quote");
        self.skip();
        self.cell.is_quoted = false;
        let is_apart = self.source.peek().is_none_or(|c| c != '"' && self.ends_word(c));
        self.require(|_| is_apart, "a separator");
    }

    /// Passes over Markdown's marks round code. An opening fence may name a language.
    fn skip_fence(&mut self, mark: char) {
        let at = self.at();
        let is_fence = self.take_while(3, |c| c == mark).len() == 3;
        if !is_fence && mark == '~' {
            self.source.fail(at.found("\"~\"", "a number"));
        } else if self.cell.is_filled {
            self.skip_while(is_space);
            self.require(|c| c.is_none_or(|c| c == '\n'), "the end of the line after a fence");
        } else if is_fence && self.source.peek().is_some_and(char::is_alphabetic) {
            self.skip_while(|c| c.is_alphanumeric() || c == '+' || c == '-');
        }
    }

    fn skip_comment(&mut self) {
        let at = self.at();
        let comment = self.rest_of_line(8);
        if FAILED_FORMULAS.iter().any(|mark| comment.starts_with(mark)) {
            self.failed_formula.get_or_insert(at);
        }
    }

    /// Passes over the rest of the line, and returns about `kept` bytes of its start.
    pub(crate) fn rest_of_line(&mut self, kept: usize) -> String {
        self.cell.is_quoted = false;
        self.take_while(kept, |c| c != '\n')
    }

    /// Passes over characters, and returns about `kept` bytes of the first ones.
    pub(crate) fn take_while(&mut self, kept: usize, takes: impl Fn(char) -> bool) -> String {
        let mut text = String::new();
        while let Some(c) = self.source.peek().filter(|&c| takes(c)) {
            if text.len() < kept {
                text.push(c);
            }
            self.skip();
        }
        text
    }

    pub(crate) fn skip_while(&mut self, skips: impl Fn(char) -> bool) {
        self.take_while(0, skips);
    }

    pub(crate) fn skip(&mut self) {
        self.filler += 1;
        if self.filler > MAX_FILLER {
            let found = format!("over {MAX_FILLER} characters of titles, comments or blanks");
            let fault = self.at().found(found, "a number or the end of the input");
            self.source.fail(fault);
        } else if self.source.peek().is_some() {
            self.source.advance();
        }
    }

    /// Ends the text with a fault, unless the next character fits.
    pub(crate) fn require(&mut self, fits: impl Fn(Option<char>) -> bool, expected: &str) {
        if !fits(self.source.peek()) && self.source.fault.is_none() {
            self.source.fault = Some(self.unexpected(expected));
        }
    }

    /// The error for the character under the cursor.
    pub(crate) fn unexpected(&mut self, expected: &str) -> ParseError {
        match self.source.peek() {
            None => self.at().found("the end of the input", expected),
            Some('\n') => self.at().found("the end of the line", expected),
            Some(c) => self.at().found(format_args!("{:?}", c.to_string()), expected),
        }
    }
}

pub(crate) fn is_space(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || is_zero_width(c))
}

fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{180e}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}
