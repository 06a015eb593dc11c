//! How the reader refuses an input.

use std::error::Error;
use std::fmt::{self, Display};
use std::io;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// Where a character stands. Both count from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Position {
    pub(super) fn error(self, cause: impl Display) -> ParseError {
        ParseError { at: self, cause: cause.to_string().into(), io: None, may_be_batch: false }
    }

    pub(super) fn unreadable(self, io: io::Error) -> ParseError {
        let error = self.error(format_args!("cannot read: {io}"));
        ParseError { io: Some(Arc::new(AssertUnwindSafe(io))), ..error }
    }

    pub(super) fn found(self, found: impl Display, expected: impl Display) -> ParseError {
        self.error(format_args!("found {found}, expected {expected}"))
    }
}

/// Why a text is not a puzzle: where, what was found, and what was expected. If the input could
/// not be read, its [`source`](Error::source) is the [`io::Error`].
///
/// ```
/// let error = "2\n0 1\n1 7".parse::<solver_core::Puzzle>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (3, 3));
/// assert_eq!(error.to_string(), "line 3, column 3: found 7, expected a clue from 0 to 4");
/// ```
#[derive(Clone, Debug)]
pub struct ParseError {
    at: Position,
    cause: Box<str>,
    /// Wrapped so that the error can be cloned, and can pass through `catch_unwind`.
    io: Option<Arc<AssertUnwindSafe<io::Error>>>,
    may_be_batch: bool,
}

impl ParseError {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.at.line
    }

    /// The column, in characters, from 1.
    pub fn column(&self) -> u64 {
        self.at.column
    }

    /// Whether more lines of numbers follow a whole puzzle, so that the input may be a batch.
    #[doc(hidden)]
    pub fn may_be_batch(&self) -> bool {
        self.may_be_batch
    }

    pub(super) fn in_possible_batch(self) -> Self {
        Self { may_be_batch: true, ..self }
    }

    pub(super) fn with_hint(self, hint: impl Display) -> Self {
        Self { cause: format!("{}; {hint}", self.cause).into(), ..self }
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.at.line, self.at.column, self.cause)
    }
}

impl Error for ParseError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&self.io.as_ref()?.0)
    }
}
