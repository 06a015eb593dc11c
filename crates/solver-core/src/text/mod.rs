//! The text format. Bytes become characters in `source`, numbers in `lexer`, puzzles in `parser`.

mod error;
mod lexer;
mod parser;
mod print;
mod source;

use std::io::Read;
use std::str::FromStr;

use crate::Puzzle;
pub use error::ParseError;
use parser::{Input, Parser};

impl Puzzle {
    /// Reads an input that holds exactly one puzzle. It buffers, so `input` need not.
    pub fn read(mut input: impl Read) -> Result<Self, ParseError> {
        Parser::new(Box::new(&mut input), Input::Single).only_puzzle()
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

/// Streams one or more puzzles, each starting on its own line. It ends after an error.
///
/// ```
/// let batch = solver_core::Batch::new("1\n0\n\n1 2\n0 1\n".as_bytes());
/// let puzzles = batch.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(puzzles[1].clues(), [0, 1]);
/// # Ok::<(), solver_core::ParseError>(())
/// ```
pub struct Batch<'a> {
    parser: Option<Parser<'a>>,
}

impl<'a> Batch<'a> {
    /// Reads from `input`, and waits for no more of it than the next puzzle takes.
    pub fn new(input: impl Read + 'a) -> Self {
        Self { parser: Some(Parser::new(Box::new(input), Input::Batch)) }
    }
}

impl Iterator for Batch<'_> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.parser.as_mut()?.next_puzzle().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.parser = None;
        }
        next
    }
}
