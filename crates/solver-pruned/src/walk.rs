//! The walk that both searches share. It is a loop, so no grid can overflow the stack.

use solver_core::{Armies, GiveUp, Puzzle};

/// Armies are stored raised by this much, so that an empty or missing neighbour, stored as 0, is
/// never larger than an army, equal to it, or just below it.
pub(crate) const FLOOR: u8 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

/// A partly filled grid, inside a frame of empty cells.
pub(crate) struct Board<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The largest army, as stored.
    pub(crate) ceiling: u8,
    clues: &'a [u8],
    armies: Vec<u8>,
}

impl<'a> Board<'a> {
    /// All cells are empty.
    #[inline]
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let (rows, columns) = (puzzle.shape().rows(), puzzle.shape().columns());
        let (ceiling, armies) = (FLOOR + puzzle.max_army(), vec![0; (rows + 2) * (columns + 1)]);
        Self { rows, columns, ceiling, clues: puzzle.clues(), armies }
    }

    pub(crate) fn place(&mut self, cell: Cell, army: u8) {
        let at = self.index(cell);
        self.armies[at] = army;
    }

    pub(crate) fn clue(&self, cell: Cell) -> u8 {
        self.clues[cell.row * self.columns + cell.column]
    }

    pub(crate) fn army(&self, cell: Cell) -> u8 {
        self.armies[self.index(cell)]
    }

    pub(crate) fn neighbours(&self, cell: Cell) -> [u8; 4] {
        let (at, stride) = (self.index(cell), self.columns + 1);
        [at - stride, at - 1, at + 1, at + stride].map(|other| self.armies[other])
    }

    /// How many of the neighbours filled so far are larger.
    pub(crate) fn larger(&self, cell: Cell) -> u8 {
        self.neighbours(cell).iter().map(|&other| u8::from(other > self.army(cell))).sum()
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * (self.columns + 1) + cell.column
    }
}

/// The first full grid, in dictionary order, that starts with the armies `prefix` and in which
/// `accepts` passed every cell as it was placed. `tick` is called for each army placed.
pub(crate) fn walk(
    puzzle: &Puzzle,
    prefix: &[u8],
    accepts: impl Fn(&Board, Cell) -> bool,
    mut tick: impl FnMut() -> Result<(), GiveUp>,
) -> Result<Option<Armies>, GiveUp> {
    let mut board = Board::new(puzzle);
    let Board { rows, columns, ceiling, .. } = board;
    let mut cell = Cell { row: 0, column: 0 };
    'cells: while cell.row < rows {
        let Cell { row, column } = cell;
        let (first, last) = match prefix.get(row * columns + column) {
            Some(army) => (FLOOR + army, FLOOR + army),
            None => (FLOOR, ceiling),
        };
        let at = board.index(cell);
        for army in first.max(board.armies[at] + 1)..last + 1 {
            tick()?;
            board.armies[at] = army;
            if accepts(&board, cell) {
                cell.column += 1;
                if cell.column == columns {
                    cell = Cell { row: row + 1, column: 0 };
                }
                continue 'cells;
            }
        }
        board.armies[at] = 0;
        cell = match (row, column) {
            (0, 0) => return Ok(None),
            (_, 0) => Cell { row: row - 1, column: columns - 1 },
            _ => Cell { row, column: column - 1 },
        };
    }
    let armies = board.armies.iter().filter_map(|army| army.checked_sub(FLOOR));
    Ok(Some(puzzle.answer(armies.collect())))
}
