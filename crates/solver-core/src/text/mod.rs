//! The text format.
//!
//! | module | job |
//! | --- | --- |
//! | `source`, `lexer`, `number` | bytes to characters, to words, to whole numbers |
//! | `heading` | what stands above the first puzzle |
//! | `parser` | which form a puzzle has |
//! | `sized`, `bare`, `brackets`, `packed` | one form each, with `rows` where no size is given |
//! | `answer`, `print` | armies from text, and everything to text |

mod answer;
mod bare;
mod brackets;
mod error;
mod heading;
mod lexer;
mod number;
mod packed;
mod parser;
mod print;
mod rows;
mod sized;
mod source;

use std::io::Read;
use std::str::FromStr;

use crate::{Armies, Puzzle};
pub use error::ParseError;
pub use parser::Remark;
use parser::{Input, Parser};

impl Puzzle {
    /// Reads an input that holds exactly one puzzle. It buffers, so `input` need not.
    pub fn read(mut input: impl Read) -> Result<Self, ParseError> {
        Self::read_with_remark(&mut input).map(|(puzzle, _)| puzzle)
    }

    /// The same, with anything that its writer should be told.
    #[doc(hidden)]
    pub fn read_with_remark(input: &mut dyn Read) -> Result<(Self, Option<Remark>), ParseError> {
        let mut parser = Parser::new(input, Input::Single);
        Ok((parser.only_puzzle()?, parser.remark))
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
        answer::read(&mut text.as_bytes())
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
    parser: Parser<R>,
    has_ended: bool,
}

impl<R: Read> BatchReader<R> {
    /// Reads from `input`, and waits for no more of it than the next puzzle takes.
    pub fn new(input: R) -> Self {
        Self { parser: Parser::new(input, Input::Batch), has_ended: false }
    }

    /// Anything new that the input's writer should be told. A first line may have been a row only
    /// if no second puzzle follows, so that remark waits for the end.
    #[doc(hidden)]
    pub fn take_remark(&mut self) -> Option<Remark> {
        self.parser
            .remark
            .take_if(|remark| self.has_ended || matches!(remark, Remark::NoSizeLine { .. }))
    }
}

impl<R: Read> Iterator for BatchReader<R> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_ended { None } else { self.parser.next_puzzle().transpose() };
        self.has_ended = !matches!(next, Some(Ok(_)));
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
