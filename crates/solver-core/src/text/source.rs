//! Bytes to characters: buffering, encodings, line endings and positions.

use std::io::{ErrorKind, Read};

use super::error::{ParseError, Position};
use crate::grid::MAX_CLUE;

const BUFFER_BYTES: usize = 16 * 1024;

/// Wider lines gain nothing from being taken together.
const WIDEST_PLAIN_LINE: usize = 64;
/// A look at more could be in vain, again and again.
const LINES_AT_ONCE: usize = 256;
const PLAIN_ENDINGS: [&[u8]; 4] = [b"\n", b"\r\n", b" \n", b" \r\n"];

/// Stands for bytes that the encoding does not allow. A comment or a title may hold them.
pub(super) const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;
pub(super) const CTRL_Z: char = '\x1a';

#[derive(Clone, Copy)]
enum Encoding {
    Undetected,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    /// A terminal reports its end once, so it must not be read again.
    ended: bool,
    encoding: Encoding,
    after_carriage_return: bool,
    peeked: Option<char>,
    /// Where the next character stands.
    pub(super) at: Position,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            buffer: vec![0; BUFFER_BYTES],
            start: 0,
            end: 0,
            ended: false,
            encoding: Encoding::Undetected,
            after_carriage_return: false,
            peeked: None,
            at: Position { line: 1, column: 1 },
        }
    }

    /// The next character, with every kind of line ending as `\n`.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<char>, ParseError> {
        while self.peeked.is_none() {
            let Some(next) = self.decode()? else { break };
            self.peeked = match next {
                '\n' if self.after_carriage_return => None,
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
                other => Some(other),
            };
            self.after_carriage_return = next == '\r';
        }
        Ok(self.peeked)
    }

    /// Steps past the character that `peek` returned.
    #[inline]
    pub(super) fn advance(&mut self) {
        match self.peeked.take() {
            Some('\n') => self.at = Position { line: self.at.line + 1, column: 1 },
            _ => self.at.column += 1,
        }
    }

    /// The fast lane: moves up to `most` clues that are each a digit and a space straight from the
    /// buffer to `clues`. Only to be called when the peeked character is a space.
    pub(super) fn take_plain_clues(&mut self, clues: &mut Vec<u8>, most: usize) {
        if let Encoding::Utf8 = self.encoding {
            let pairs = self.buffer[self.start..self.end].chunks_exact(2).take(most);
            let count =
                pairs.clone().take_while(|pair| is_clue(pair[0]) && pair[1] == b' ').count();
            clues.extend(pairs.take(count).map(|pair| pair[0] - b'0'));
            self.start += 2 * count;
            self.at.column += 2 * count as u64;
        }
    }

    /// The same for up to `most` whole lines of `width` such clues, which all end alike. Only to be
    /// called when the peeked character is a line's end, which then stands for that of the last.
    pub(super) fn take_plain_lines(&mut self, clues: &mut Vec<u8>, width: usize, most: usize) {
        let rest_of_line_end: &[u8] = if self.after_carriage_return { b"\n" } else { b"" };
        let unread = self.buffer[self.start..self.end].strip_prefix(rest_of_line_end);
        let (Encoding::Utf8, Some(unread)) = (self.encoding, unread) else { return };
        if width > WIDEST_PLAIN_LINE {
            return;
        }
        let length = 2 * width - 1;
        let is_ending =
            |ending: &&&[u8]| unread.get(length..).is_some_and(|rest| rest.starts_with(ending));
        let Some(&ending) = PLAIN_ENDINGS.iter().find(is_ending) else { return };

        // Tall grids have short lines, so the work goes column by column and not line by line.
        let period = length + ending.len();
        let mut count = most.min(unread.len() / period).min(LINES_AT_ONCE);
        let column = |offset: usize| unread[offset..].iter().step_by(period);
        for offset in 0..period {
            let fits = |byte: &&u8| match offset.checked_sub(length) {
                Some(in_ending) => **byte == ending[in_ending],
                None if offset % 2 == 0 => is_clue(**byte),
                None => **byte == b' ',
            };
            count = column(offset).take(count).take_while(fits).count();
        }
        if count == 0 {
            return;
        }
        let first = clues.len();
        clues.resize(first + count * width, 0);
        for index in 0..width {
            let places = clues[first + index..].iter_mut().step_by(width);
            places.zip(column(2 * index)).for_each(|(clue, digit)| *clue = digit - b'0');
        }
        self.start += rest_of_line_end.len() + count * period;
        self.after_carriage_return = false;
        let column = length as u64 + 1 + u64::from(ending[0] == b' ');
        self.at = Position { line: self.at.line + count as u64, column };
    }

    #[inline]
    fn decode(&mut self) -> Result<Option<char>, ParseError> {
        if let (Encoding::Utf8, [byte @ 0..0x80, ..]) =
            (self.encoding, &self.buffer[self.start..self.end])
        {
            self.start += 1;
            return Ok(Some(char::from(*byte)));
        }
        self.decode_any()
    }

    fn decode_any(&mut self) -> Result<Option<char>, ParseError> {
        let Some(&first) = self.ahead(1)?.first() else { return Ok(None) };
        let (decoded, length) = match self.encoding {
            Encoding::Undetected => {
                self.skip_byte_order_mark(first)?;
                return self.decode_any();
            }
            Encoding::Utf8 => {
                let bytes = self.ahead(first.leading_ones().clamp(1, 4) as usize)?;
                match str::from_utf8(bytes) {
                    Ok(text) => (text.chars().next(), bytes.len()),
                    Err(_) => (None, 1),
                }
            }
            // Surrogates stay unpaired: no digit or space needs them.
            Encoding::Utf16(unit) => match *self.ahead(2)? {
                [a, b] => (char::from_u32(unit([a, b]).into()), 2),
                _ => ((first == CTRL_Z as u8).then_some(CTRL_Z), 1),
            },
        };
        self.start += length;
        Ok(Some(decoded.unwrap_or(UNDECODABLE)))
    }

    fn skip_byte_order_mark(&mut self, first: u8) -> Result<(), ParseError> {
        let (encoding, length) = match self.ahead(if first < 0x80 { 1 } else { 3 })? {
            [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            [0xef, 0xbb, 0xbf] => (Encoding::Utf8, 3),
            _ => (Encoding::Utf8, 0),
        };
        self.encoding = encoding;
        self.start += length;
        Ok(())
    }

    /// The next `count` bytes, or fewer at the end of the input.
    fn ahead(&mut self, count: usize) -> Result<&[u8], ParseError> {
        while self.end - self.start < count && !self.ended {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.at.unreadable(error)),
            }
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + count)])
    }
}

fn is_clue(byte: u8) -> bool {
    byte.wrapping_sub(b'0') <= MAX_CLUE
}
