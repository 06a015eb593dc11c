//! The two grids: a puzzle's clues and an answer's armies. Both are valid by construction.

use crate::{MAX_CELLS, Shape, check::larger_neighbours};

/// The largest army there is, and a puzzle's cap unless it sets a lower one.
pub const MAX_ARMY: u8 = 9;

pub(crate) const MAX_CLUE: u8 = 4;

/// Why some numbers do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum GridError {
    #[error("found a size of {rows}x{columns}, expected 1 to {MAX_CELLS} cells")]
    #[non_exhaustive]
    Size { rows: usize, columns: usize },
    #[error("found {found} numbers, expected {expected}, one for each cell")]
    #[non_exhaustive]
    Length { found: usize, expected: usize },
    #[error("found {found} in row {}, column {}, expected 0 to {max}", row + 1, column + 1)]
    #[non_exhaustive]
    Value { row: usize, column: usize, found: u8, max: u8 },
    #[error("found a largest army of {found}, expected 0 to {MAX_ARMY}")]
    #[non_exhaustive]
    MaxArmy { found: u8 },
}

/// A grid of clues, and the largest army that an answer may use.
///
/// It parses from, and displays as, the text format. The text does not hold the cap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    clues: Vec<u8>,
    max_army: u8,
}

impl Puzzle {
    /// A puzzle from its clues, row by row, each from 0 to 4.
    ///
    /// A clue above its cell's number of neighbours is valid; the puzzle then has no solution.
    pub fn new(rows: usize, columns: usize, clues: impl Into<Vec<u8>>) -> Result<Self, GridError> {
        let (shape, clues) = (Shape::new(rows, columns)?, clues.into());
        validate(shape, &clues, MAX_CLUE)?;
        Ok(Self { shape, clues, max_army: MAX_ARMY })
    }

    /// The same clues with armies capped at `max_army`, from 0 to 9.
    ///
    /// ```
    /// let puzzle = solver_core::Puzzle::new(1, 3, [0, 2, 0])?.with_max_army(1)?;
    /// assert_eq!(puzzle.max_army(), 1);
    /// # Ok::<(), solver_core::GridError>(())
    /// ```
    pub fn with_max_army(self, max_army: u8) -> Result<Self, GridError> {
        if max_army > MAX_ARMY {
            return Err(GridError::MaxArmy { found: max_army });
        }
        Ok(Self { max_army, ..self })
    }

    /// The rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The clues, row by row.
    pub fn clues(&self) -> &[u8] {
        &self.clues
    }

    /// The largest army that an answer may use.
    pub fn max_army(&self) -> u8 {
        self.max_army
    }

    /// Whether some clue is above its cell's number of neighbours, which rules out any solution.
    pub fn has_oversized_clue(&self) -> bool {
        self.clues.chunks(self.shape.columns()).enumerate().any(|(row, clues)| {
            let vertical = u8::from(row > 0) + u8::from(row + 1 < self.shape.rows());
            match clues {
                [first, middle @ .., last] => {
                    *first.max(last) > vertical + 1
                        || (vertical < 2 && middle.iter().any(|&clue| clue > vertical + 2))
                }
                _ => clues[0] > vertical,
            }
        })
    }

    /// A strategy's armies, row by row, as an answer of this puzzle's shape. It does not hold them
    /// against the clues; [`check`](crate::check) does.
    ///
    /// # Panics
    ///
    /// Unless there is one army from 0 to 9 for each cell. For numbers that may be anything, use
    /// [`Armies::new`].
    #[inline]
    #[track_caller]
    pub fn answer(&self, values: Vec<u8>) -> Armies {
        let largest = values.iter().fold(0, |largest, &army| army.max(largest));
        assert!(values.len() == self.clues.len(), "an answer needs one army for each cell");
        assert!(largest <= MAX_ARMY, "no army is above 9");
        Armies { shape: self.shape, values }
    }
}

/// The puzzle that these armies solve.
impl From<&Armies> for Puzzle {
    fn from(armies: &Armies) -> Self {
        let clues = (0..armies.shape.cells()).map(|cell| larger_neighbours(armies, cell)).collect();
        Self { shape: armies.shape, clues, max_army: MAX_ARMY }
    }
}

/// A grid of armies. It displays as one line of digits for each row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Armies {
    shape: Shape,
    values: Vec<u8>,
}

impl Armies {
    /// Armies from their sizes, row by row, each from 0 to 9.
    pub fn new(rows: usize, columns: usize, values: impl Into<Vec<u8>>) -> Result<Self, GridError> {
        let (shape, values) = (Shape::new(rows, columns)?, values.into());
        validate(shape, &values, MAX_ARMY)?;
        Ok(Self { shape, values })
    }

    /// The rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The sizes of the armies, row by row.
    pub fn values(&self) -> &[u8] {
        &self.values
    }
}

fn validate(shape: Shape, values: &[u8], max: u8) -> Result<(), GridError> {
    if values.len() != shape.cells() {
        return Err(GridError::Length { found: values.len(), expected: shape.cells() });
    }
    match values.iter().position(|&value| value > max) {
        None => Ok(()),
        Some(cell) => {
            let (row, column) = (cell / shape.columns(), cell % shape.columns());
            Err(GridError::Value { row, column, found: values[cell], max })
        }
    }
}
