//! A partly filled grid.

use solver_core::Puzzle;

pub(crate) type Army = i8;

/// An empty or missing neighbour is never larger than an army, equal to it, or just below it.
pub(crate) const EMPTY: Army = -2;

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

/// The cells lie inside a frame of empty ones, so each has four neighbours to look at.
pub(crate) struct Board<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) max_army: Army,
    clues: &'a [u8],
    armies: Vec<Army>,
}

impl<'a> Board<'a> {
    /// The first cells hold `armies`, and the others are empty.
    #[inline]
    pub(crate) fn new(puzzle: &'a Puzzle, armies: &[u8]) -> Self {
        let rows = puzzle.shape().rows();
        let columns = puzzle.shape().columns();
        let mut board = Self {
            rows,
            columns,
            max_army: puzzle.max_army() as Army,
            clues: puzzle.clues(),
            armies: vec![EMPTY; (rows + 2) * (columns + 1)],
        };
        for (number, &army) in armies.iter().enumerate() {
            board.place(board.cell(number), army as Army);
        }
        board
    }

    /// The cell that has this number in reading order.
    #[inline]
    pub(crate) fn cell(&self, number: usize) -> Cell {
        Cell { row: number / self.columns, column: number % self.columns }
    }

    #[inline]
    pub(crate) fn number(&self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The next cell in reading order.
    #[inline]
    pub(crate) fn after(&self, Cell { row, column }: Cell) -> Cell {
        if column + 1 < self.columns {
            Cell { row, column: column + 1 }
        } else {
            Cell { row: row + 1, column: 0 }
        }
    }

    #[inline]
    pub(crate) fn before(&self, Cell { row, column }: Cell) -> Cell {
        if column > 0 {
            Cell { row, column: column - 1 }
        } else {
            Cell { row: row - 1, column: self.columns - 1 }
        }
    }

    #[inline]
    pub(crate) fn place(&mut self, cell: Cell, army: Army) {
        let at = self.index(cell);
        self.armies[at] = army;
    }

    #[inline]
    pub(crate) fn clue(&self, cell: Cell) -> u8 {
        self.clues[self.number(cell)]
    }

    #[inline]
    pub(crate) fn army(&self, cell: Cell) -> Army {
        self.armies[self.index(cell)]
    }

    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> [Army; 4] {
        let at = self.index(cell);
        let stride = self.columns + 1;
        [at - stride, at - 1, at + 1, at + stride].map(|other| self.armies[other])
    }

    /// How many of the neighbours filled so far are larger.
    #[inline]
    pub(crate) fn larger(&self, cell: Cell) -> u8 {
        self.neighbours(cell).iter().map(|&other| u8::from(other > self.army(cell))).sum()
    }

    /// The armies of the filled cells, in reading order.
    pub(crate) fn filled(&self) -> Vec<u8> {
        self.armies.iter().filter_map(|&army| army.try_into().ok()).collect()
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * (self.columns + 1) + cell.column
    }
}
