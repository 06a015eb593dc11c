//! Makes puzzles and armies of the grids that `shtirlits-text` reads.

use std::io::Read;
use std::str::FromStr;

use shtirlits_text::{Grid, ParseError, Reader, read_armies};

use crate::limits::MAX_CLUE;
use crate::{Armies, MAX_ARMY, MAX_CELLS, Puzzle};

const IS_VALID: &str = "the reader has checked the size and each number";
// The reader has to keep to the limits of the grids.
const _: () = assert!(shtirlits_text::MAX_CELLS == MAX_CELLS);
const _: () = assert!(shtirlits_text::MAX_CLUE == MAX_CLUE);
const _: () = assert!(shtirlits_text::MAX_ARMY == MAX_ARMY);

fn puzzle(Grid { size, values, max_army }: Grid) -> Puzzle {
    let puzzle = Puzzle::new(size.rows, size.columns, values);
    puzzle.and_then(|puzzle| puzzle.with_max_army(max_army)).expect(IS_VALID)
}

impl Puzzle {
    /// Reads an input that holds exactly one puzzle. It buffers, so `input` need not.
    pub fn read(mut input: impl Read) -> Result<Self, ParseError> {
        Self::read_with_remark(&mut input).map(|(puzzle, _)| puzzle)
    }

    /// The same, with anything that its writer should be told.
    #[doc(hidden)]
    pub fn read_with_remark(input: &mut dyn Read) -> Result<(Self, Option<String>), ParseError> {
        let mut reader = Reader::new(input);
        let grid = reader.only_puzzle()?;
        Ok((puzzle(grid), reader.remark))
    }
}

/// ```
/// let error = "2\n0 1\n1 7".parse::<solver_core::Puzzle>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (3, 3));
/// assert_eq!(error.to_string(), "line 3, column 3: found 7, expected a clue from 0 to 4");
/// ```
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
        let Grid { size, values, .. } = read_armies(text)?;
        Ok(Self::new(size.rows, size.columns, values).expect(IS_VALID))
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
    reader: Reader<R>,
    has_ended: bool,
}

impl<R: Read> BatchReader<R> {
    /// Reads from `input`, and waits for no more of it than the next puzzle takes.
    pub fn new(input: R) -> Self {
        Self { reader: Reader::new(input), has_ended: false }
    }

    /// Anything new that the input's writer should be told.
    #[doc(hidden)]
    pub fn take_remark(&mut self) -> Option<String> {
        self.reader.remark.take()
    }
}

impl<R: Read> Iterator for BatchReader<R> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.reader.next_puzzle().transpose();
        self.has_ended = !matches!(next, Some(Ok(_)));
        Some(next?.map(puzzle))
    }
}
