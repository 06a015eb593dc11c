//! A grid with no size line. Nothing checks its size, so whatever may be misread is refused.

use std::io::Read;

use super::error::{ParseError, Position};
use super::lexer::Lexer;
use super::number::{CLUE, Gap, Number, Spelling};
use super::rows::Rows;
use crate::grid::MAX_CLUE;
use crate::{MAX_CELLS, Puzzle};

/// The largest clue of a corner. A text that starts with more starts with its size.
pub(super) const MAX_FIRST_CLUE: u64 = 2;

const ADD_SIZE: &str = "to read it as clues, put the size, R C, on a line above";

/// A first line of three numbers or more.
pub(super) struct FirstRow {
    at: Position,
    pub(super) clues: Vec<u8>,
    /// Why it cannot be taken for a row, though it may be a size and clues.
    doubt: Option<ParseError>,
}

impl FirstRow {
    pub(super) fn read(
        lexer: &mut Lexer<impl Read>,
        start: [Number; 3],
    ) -> Result<Self, ParseError> {
        let [first, second, _] = start;
        let mut row = Self { at: first.at, clues: Vec::new(), doubt: None };
        if first.spelling == Spelling::Quoted && second.spelling != Spelling::Quoted {
            let found = "a first column in quotes, which may be the names of the rows";
            row.doubt = Some(first.at.found(found, "clues alone"));
        }
        let mut may_be_header = second.gap >= Gap::Comma;
        let mut start = start.into_iter();
        while let Some(number) =
            start.next().map_or_else(|| lexer.number_on_line(CLUE), |number| Ok(Some(number)))?
        {
            may_be_header &=
                number.value == row.clues.len() as u64 && number.spelling != Spelling::Float;
            if (may_be_header && number.value > MAX_CLUE.into()) || row.clues.len() > MAX_CELLS {
                break;
            }
            if row.clues.len() > 1 && number.gap != second.gap && row.doubt.is_none() {
                let found = "two kinds of separator, one of which may be a decimal comma";
                row.doubt = Some(number.at.found(found, "one kind"));
            }
            row.clues.push(number.clue()?);
        }
        if may_be_header {
            let error = first.at.found("0, 1, 2 and so on, which may be a table's header", "clues");
            return Err(error.with_hint(format_args!("remove the line, or {ADD_SIZE}")));
        }
        Ok(row)
    }

    /// Reads the other rows, to the end of the input. `second` holds what was read of the next.
    pub(super) fn into_grid(
        self,
        lexer: &mut Lexer<impl Read>,
        second: &[u8],
    ) -> Result<Puzzle, ParseError> {
        let mut rows = Rows::default();
        rows.values = self.clues;
        let columns = rows.end_row(self.at)?.columns();
        rows.values.extend(second);
        let (mut blocks, mut count) = (Blocks::new(self.at.line), 1);
        loop {
            let too_many = rows.too_many();
            if rows.values.len() == count * columns
                && !lexer.line_of_clues(&mut rows.values, too_many)?
            {
                break;
            }
            let line = lexer.at().line;
            rows.end_row(Position { line, column: 1 })?;
            lexer.take_plain_lines(&mut rows.values, columns, MAX_CELLS)?;
            count = rows.end_rows(columns);
            blocks.add(line, lexer.at().line);
        }
        if count == 1 {
            let error =
                self.at.found(format_args!("one row of {columns} numbers"), "a size or more rows");
            return Err(error.with_hint(ADD_SIZE));
        }
        let lost_row = lexer.failed_formula.map(|at| at.found("a spreadsheet's error", CLUE));
        match self.doubt.or(lost_row).or(blocks.doubt()) {
            Some(error) => Err(error),
            None => rows.finish(self.at, Puzzle::new),
        }
    }
}

/// The runs of rows between empty lines. If each is a grid, they may be several puzzles.
struct Blocks {
    first_line: u64,
    last_line: u64,
    /// Where the second block starts.
    second: Option<Position>,
    has_lone_row: bool,
}

impl Blocks {
    fn new(line: u64) -> Self {
        Self { first_line: line, last_line: line, second: None, has_lone_row: false }
    }

    /// Takes note of rows on all of these lines.
    fn add(&mut self, from: u64, to: u64) {
        if from > self.last_line + 1 {
            self.has_lone_row |= self.first_line == self.last_line;
            self.first_line = from;
            self.second.get_or_insert(Position { line: from, column: 1 });
        }
        self.last_line = to;
    }

    fn doubt(&self) -> Option<ParseError> {
        let at = self.second.filter(|_| !self.has_lone_row && self.first_line < self.last_line)?;
        let error = at.found("rows after a gap, which may be another puzzle", "one grid");
        Some(error.with_hint("give each puzzle a size line"))
    }
}
