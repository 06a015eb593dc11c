//! Finds the next *item*: a word, or a bracket. Separators, quotes, comments and fences end here.

mod words;

use std::io::Read;

use super::error::{ParseError, Position};
use super::number::Gap;
use super::source::{CTRL_Z, Source};

/// The most characters between two numbers, so that endless titles or blank lines are refused.
const MAX_FILLER: usize = 1 << 24;

const FAILED_FORMULAS: [&str; 8] =
    ["#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// What the spreadsheet cell under the cursor holds so far.
#[derive(Clone, Copy)]
enum Cell {
    Empty,
    Filled,
    /// An earlier cell of the line, here, stayed empty: no number may follow.
    AfterGap(Position),
}

pub(super) struct Lexer<R> {
    source: Source<R>,
    cell: Cell,
    /// What has come since the last word.
    gap: Gap,
    /// Characters since the last word.
    filler: usize,
    is_in_quotes: bool,
    /// What is read of the present word, with its digits in ASCII.
    word: String,
    /// Parts cells as a comma does. A `sep=` line sets it.
    pub(super) separator: char,
    /// The first comment that may be a spreadsheet's cell, such as `#N/A`.
    pub(super) failed_formula: Option<Position>,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            cell: Cell::Empty,
            gap: Gap::Blank,
            filler: 0,
            is_in_quotes: false,
            word: String::new(),
            separator: ',',
            failed_formula: None,
        }
    }

    pub(super) fn at(&self) -> Position {
        self.source.at
    }

    pub(super) fn peek(&mut self) -> Result<Option<char>, ParseError> {
        self.source.peek()
    }

    /// Goes to the next item, on this line or a later one, and returns its first character. `None`
    /// at the end of the input.
    pub(super) fn item(&mut self) -> Result<Option<char>, ParseError> {
        loop {
            let item = self.item_on_line()?;
            if item.is_some() || self.peek()?.is_none() {
                return Ok(item);
            }
            self.skip()?;
            (self.cell, self.gap) = (Cell::Empty, Gap::Blank);
        }
    }

    /// The same on this line. `None` at its end, which stays unread.
    pub(super) fn item_on_line(&mut self) -> Result<Option<char>, ParseError> {
        loop {
            match self.peek()? {
                None | Some('\n') => return Ok(None),
                Some(c @ '0'..='9') => return Ok(Some(c)),
                Some('#') => self.skip_comment()?,
                Some(CTRL_Z) => self.skip_final_ctrl_z()?,
                Some('"') => self.open_quotes()?,
                Some(c @ ('`' | '~')) => self.skip_fence(c)?,
                Some(';') => self.end_cell(Gap::Semicolon)?,
                Some(c) if c == ',' || c == self.separator => self.end_cell(Gap::Comma)?,
                Some(c) if is_zero_width(c) => self.skip()?,
                Some(c) if is_space(c) => {
                    self.gap = self.gap.max(Gap::Blank);
                    self.skip()?;
                }
                item => return Ok(item),
            }
        }
    }

    /// Refuses any further item on this line.
    pub(super) fn end_line(&mut self) -> Result<(), ParseError> {
        self.item_on_line()?.map_or(Ok(()), |_| Err(self.unexpected("the end of the line")))
    }

    /// Whether no cell of this line comes before the cursor.
    pub(super) fn is_in_first_cell(&self) -> bool {
        matches!(self.cell, Cell::Empty) && self.gap == Gap::Blank
    }

    fn end_cell(&mut self, gap: Gap) -> Result<(), ParseError> {
        self.cell = match self.cell {
            Cell::Filled => Cell::Empty,
            Cell::Empty => Cell::AfterGap(self.at()),
            after_gap @ Cell::AfterGap(_) => after_gap,
        };
        self.gap = gap;
        self.skip()
    }

    /// A cell in double quotes holds one word, nothing, a comment or a title.
    fn open_quotes(&mut self) -> Result<(), ParseError> {
        (self.is_in_quotes, self.gap) = (true, self.gap.max(Gap::Blank));
        self.skip()?;
        self.skip_while(is_space)?;
        match self.peek()? {
            Some(c) if c == '#' || !(self.ends_word(c) || c == '~') => Ok(()),
            _ => self.close_quotes(),
        }
    }

    fn close_quotes(&mut self) -> Result<(), ParseError> {
        self.skip_while(is_space)?;
        self.expect(|c| c == Some('"'), "a closing quote")?;
        self.skip()?;
        self.is_in_quotes = false;
        match self.peek()? {
            Some(c) if c == '"' || !self.ends_word(c) => Err(self.unexpected("a separator")),
            _ => Ok(()),
        }
    }

    /// Markdown's marks round code. An opening fence may name a language.
    fn skip_fence(&mut self, mark: char) -> Result<(), ParseError> {
        let start = self.at();
        self.skip_while(|c| c == mark)?;
        let is_fence = self.at().column - start.column >= 3;
        if !is_fence && mark == '~' {
            return Err(start.found("\"~\"", "a number"));
        }
        if matches!(self.cell, Cell::Filled) {
            self.skip_while(is_space)?;
            self.expect(|c| c.is_none_or(|c| c == '\n'), "the end of the line after a fence")?;
        } else if is_fence && self.peek()?.is_some_and(char::is_alphabetic) {
            self.skip_while(|c| c.is_alphanumeric() || c == '+' || c == '-')?;
        }
        Ok(())
    }

    fn skip_comment(&mut self) -> Result<(), ParseError> {
        let (at, mut start) = (self.at(), String::new());
        while let Some(c) = self.peek()?.filter(|&c| c != '\n' && start.len() < 8) {
            start.push(c);
            self.skip()?;
        }
        if FAILED_FORMULAS.iter().any(|mark| start.starts_with(mark)) {
            self.failed_formula.get_or_insert(at);
        }
        self.skip_line()
    }

    fn skip_final_ctrl_z(&mut self) -> Result<(), ParseError> {
        self.skip_while(|c| c == CTRL_Z || c.is_whitespace())?;
        self.expect(|c| c.is_none(), "the end of the input after Ctrl-Z")
    }

    pub(super) fn skip_line(&mut self) -> Result<(), ParseError> {
        self.is_in_quotes = false;
        self.skip_while(|c| c != '\n')
    }

    /// Steps past a bracket, which starts a cell or ends one.
    pub(super) fn skip_bracket(&mut self) -> Result<(), ParseError> {
        let opens = self.peek()?.and_then(closing).is_some();
        (self.cell, self.gap) = (if opens { Cell::Empty } else { Cell::Filled }, Gap::Blank);
        self.skip()
    }

    pub(super) fn skip_while(&mut self, skips: impl Fn(char) -> bool) -> Result<(), ParseError> {
        while self.peek()?.is_some_and(&skips) {
            self.skip()?;
        }
        Ok(())
    }

    pub(super) fn skip(&mut self) -> Result<(), ParseError> {
        self.filler += 1;
        if self.filler > MAX_FILLER {
            let found = format_args!("over {MAX_FILLER} characters of titles, comments or blanks");
            return Err(self.at().found(found, "a number or the end of the input"));
        }
        self.source.advance();
        Ok(())
    }

    pub(super) fn expect(
        &mut self,
        fits: impl Fn(Option<char>) -> bool,
        expected: &str,
    ) -> Result<(), ParseError> {
        if fits(self.peek()?) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    /// The error for the character under the cursor.
    pub(super) fn unexpected(&mut self, expected: &str) -> ParseError {
        match self.peek() {
            Ok(None) => self.at().found("the end of the input", expected),
            Ok(Some('\n')) => self.at().found("the end of the line", expected),
            Ok(Some(c)) => self.at().found(format_args!("{:?}", c.to_string()), expected),
            Err(error) => error,
        }
    }
}

/// The bracket that closes this one.
pub(super) fn closing(c: char) -> Option<char> {
    match c {
        '[' => Some(']'),
        '(' => Some(')'),
        '{' => Some('}'),
        _ => None,
    }
}

fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{180e}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

pub(super) fn is_space(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || is_zero_width(c))
}
