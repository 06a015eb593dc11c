//! How the reader refuses an input.

use std::fmt::Display;
use std::io;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

pub(crate) type Result<T, E = ParseError> = std::result::Result<T, E>;

/// Where a character stands. Both count from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Position {
    pub(crate) fn found(self, found: impl Display, expected: impl Display) -> ParseError {
        let message = format!("found {found}, expected {expected}");
        ParseError { at: self, message, cause: Cause::Layout, io: None }
    }

    pub(crate) fn bad_cell(self, found: impl Display, expected: impl Display) -> ParseError {
        self.found(found, expected).because(Cause::Content)
    }

    pub(crate) fn unreadable(self, io: io::Error) -> ParseError {
        let message = format!("cannot read: {io}");
        let io = Some(Arc::new(AssertUnwindSafe(io)));
        ParseError { at: self, message, cause: Cause::Content, io }
    }
}

/// The kind of a fault, which decides what advice fits it.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    /// The cells are too many, too few or out of place.
    Layout,
    /// Anything else, such as a cell that is wrong in itself or a grid that may be meant as another.
    Content,
    MorePuzzles,
}

/// Why a text is not a puzzle: where, what was found, and what was expected. If the input could
/// not be read, its [`source`](std::error::Error::source) is the [`io::Error`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {}, column {}: {message}", at.line, at.column)]
pub struct ParseError {
    at: Position,
    message: String,
    cause: Cause,
    /// It is wrapped so that the error can be cloned, and can pass through `catch_unwind`.
    #[source]
    io: Option<Arc<AssertUnwindSafe<io::Error>>>,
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
        matches!(self.cause, Cause::MorePuzzles)
    }

    pub(crate) fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Display) -> Self {
        Self { message: format!("{}; {hint}", self.message), ..self }
    }

    pub(crate) fn with_any_hint(self, hint: Option<impl Display>) -> Self {
        match hint {
            Some(hint) => self.with_hint(hint),
            None => self,
        }
    }

    pub(crate) fn is_in_layout(&self) -> bool {
        matches!(self.cause, Cause::Layout)
    }

    /// Adds a hint about the layout, unless the fault lies elsewhere.
    pub(crate) fn with_layout_hint(self, hint: impl Display) -> Self {
        if self.is_in_layout() { self.with_hint(hint) } else { self }
    }
}
