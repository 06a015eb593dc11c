//! Turns bytes into characters, and knows where each one stands.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{ParseError, Position};

const BYTES_AT_ONCE: usize = 16 * 1024;
/// So many bytes of an input's start are kept, so that it can be read again.
const MAX_KEPT: usize = 4 << 20;

/// Stands for bytes that the encoding does not allow. A comment or a title may hold them.
pub(crate) const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;
pub(crate) const CTRL_Z: char = '\x1a';

/// How far the text has been read.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// Where the next character stands.
    pub(crate) at: Position,
    /// The index of the first byte that is neither read nor peeked at.
    pub(crate) next: usize,
    peeked: Option<char>,
    pub(crate) is_after_return: bool,
}

pub(crate) const START: Place =
    Place { at: Position { line: 1, column: 1 }, next: 0, peeked: None, is_after_return: false };

/// Never reads again after the end of the input. A terminal reports that once, and waits if it is read again.
struct Fused<R> {
    input: R,
    has_ended: bool,
}

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.has_ended { 0 } else { self.input.read(buffer)? };
        self.has_ended |= count == 0 && !buffer.is_empty();
        Ok(count)
    }
}

pub(crate) struct Source<R> {
    input: DecodeReaderBytes<Fused<R>, Vec<u8>>,
    chunk: Vec<u8>,
    utf8: Vec<u8>,
    pub(crate) place: Place,
    /// Whether `utf8` still holds the input's start, so that any earlier place is valid.
    pub(crate) keeps_all: bool,
    has_ended: bool,
    /// While this is set, the text seems to have ended.
    pub(crate) fault: Option<ParseError>,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(raw: R) -> Self {
        let raw = Fused { input: raw, has_ended: false };
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw);
        Self {
            input,
            chunk: vec![0; BYTES_AT_ONCE],
            utf8: Vec::new(),
            place: START,
            keeps_all: true,
            has_ended: false,
            fault: None,
        }
    }

    /// Ends the text with this fault, unless an earlier one has ended it.
    pub(crate) fn fail(&mut self, fault: ParseError) {
        self.fault.get_or_insert(fault);
    }

    /// The next character, with every kind of line end as `\n`.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Option<char> {
        while self.place.peeked.is_none() {
            let c = self.next_character()?;
            self.place.peeked = match c {
                '\n' if self.place.is_after_return => None,
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
                _ => Some(c),
            };
            self.place.is_after_return = c == '\r';
        }
        self.place.peeked.filter(|_| self.fault.is_none())
    }

    /// Steps past the character that `peek` returned.
    #[inline]
    pub(crate) fn advance(&mut self) {
        let at = &mut self.place.at;
        match self.place.peeked.take() {
            Some('\n') => *at = Position { line: at.line + 1, column: 1 },
            _ => at.column += 1,
        }
    }

    /// The text that has arrived and is neither read nor peeked at.
    pub(crate) fn unread(&self) -> &[u8] {
        &self.utf8[self.place.next..]
    }

    fn next_character(&mut self) -> Option<char> {
        let first = self.ahead(1)?[0];
        if first.is_ascii() {
            self.place.next += 1;
            return Some(first.into());
        }
        // In UTF-8, the leading ones of the first byte count the bytes of the character.
        let length = first.leading_ones().min(4) as usize;
        let bytes = self.ahead(length);
        let c = bytes.and_then(|bytes| str::from_utf8(bytes).ok()?.chars().next());
        self.place.next += c.map_or(1, char::len_utf8);
        // DOS ends a file with the one byte of Ctrl-Z, which in UTF-16 is half a character. The decoder
        // has made that undecodable.
        let is_final_half = c == Some(UNDECODABLE) && self.ahead(1).is_none();
        Some(if is_final_half { CTRL_Z } else { c.unwrap_or(UNDECODABLE) })
    }

    /// The next `count` bytes, unless the input ends before them.
    #[inline]
    fn ahead(&mut self, count: usize) -> Option<&[u8]> {
        while self.place.next + count > self.utf8.len() && !self.has_ended {
            self.read_more();
        }
        self.utf8.get(self.place.next..self.place.next + count)
    }

    #[cold]
    fn read_more(&mut self) {
        self.keeps_all &= self.utf8.len() < MAX_KEPT;
        if !self.keeps_all {
            self.utf8.drain(..self.place.next);
            self.place.next = 0;
        }
        match self.input.read(&mut self.chunk) {
            Ok(0) => self.has_ended = true,
            Ok(count) => self.utf8.extend(&self.chunk[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                self.has_ended = true;
                self.keeps_all = false;
                self.fail(self.place.at.unreadable(error));
            }
        }
    }
}
