//! Tells from the start of a puzzle which form it has.

use std::fmt;
use std::io::Read;

use super::bare::{FirstRow, MAX_FIRST_CLUE};
use super::error::{ParseError, Position};
use super::heading::{self, Heading, Title, counts_up};
use super::lexer::{Lexer, closing};
use super::number::{CLUE, Gap, Number};
use super::sized::{self, Layout};
use super::{brackets, packed};
use crate::{MAX_CELLS, Puzzle, Shape};

const SIZE: &str = "a size, N or R C";
const NO_SIZE_LINE: &str = "is the size line (N, or R C) missing?";
const LABELS: &str = "leave out any header and labels of rows";
const TWO_COLUMNS: &str = "a grid of two columns needs a size line";

/// The numbers of a 2×2 puzzle, with its size.
const SMALL_SQUARE: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Input {
    Single,
    Batch,
}

/// What the writer of a text may not expect of its reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It has no size line.
    NoSizeLine {
        /// What its rows make.
        shape: Shape,
        /// Whether the first row counts up.
        may_have_header: bool,
    },
    /// Its first line was taken for this size, but could be a row of two clues.
    SizeOrRow(Shape),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSizeLine { shape, may_have_header } => {
                let header =
                    if *may_have_header { ", with a first row that may be a header" } else { "" };
                write!(f, "no size line, so it is read as a {shape} grid{header}")
            }
            Self::SizeOrRow(shape) => write!(
                f,
                "the first line is read as the size, {shape}; if it is a row, put the line \"{} 2\" above it",
                shape.rows() + 1
            ),
        }
    }
}

pub(super) struct Parser<R> {
    lexer: Lexer<R>,
    input: Input,
    is_first: bool,
    /// About the puzzle just read, if that is the first.
    pub(super) remark: Option<Remark>,
}

impl<R: Read> Parser<R> {
    pub(super) fn new(bytes: R, input: Input) -> Self {
        Self { lexer: Lexer::new(bytes), input, is_first: true, remark: None }
    }

    pub(super) fn only_puzzle(&mut self) -> Result<Puzzle, ParseError> {
        let puzzle = self.first_puzzle()?;
        if self.lexer.item()?.is_none() {
            return Ok(puzzle);
        }
        let end = format!("the end of the input after the {} puzzle", puzzle.shape());
        let at = self.lexer.at();
        if !self.lexer.peek()?.is_some_and(|c| c.is_numeric() || closing(c).is_some()) {
            // Anything else is refused for what it is.
            self.lexer.number(&end)?;
        }
        let error = at.found("more numbers", end).in_possible_batch();
        Err(if self.remark.is_some() { error.with_hint(TWO_COLUMNS) } else { error })
    }

    /// The next puzzle, up to the end of its last line. An input with none at all is refused.
    pub(super) fn next_puzzle(&mut self) -> Result<Option<Puzzle>, ParseError> {
        if self.is_first {
            return self.first_puzzle().map(Some);
        }
        if self.lexer.item()?.is_none() {
            return Ok(None);
        }
        self.remark = None;
        self.puzzle().map(Some)
    }

    fn first_puzzle(&mut self) -> Result<Puzzle, ParseError> {
        let puzzle = match heading::read(&mut self.lexer)? {
            Heading::Puzzle(puzzle) => puzzle,
            Heading::Titles(title) => self.below(title)?,
        };
        self.is_first = false;
        Ok(puzzle)
    }

    fn below(&mut self, title: Option<Title>) -> Result<Puzzle, ParseError> {
        let hint = match (&title, self.lexer.peek()?) {
            (Some(title), None) => {
                Some(format!("line {} starts with a letter, so is a title", title.at.line))
            }
            (_, Some(_)) if !self.lexer.is_in_first_cell() => Some(LABELS.into()),
            _ => None,
        };
        let puzzle =
            self.puzzle().map_err(|error| hint.into_iter().fold(error, ParseError::with_hint))?;
        if let (Some(title), Some(Remark::NoSizeLine { .. })) = (title, self.remark) {
            title.stands_apart_from(&puzzle)?;
        }
        Ok(puzzle)
    }

    /// The cursor is on its first character.
    fn puzzle(&mut self) -> Result<Puzzle, ParseError> {
        let lexer = &mut self.lexer;
        let at = lexer.start_word(MAX_CELLS)?;
        let has_digits = !lexer.digits().is_empty();
        let puzzle = match lexer.peek()? {
            Some(c) if !has_digits && closing(c).is_some() => brackets::read(lexer)?,
            Some('/') if has_digits => packed::joined_by_slashes(lexer, at)?,
            Some(c) if has_digits && is_times(c) => {
                let rows = lexer.word_as_number(at, SIZE)?;
                return self.after_first_number(rows);
            }
            _ => {
                let first = lexer.finish_number(at, SIZE)?;
                return self.after_first_number(first);
            }
        };
        lexer.end_line().map(|()| puzzle)
    }

    fn after_first_number(&mut self, first: Number) -> Result<Puzzle, ParseError> {
        if self.lexer.item_on_line()?.is_some_and(is_times) {
            return self.rows_times_columns(first);
        }
        let Some(second) = self.lexer.number_on_line(SIZE)? else {
            return self.below_the_size(first, first, Layout::Free);
        };
        if second.gap == Gap::ZeroWidth {
            return Err(second.at.found("a zero-width space between digits", SIZE));
        }
        match self.lexer.number_on_line(CLUE)? {
            None => self.rows_and_columns(first, second),
            Some(third) if self.is_first && first.value <= MAX_FIRST_CLUE => {
                self.row_or_small_square([first, second, third])
            }
            Some(third) => {
                let puzzle = self.square_from_its_first_line(first, [second, third]);
                puzzle.map_err(|error| error.with_hint(NO_SIZE_LINE))
            }
        }
    }

