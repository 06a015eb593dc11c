//! Characters to lines of numbers: separators, quotes, comments and titles end here.

use std::io::Read;

use super::error::{ParseError, Position};
use super::source::{CTRL_Z, Source, UNDECODABLE};

/// The most characters between two numbers, so that endless titles or blank lines are refused.
const MAX_FILLER: usize = 1 << 24;

/// The longest word that is read, so that an endless number is refused. It fits a `u64`.
const MAX_WORD: usize = 18;

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: u64,
    pub(super) at: Position,
    /// Only zero-width spaces part it from the number before, so the two look like one.
    pub(super) glued: bool,
}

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
    /// Characters since the last number.
    filler: usize,
    /// Titles may stand only above the first number.
    pub(super) seen_number: bool,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        Self { source: Source::new(input), cell: Cell::Empty, filler: 0, seen_number: false }
    }

    pub(super) fn at(&self) -> Position {
        self.source.at
    }

    /// The next number, on this line or a later one; `None` at the end of the input.
    pub(super) fn number(&mut self, expected: &str) -> Result<Option<Number>, ParseError> {
        loop {
            if let Some(number) = self.number_on_line(expected)? {
                return Ok(Some(number));
            }
            if self.source.peek()?.is_none() {
                return Ok(None);
            }
            self.skip()?;
            self.cell = Cell::Empty;
        }
    }

    /// The next number of this line; `None` at the line's end, which stays unread.
    pub(super) fn number_on_line(&mut self, expected: &str) -> Result<Option<Number>, ParseError> {
        let mut glued = matches!(self.cell, Cell::Filled);
        loop {
            match self.source.peek()? {
                None | Some('\n') => return Ok(None),
                Some('#') => self.skip_while(|c| c != '\n')?,
                Some(CTRL_Z) => self.skip_final_ctrl_z()?,
                Some(',' | ';') => {
                    self.cell = match self.cell {
                        Cell::Filled => Cell::Empty,
                        Cell::Empty => Cell::AfterGap(self.at()),
                        gap @ Cell::AfterGap(_) => gap,
                    };
                    glued = false;
                    self.skip()?;
                }
                Some(c) if is_space(c) => {
                    glued &= is_zero_width(c);
                    self.skip()?;
                }
                Some(c) if self.starts_title(c) => self.skip_title()?,
                Some('"') => {
                    if let Some(number) = self.quoted(expected)? {
                        return Ok(Some(number));
                    }
                }
                Some(_) => return Ok(Some(Number { glued, ..self.word(expected)? })),
            }
        }
    }

    /// After a number, takes up to `most` plainly written clues of the same line at speed.
    pub(super) fn take_plain_clues(
        &mut self,
        clues: &mut Vec<u8>,
        most: usize,
    ) -> Result<(), ParseError> {
        if self.source.peek()? == Some(' ') {
            self.source.take_plain_clues(clues, most);
        }
        Ok(())
    }

    /// Everything up to the next separator, which has to be a plain whole number.
    fn word(&mut self, expected: &str) -> Result<Number, ParseError> {
        let at = self.at();
        let (mut value, mut digits) = (0, 0);
        while let Some(digit) = self.source.peek()?.and_then(digit) {
            if digits == MAX_WORD || (digits > 0 && value == 0) {
                break;
            }
            (value, digits) = (value * 10 + digit, digits + 1);
            self.source.advance();
        }
        if self.source.peek()?.is_some_and(|c| !ends_word(c)) {
            let start = if digits == 0 { String::new() } else { value.to_string() };
            return Err(at.found(self.describe_word(start)?, expected));
        }
        if let Cell::AfterGap(gap) = self.cell {
            return Err(gap.found("an empty cell", expected));
        }
        (self.cell, self.filler, self.seen_number) = (Cell::Filled, 0, true);
        Ok(Number { value, at, glued: false })
    }

    /// Reads the rest of a word that is no number, and says what it is.
    #[cold]
    fn describe_word(&mut self, start: String) -> Result<String, ParseError> {
        let mut word: Vec<char> = start.chars().collect();
        while let Some(c) = self.source.peek()?.filter(|&c| !ends_word(c) && word.len() <= MAX_WORD)
        {
            word.push(c);
            self.source.advance();
        }
        let mut others = word.iter().filter(|&&c| digit(c).is_none());
        let text = String::from_iter(&word);
        Ok(match (others.next(), others.next()) {
            _ if word.contains(&'\0') => "a NUL byte (UTF-16 needs a byte-order mark)".into(),
            _ if word.contains(&UNDECODABLE) => "bytes that are not UTF-8 or UTF-16 text".into(),
            (None, _) if word.len() > MAX_WORD => format!("a number of over {MAX_WORD} digits"),
            (None, _) => format!("{text:?} with a leading zero"),
            (Some('.'), None) if word.len() > 1 => format!("the fraction {text:?}"),
            _ => format!("{text:?}"),
        })
    }

    /// A cell in double quotes, which holds one number, nothing, a comment or a title.
    fn quoted(&mut self, expected: &str) -> Result<Option<Number>, ParseError> {
        self.skip()?;
        self.skip_while(is_space)?;
        let number = match self.source.peek()? {
            Some(c) if c == '#' || self.starts_title(c) => return Ok(None),
            Some(c) if !ends_word(c) => Some(self.word(expected)?),
            _ => None,
        };
        self.skip_while(is_space)?;
        self.expect(|c| c == Some('"'), "a closing quote")?;
        self.skip()?;
        self.expect(|c| c.is_none_or(|c| c != '"' && ends_word(c)), "a separator")?;
        Ok(number)
    }

    fn starts_title(&self, c: char) -> bool {
        !self.seen_number && matches!(self.cell, Cell::Empty) && c.is_alphabetic()
    }

    /// A line such as `N = 3` may hold the size, so to skip it could misread what follows.
    fn skip_title(&mut self) -> Result<(), ParseError> {
        self.skip_while(|c| !matches!(c, '\n' | '#' | '=' | '\0'))?;
        self.expect(|c| c != Some('='), "a title without it, or the size as a bare number")?;
        self.expect(|c| c != Some('\0'), "text (UTF-16 needs a byte-order mark)")
    }

    fn skip_final_ctrl_z(&mut self) -> Result<(), ParseError> {
        self.skip_while(|c| c == CTRL_Z || c.is_whitespace())?;
        self.expect(|c| c.is_none(), "the end of the input after Ctrl-Z")
    }

    fn expect(&mut self, fits: fn(Option<char>) -> bool, expected: &str) -> Result<(), ParseError> {
        match self.source.peek()? {
            next if fits(next) => Ok(()),
            None | Some('\n') => Err(self.at().found("the end of the line", expected)),
            Some(c) => Err(self.at().found(format_args!("{:?}", c.to_string()), expected)),
        }
    }

    fn skip_while(&mut self, skips: impl Fn(char) -> bool) -> Result<(), ParseError> {
        while self.source.peek()?.is_some_and(&skips) {
            self.skip()?;
        }
        Ok(())
    }

    fn skip(&mut self) -> Result<(), ParseError> {
        self.filler += 1;
        if self.filler > MAX_FILLER {
            let found = format_args!("over {MAX_FILLER} characters of titles, comments or blanks");
            return Err(self.at().found(found, "a number or the end of the input"));
        }
        self.source.advance();
        Ok(())
    }
}

fn digit(c: char) -> Option<u64> {
    match c {
        '0'..='9' => Some(c as u64 - '0' as u64),
        '０'..='９' => Some(c as u64 - '０' as u64),
        _ => None,
    }
}

fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{180e}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

fn is_space(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || is_zero_width(c))
}

fn ends_word(c: char) -> bool {
    matches!(c, '\n' | ',' | ';' | '#' | '"' | CTRL_Z) || is_space(c)
}
