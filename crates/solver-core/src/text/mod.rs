//! The text format. Bytes become characters in `source`, numbers in `lexer`, puzzles in `parser`.

mod answer;
mod error;
mod lexer;
mod parser;
mod print;
mod source;

use std::io::Read;
use std::str::FromStr;

use crate::{Armies, Puzzle};
pub use error::ParseError;
use parser::{Input, Parser};

impl Puzzle {
    /// Reads an input that holds exactly one puzzle. It buffers, so `input` need not.
    pub fn read(mut input: impl Read) -> Result<Self, ParseError> {
        Parser::new(&mut input as &mut dyn Read, Input::Single).only_puzzle()
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

/// One line for each row, with no size line. `NO SOLUTION` is an error.
impl FromStr for Armies {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        answer::armies(&mut text.as_bytes())
    }
}

/// Streams one or more puzzles, each starting on its own line. It ends after an error.
///
/// It can go to another thread if its input can.
///
/// ```
/// let batch = solver_core::BatchReader::new("1\n0\n\n1 2\n0 1\n".as_bytes());
/// let reader = std::thread::spawn(|| batch.collect::<Result<Vec<_>, _>>());
/// assert_eq!(reader.join().unwrap()?[1].clues(), [0, 1]);
/// # Ok::<(), solver_core::ParseError>(())
/// ```
pub struct BatchReader<R> {
    parser: Option<Parser<R>>,
}

impl<R: Read> BatchReader<R> {
    /// Reads from `input`, and waits for no more of it than the next puzzle takes.
    pub fn new(input: R) -> Self {
        Self { parser: Some(Parser::new(input, Input::Batch)) }
    }
}

impl<R: Read> Iterator for BatchReader<R> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.parser.as_mut()?.next_puzzle().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.parser = None;
        }
        next
    }
}

/// A [`BatchReader`] whose type does not name its input, and which so stays on its thread.
pub struct Batch<'a>(BatchReader<Box<dyn Read + 'a>>);

impl<'a> Batch<'a> {
    /// As [`BatchReader::new`].
    pub fn new(input: impl Read + 'a) -> Self {
        Self(BatchReader::new(Box::new(input)))
    }
}

impl Iterator for Batch<'_> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}
