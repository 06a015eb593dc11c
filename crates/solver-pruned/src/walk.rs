//! The walk that both searches share. It is a loop, so no grid can overflow the stack.

use solver_core::{Cut, Event, Found, GiveUp, Puzzle};

use crate::board::{Army, Board, Cell, EMPTY};

/// A part of a search, and how far it has come. The default is a whole search at its start.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// The armies of the first cells, all of which have passed.
    pub(crate) path: Vec<u8>,
    /// So many of those never change in this branch.
    pub(crate) fixed: usize,
    /// The next army to try on the cell after them.
    pub(crate) next: Army,
}

impl Branch {
    /// The first full grid, in dictionary order, in which `inspect` passed every cell as it was
    /// placed. `tick` is called for each army placed. If it says to stop, a later walk goes on from
    /// there.
    #[inline]
    pub(crate) fn walk(
        &mut self,
        puzzle: &Puzzle,
        inspect: impl Fn(&Board, Cell) -> Result<(), Cut>,
        mut tick: impl FnMut() -> Result<(), GiveUp>,
        mut watch: impl FnMut(Event),
    ) -> Found {
        let mut board = Board::new(puzzle, &self.path);
        let Board { rows, columns, max_army, .. } = board;
        let (mut cell, mut first) = (board.cell(self.path.len()), self.next);
        'cells: while cell.row < rows {
            let Cell { row, column } = cell;
            for army in std::mem::take(&mut first)..max_army + 1 {
                if let Err(why) = tick() {
                    board.place(cell, EMPTY);
                    (self.path, self.next) = (board.filled(), army);
                    return Err(why);
                }
                board.place(cell, army);
                let verdict = inspect(&board, cell);
                watch(Event::Put { cell: board.number(cell), army: army as u8 });
                watch(Event::Node(verdict));
                if verdict.is_ok() {
                    cell.column += 1;
                    if cell.column == columns {
                        cell = Cell { row: row + 1, column: 0 };
                    }
                    continue 'cells;
                }
            }
            if board.number(cell) == self.fixed {
                return Ok(None);
            }
            board.place(cell, EMPTY);
            watch(Event::Clear(board.number(cell)));
            cell = match column {
                0 => Cell { row: row - 1, column: columns - 1 },
                _ => Cell { row, column: column - 1 },
            };
            first = board.army(cell) + 1;
        }
        Ok(Some(puzzle.answer(board.filled())))
    }
}