    /// `3x4`, with the cursor on the `x`. The clues may start on the same line.
    fn rows_times_columns(&mut self, rows: Number) -> Result<Puzzle, ParseError> {
        self.lexer.skip_joint();
        let columns =
            self.lexer.number_on_line(SIZE)?.ok_or_else(|| self.lexer.unexpected(SIZE))?;
        let is_alone = self.lexer.item_on_line()?.is_none();
        self.below_the_size(rows, columns, if is_alone { Layout::RowByRow } else { Layout::Free })
    }

    /// `R C`, which could also be a row of two clues, or a whole 1×1 puzzle.
    fn rows_and_columns(&mut self, rows: Number, columns: Number) -> Result<Puzzle, ParseError> {
        if self.input == Input::Single && rows.value == 1 && self.lexer.item()?.is_none() {
            return build(rows.at, shape(rows, rows)?, vec![columns.clue()?]);
        }
        let puzzle = self.below_the_size(rows, columns, Layout::RowByRow);
        if !self.is_first || rows.value.max(columns.value) > MAX_FIRST_CLUE {
            return puzzle;
        }
        let puzzle = puzzle.map_err(|error| error.with_hint(TWO_COLUMNS))?;
        self.remark = (columns.value == 2).then_some(Remark::SizeOrRow(puzzle.shape()));
        Ok(puzzle)
    }

    fn below_the_size(
        &mut self,
        rows: Number,
        columns: Number,
        layout: Layout,
    ) -> Result<Puzzle, ParseError> {
        let shape = shape(rows, columns)?;
        build(rows.at, shape, sized::below_the_size(&mut self.lexer, shape, layout)?)
    }

    /// The first line of a grid with no size line, unless it starts a 2×2 puzzle. That has five
    /// numbers in all, and the smallest such grid has six.
    fn row_or_small_square(&mut self, start: [Number; 3]) -> Result<Puzzle, ParseError> {
        let (lexer, [side, ..]) = (&mut self.lexer, start);
        let (row, mut second_line) = (FirstRow::read(lexer, start)?, Vec::new());
        let (columns, starts_with_2) = (row.clues.len(), side.value == 2);
        if starts_with_2 && columns < SMALL_SQUARE {
            lexer.line_of_clues(&mut second_line, columns + 1)?;
        }
        // A batch must answer a whole puzzle before it waits for more.
        let is_whole_square = starts_with_2 && columns == SMALL_SQUARE;
        let is_square = match is_whole_square {
            true => self.input == Input::Batch || lexer.item()?.is_none(),
            false => starts_with_2 && columns + second_line.len() <= SMALL_SQUARE,
        };
        if is_square {
            let (shape, clues) = (shape(side, side)?, [&row.clues[1..], &second_line].concat());
            return build(side.at, shape, sized::remaining(lexer, shape, Layout::Free, clues)?);
        }

        let puzzle = match is_whole_square {
            true => grid_or_stray_batch(row, lexer).map_err(ParseError::in_possible_batch)?,
            false => row.into_grid(lexer, &second_line)?,
        };
        let may_have_header = counts_up(puzzle.clues()[..columns].iter().copied());
        self.remark = Some(Remark::NoSizeLine { shape: puzzle.shape(), may_have_header });
        Ok(puzzle)
    }

    /// A square whose clues start on the line of its size.
    fn square_from_its_first_line(
        &mut self,
        side: Number,
        start: [Number; 2],
    ) -> Result<Puzzle, ParseError> {
        let shape = shape(side, side)?;
        if shape.cells() == 1 {
            return Err(start[1].at.found("too many clues", "1 for a 1x1 puzzle"));
        }
        let mut clues = vec![start[0].clue()?, start[1].clue()?];
        self.lexer.rest_of_line(&mut clues, shape.cells())?;
        let on_first_line = clues.len() + 1;
        let clues = sized::remaining(&mut self.lexer, shape, Layout::Free, clues)?;
        let lines = self.lexer.at().line - side.at.line + 1;
        let is_a_grid = lines * on_first_line as u64 == shape.cells() as u64 + 1;
        if lines > 1 && is_a_grid && side.clue().is_ok() {
            return Err(side.at.found(format_args!("{lines} rows of {on_first_line} clues"), SIZE));
        }
        build(side.at, shape, clues)
    }
}

fn is_times(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}

/// A grid whose first row is also a whole 2×2 puzzle. If every row is one, it is a batch instead.
fn grid_or_stray_batch(row: FirstRow, lexer: &mut Lexer<impl Read>) -> Result<Puzzle, ParseError> {
    let second_at = lexer.at();
    let grid = row.into_grid(lexer, &[])?;
    let mut first_column = grid.clues().iter().step_by(SMALL_SQUARE);
    if first_column.all(|&clue| clue == 2) {
        let end = "the end of the input after the 2x2 puzzle";
        return Err(second_at.found("more numbers", end).with_hint(NO_SIZE_LINE));
    }
    Ok(grid)
}

fn shape(rows: Number, columns: Number) -> Result<Shape, ParseError> {
    let side = |number: Number| usize::try_from(number.value).unwrap_or(usize::MAX);
    Shape::new(side(rows), side(columns)).map_err(|error| rows.at.error(error))
}

fn build(at: Position, shape: Shape, clues: Vec<u8>) -> Result<Puzzle, ParseError> {
    Puzzle::new(shape.rows(), shape.columns(), clues).map_err(|error| at.error(error))
}
