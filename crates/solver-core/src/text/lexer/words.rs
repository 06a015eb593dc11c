//! Reads a word. It is started, and once its digits and the next character have shown what it is,
//! finished.

use std::io::Read;

use super::{Cell, Lexer, is_space};
use crate::text::error::{ParseError, Position};
use crate::text::number::{CLUE, Gap, MAX_WORD, Number, Spelling, whole_number};
use crate::text::source::CTRL_Z;

impl<R: Read> Lexer<R> {
    /// Reads the digits under the cursor, and stops once there are more than `most`.
    pub(in crate::text) fn start_word(&mut self, most: usize) -> Result<Position, ParseError> {
        let at = self.at();
        self.word.clear();
        while let Some(digit) = self.peek()?.and_then(digit).filter(|_| self.word.len() <= most) {
            self.word.push(digit);
            self.source.advance();
        }
        Ok(at)
    }

    /// Steps past a mark between two runs of digits.
    pub(in crate::text) fn skip_joint(&mut self) {
        self.source.advance();
    }

    pub(in crate::text) fn digits(&self) -> &str {
        &self.word
    }

    pub(in crate::text) fn is_at_end_of_word(&mut self) -> Result<bool, ParseError> {
        Ok(self.peek()?.is_none_or(|c| self.ends_word(c)))
    }

    pub(super) fn ends_word(&self, c: char) -> bool {
        matches!(c, '\n' | ',' | ';' | '#' | '"' | '`' | CTRL_Z | ']' | ')' | '}')
            || c == self.separator
            || is_space(c)
    }

    pub(in crate::text) fn finish_word(&mut self, expected: &str) -> Result<(), ParseError> {
        if let Cell::AfterGap(gap) = self.cell {
            return Err(gap.found("an empty cell", expected));
        }
        if self.is_in_quotes {
            self.close_quotes()?;
        }
        (self.cell, self.gap, self.filler) = (Cell::Filled, Gap::ZeroWidth, 0);
        Ok(())
    }

    /// Reads the rest of the word that was started `at`, which has to be a whole number.
    pub(in crate::text) fn finish_number(
        &mut self,
        at: Position,
        expected: &str,
    ) -> Result<Number, ParseError> {
        let digits = self.word.len();
        while !self.is_at_end_of_word()? && self.word.len() <= MAX_WORD {
            let next = self.peek()?;
            self.word.extend(next.map(|c| digit(c).unwrap_or(c)));
            self.source.advance();
        }
        let is_float = self.word.len() > digits;
        let number = self.word_as_number(at, expected)?;
        Ok(if is_float { Number { spelling: Spelling::Float, ..number } } else { number })
    }

    /// Finishes the word where the cursor is.
    pub(in crate::text) fn word_as_number(
        &mut self,
        at: Position,
        expected: &str,
    ) -> Result<Number, ParseError> {
        if self.word.is_empty() {
            return Err(self.unexpected(expected));
        }
        let value = whole_number(&self.word).map_err(|found| at.found(found, expected))?;
        let spelling = if self.is_in_quotes { Spelling::Quoted } else { Spelling::Plain };
        let number = Number { value, at, gap: self.gap, spelling };
        self.finish_word(expected).map(|()| number)
    }

    /// The next number, on this line or a later one; `None` at the end of the input.
    pub(in crate::text) fn number(&mut self, expected: &str) -> Result<Option<Number>, ParseError> {
        self.item()?;
        self.number_on_line(expected)
    }

    /// The next number of this line; `None` at the line's end, which stays unread.
    pub(in crate::text) fn number_on_line(
        &mut self,
        expected: &str,
    ) -> Result<Option<Number>, ParseError> {
        if self.item_on_line()?.is_none() {
            return Ok(None);
        }
        let at = self.start_word(MAX_WORD)?;
        self.finish_number(at, expected).map(Some)
    }

    /// Reads clues from the next line that has any, until there are `most`. False if none has.
    pub(in crate::text) fn line_of_clues(
        &mut self,
        clues: &mut Vec<u8>,
        most: usize,
    ) -> Result<bool, ParseError> {
        let Some(first) = self.number(CLUE)? else { return Ok(false) };
        clues.push(first.clue()?);
        self.rest_of_line(clues, most).map(|()| true)
    }

    /// After a number, reads the clues of its line until there are `most`.
    pub(in crate::text) fn rest_of_line(
        &mut self,
        clues: &mut Vec<u8>,
        most: usize,
    ) -> Result<(), ParseError> {
        loop {
            if self.peek()? == Some(' ') {
                self.source.take_plain_clues(clues, most - clues.len());
            }
            if clues.len() == most {
                return Ok(());
            }
            let Some(number) = self.number_on_line(CLUE)? else { return Ok(()) };
            clues.push(number.clue()?);
        }
    }

    /// At the end of a line, takes plainly written lines of `width` clues at speed, and stops short of
    /// more than `most` clues.
    pub(in crate::text) fn take_plain_lines(
        &mut self,
        clues: &mut Vec<u8>,
        width: usize,
        most: usize,
    ) -> Result<(), ParseError> {
        if self.peek()? == Some('\n') {
            self.source.take_plain_lines(clues, width, most.saturating_sub(clues.len()) / width);
        }
        Ok(())
    }
}

fn digit(c: char) -> Option<char> {
    match c {
        '0'..='9' => Some(c),
        '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10),
        _ => None,
    }
}
