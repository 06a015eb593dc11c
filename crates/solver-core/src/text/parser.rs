//! Lines of numbers to puzzles: the size line, and how the clues may be laid out under it.

use std::io::Read;

use super::error::{ParseError, Position};
use super::lexer::{Lexer, Number};
use crate::grid::MAX_CLUE;
use crate::{Puzzle, Shape};

const SIZE: &str = "a size, N or R C";
const CLUE: &str = "a clue from 0 to 4";
const NO_SIZE_LINE: &str = "is the size line (N, or R C) missing?";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Input {
    Single,
    Batch,
}

pub(super) struct Parser<R> {
    lexer: Lexer<R>,
    input: Input,
}

impl<R: Read> Parser<R> {
    pub(super) fn new(bytes: R, input: Input) -> Self {
        Self { lexer: Lexer::new(bytes), input }
    }

    pub(super) fn only_puzzle(mut self) -> Result<Puzzle, ParseError> {
        let puzzle = self.next_puzzle()?.ok_or_else(|| self.ended(SIZE))?;
        let end = format!("the end of the input after the {} puzzle", puzzle.shape());
        let Some(extra) = self.lexer.number(&end)? else { return Ok(puzzle) };
        let mut error = extra.at.found("more numbers", end);
        error.may_be_batch = true;
        Err(error)
    }

    /// The next puzzle, up to the end of its last line. An input with none at all is refused.
    pub(super) fn next_puzzle(&mut self) -> Result<Option<Puzzle>, ParseError> {
        let Some(first) = self.lexer.number(SIZE)? else {
            return if self.lexer.seen_number { Ok(None) } else { Err(self.ended(SIZE)) };
        };
        let Some(second) = self.lexer.number_on_line(SIZE)? else {
            return self.square(first, Vec::new()).map(Some);
        };
        if second.glued {
            return Err(second.at.found("a zero-width space between digits", SIZE));
        }
        match self.lexer.number_on_line(CLUE)? {
            None => self.rectangle(first, second).map(Some),
            Some(third) => {
                let puzzle = self.square_from_its_first_line(first, [second, third]);
                puzzle.map(Some).map_err(|error| error.with_hint(NO_SIZE_LINE))
            }
        }
    }

    /// A square whose clues start on the line of its size.
    fn square_from_its_first_line(
        &mut self,
        side: Number,
        start: [Number; 2],
    ) -> Result<Puzzle, ParseError> {
        let shape = shape(side, side)?;
        if shape.cells() == 1 {
            return Err(too_many(start[1], shape));
        }
        let mut clues = vec![clue(start[0])?, clue(start[1])?];
        self.rest_of_line(&mut clues, shape.cells())?;
        let (on_first_line, at) = (clues.len() + 1, side.at);
        let puzzle = self.square(side, clues)?;
        let lines = self.lexer.at().line - at.line + 1;
        let is_a_grid = lines * on_first_line as u64 == shape.cells() as u64 + 1;
        if lines > 1 && is_a_grid && clue(side).is_ok() {
            return Err(at.found(format_args!("{lines} rows of {on_first_line} clues"), SIZE));
        }
        Ok(puzzle)
    }

    /// The remaining clues of a square, broken into lines in any way.
    fn square(&mut self, side: Number, mut clues: Vec<u8>) -> Result<Puzzle, ParseError> {
        let shape = shape(side, side)?;
        let cells = shape.cells();
        let mut short_line = None;
        while clues.len() < cells {
            let before = clues.len();
            if !self.line(&mut clues, cells)? {
                let error = self.ended(format_args!("{cells} clues, not {before}"));
                return Err(match short_line {
                    Some(line) => {
                        error.with_hint(format_args!("line {line} is shorter than a row"))
                    }
                    None => error,
                });
            }
            if clues.len() - before < shape.columns() {
                short_line.get_or_insert(self.lexer.at().line);
            }
        }
        match self.lexer.number_on_line("the end of the line")? {
            Some(extra) => Err(too_many(extra, shape)),
            None => puzzle(side.at, shape, clues),
        }
    }

    /// The clues under `R C`, each row on its own line.
    fn rectangle(&mut self, rows: Number, columns: Number) -> Result<Puzzle, ParseError> {
        // A whole input of `1 c` is the 1x1 puzzle, so its size is judged only if more follows.
        let mut clues = Vec::new();
        let shape = shape(rows, columns);
        let mut next = match (self.input, rows.value) {
            (Input::Single, 1) => match self.lexer.number(CLUE)? {
                None => return puzzle(rows.at, self::shape(rows, rows)?, vec![clue(columns)?]),
                first => first,
            },
            _ => None,
        };
        let shape = shape?;
        let width = shape.columns();
        for row in 1..=shape.rows() {
            if next.is_none() {
                next = self.lexer.number(CLUE)?;
            }
            let Some(first) = next.take() else {
                return Err(self.ended(format_args!("row {row} of the {shape} puzzle")));
            };
            clues.push(clue(first)?);
            self.rest_of_line(&mut clues, row * width)?;
            let count = clues.len() - (row - 1) * width;
            let expected = || format!("{width} in each row of the {shape} puzzle");
            if count < width {
                return Err(self
                    .lexer
                    .at()
                    .found(format_args!("too few clues ({count})"), expected()));
            }
            if let Some(extra) = self.lexer.number_on_line("the end of the line")? {
                return Err(extra.at.found("too many clues", expected()));
            }
        }
        puzzle(rows.at, shape, clues)
    }

    /// Reads clues from the next line that has any, until there are `most`. False if none has.
    fn line(&mut self, clues: &mut Vec<u8>, most: usize) -> Result<bool, ParseError> {
        let Some(first) = self.lexer.number(CLUE)? else { return Ok(false) };
        clues.push(clue(first)?);
        self.rest_of_line(clues, most).map(|()| true)
    }

    fn rest_of_line(&mut self, clues: &mut Vec<u8>, most: usize) -> Result<(), ParseError> {
        loop {
            self.lexer.take_plain_clues(clues, most - clues.len())?;
            if clues.len() == most {
                return Ok(());
            }
            match self.lexer.number_on_line(CLUE)? {
                Some(number) => clues.push(clue(number)?),
                None => return Ok(()),
            }
        }
    }

    fn ended(&self, expected: impl std::fmt::Display) -> ParseError {
        self.lexer.at().found("the end of the input", expected)
    }
}

fn shape(rows: Number, columns: Number) -> Result<Shape, ParseError> {
    let side = |number: Number| usize::try_from(number.value).unwrap_or(usize::MAX);
    Shape::new(side(rows), side(columns)).map_err(|error| rows.at.error(error))
}

fn clue(number: Number) -> Result<u8, ParseError> {
    match u8::try_from(number.value) {
        Ok(clue @ 0..=MAX_CLUE) => Ok(clue),
        _ => Err(number.at.found(number.value, CLUE)),
    }
}

fn too_many(extra: Number, shape: Shape) -> ParseError {
    extra.at.found("too many clues", format_args!("{} for a {shape} puzzle", shape.cells()))
}

fn puzzle(at: Position, shape: Shape, clues: Vec<u8>) -> Result<Puzzle, ParseError> {
    Puzzle::new(shape.rows(), shape.columns(), clues).map_err(|error| at.error(error))
}
