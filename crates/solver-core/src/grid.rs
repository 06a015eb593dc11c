//! The two grids: a puzzle's clues and an answer's armies. Both are valid by construction.

use std::ops::Index;

use crate::Shape;
use crate::limits::{GridError, MAX_ARMY, MAX_CLUE};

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
        let shape = Shape::new(rows, columns)?;
        let clues = clues.into();
        validate(shape, &clues, MAX_CLUE)?;
        Ok(Self { shape, clues, max_army: MAX_ARMY })
    }

    /// A puzzle from rows of clues, all of one length.
    ///
    /// ```
    /// use solver_core::Puzzle;
    ///
    /// let puzzle = Puzzle::from_rows([[0, 1], [1, 0]])?;
    /// assert_eq!(puzzle, Puzzle::try_from(vec![vec![0, 1], vec![1, 0]])?);
    /// assert_eq!(puzzle[(0, 1)], 1);
    /// # Ok::<(), solver_core::GridError>(())
    /// ```
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self, GridError> {
        let (shape, clues) = join(rows)?;
        Self::new(shape.rows(), shape.columns(), clues)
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

    /// The rows of clues, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator + Clone {
        self.clues.chunks(self.shape.columns())
    }

    /// The clue in this row and column, both from 0. `None` outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        self.rows().nth(row)?.get(column).copied()
    }

    /// The largest army that an answer may use.
    pub fn max_army(&self) -> u8 {
        self.max_army
    }

    /// Whether some clue is above its cell's number of neighbours, which rules out any solution.
    pub fn has_oversized_clue(&self) -> bool {
        self.rows().enumerate().any(|(row, clues)| {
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
    /// against the clues; [`check`](crate::check()) does.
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
        let clues = (0..armies.shape.cells()).map(|cell| armies.larger_neighbours(cell)).collect();
        Self { shape: armies.shape, clues, max_army: MAX_ARMY }
    }
}

/// A grid of armies. It parses from, and displays as, one line of digits for each row.
///
/// ```
/// let armies: solver_core::Armies = "1 2 3\n4 5 6".parse()?;
/// assert_eq!((armies[(0, 2)], armies.get(2, 0)), (3, None));
/// assert!(armies.rows().eq([[1, 2, 3], [4, 5, 6]]));
/// # Ok::<(), solver_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(try_from = "Vec<Vec<u8>>"))]
pub struct Armies {
    shape: Shape,
    values: Vec<u8>,
}

impl Armies {
    /// Armies from their sizes, row by row, each from 0 to 9.
    pub fn new(rows: usize, columns: usize, values: impl Into<Vec<u8>>) -> Result<Self, GridError> {
        let shape = Shape::new(rows, columns)?;
        let values = values.into();
        validate(shape, &values, MAX_ARMY)?;
        Ok(Self { shape, values })
    }

    /// Armies from rows of sizes, all of one length.
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self, GridError> {
        let (shape, values) = join(rows)?;
        Self::new(shape.rows(), shape.columns(), values)
    }

    /// The rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The sizes of the armies, row by row.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator + Clone {
        self.values.chunks(self.shape.columns())
    }

    /// The army in this row and column, both from 0. `None` outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        self.rows().nth(row)?.get(column).copied()
    }

    pub(crate) fn larger_neighbours(&self, cell: usize) -> u8 {
        let is_larger = |&other: &usize| self.values[other] > self.values[cell];
        self.shape.neighbours(cell).filter(is_larger).count() as u8
    }
}

/// By row and column, both from 0. It panics outside the grid, as a slice does.
impl Index<(usize, usize)> for Puzzle {
    type Output = u8;

    #[track_caller]
    fn index(&self, (row, column): (usize, usize)) -> &u8 {
        &self.clues[cell_at(self.shape, row, column)]
    }
}

/// By row and column, both from 0. It panics outside the grid, as a slice does.
impl Index<(usize, usize)> for Armies {
    type Output = u8;

    #[track_caller]
    fn index(&self, (row, column): (usize, usize)) -> &u8 {
        &self.values[cell_at(self.shape, row, column)]
    }
}

#[track_caller]
fn cell_at(shape: Shape, row: usize, column: usize) -> usize {
    let is_inside = row < shape.rows() && column < shape.columns();
    assert!(is_inside, "({row}, {column}) is outside the {shape} grid");
    row * shape.columns() + column
}

/// As [`Puzzle::from_rows`].
impl TryFrom<Vec<Vec<u8>>> for Puzzle {
    type Error = GridError;

    fn try_from(rows: Vec<Vec<u8>>) -> Result<Self, GridError> {
        Self::from_rows(rows)
    }
}

/// As [`Armies::from_rows`].
impl TryFrom<Vec<Vec<u8>>> for Armies {
    type Error = GridError;

    fn try_from(rows: Vec<Vec<u8>>) -> Result<Self, GridError> {
        Self::from_rows(rows)
    }
}

/// The rows of clues, without the cap.
impl From<Puzzle> for Vec<Vec<u8>> {
    fn from(puzzle: Puzzle) -> Self {
        puzzle.rows().map(Vec::from).collect()
    }
}

/// The rows of armies.
impl From<Armies> for Vec<Vec<u8>> {
    fn from(armies: Armies) -> Self {
        armies.rows().map(Vec::from).collect()
    }
}

/// Lays rows end to end. It stops at the limit on cells, so endless rows are refused too.
fn join(rows: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(Shape, Vec<u8>), GridError> {
    let mut shape = None;
    let mut values = Vec::new();
    for (row, numbers) in rows.into_iter().enumerate() {
        let found = numbers.as_ref().len();
        let expected = shape.map_or(found, Shape::columns);
        if found != expected {
            return Err(GridError::Ragged { row, found, expected });
        }
        shape = Some(Shape::new(row + 1, found)?);
        values.extend_from_slice(numbers.as_ref());
    }
    Ok((shape.ok_or(GridError::Size { rows: 0, columns: 0 })?, values))
}

fn validate(shape: Shape, values: &[u8], max: u8) -> Result<(), GridError> {
    if values.len() != shape.cells() {
        return Err(GridError::Length { found: values.len(), expected: shape.cells() });
    }
    // The maximum is found many cells at a time, which a search is not.
    let largest = values.iter().copied().fold(0, u8::max);
    if largest <= max {
        return Ok(());
    }
    let cell = values.iter().take_while(|&&value| value <= max).count();
    let (row, column) = shape.place(cell);
    Err(GridError::Value { row, column, found: values[cell], max })
}
