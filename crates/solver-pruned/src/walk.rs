//! The walk that both searches share. It is a loop, so no grid can overflow the stack.

use solver_core::{Armies, Cut, Event, Found, GiveUp, Meter, Puzzle};

use crate::board::{Army, Board, Cell, EMPTY};

/// What one search does differently from another.
pub(crate) trait Rules: Copy {
    /// Whether the walk may go on from the army that it has just placed on this cell.
    fn inspect(self, board: &Board, cell: Cell) -> Result<(), Cut>;

    /// Counts the node for one army.
    #[inline(always)]
    fn tick(self, meter: &mut Meter) -> Result<(), GiveUp> {
        meter.tick()
    }
}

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
    /// What is left of a whole search once it has found these armies.
    pub(crate) fn after(armies: &Armies) -> Self {
        let (&last, path) = armies.values().split_last().expect("a grid has a cell");
        Self { path: path.to_vec(), fixed: 0, next: last as Army + 1 }
    }

    /// The first full grid, in dictionary order, in which the rules passed every cell as it was placed.
    /// If the meter says to stop, a later walk goes on from there.
    #[inline]
    pub(crate) fn walk(&mut self, puzzle: &Puzzle, rules: impl Rules, meter: &mut Meter) -> Found {
        // The loop is compiled twice, so that it pays nothing for a watcher who is not there.
        if meter.is_watched() {
            meter.show(Event::Restart(&self.path));
            self.fill::<true>(puzzle, rules, meter)
        } else {
            self.fill::<false>(puzzle, rules, meter)
        }
    }

    #[inline(never)]
    fn fill<const IS_WATCHED: bool>(
        &mut self,
        puzzle: &Puzzle,
        rules: impl Rules,
        meter: &mut Meter,
    ) -> Found {
        let mut board = Board::new(puzzle, &self.path);
        let mut cell = board.cell(self.path.len());
        let mut first = self.next;
        'cells: while cell.row < board.rows {
            let untried = first..board.max_army + 1;
            for army in untried {
                if let Err(why) = rules.tick(meter) {
                    board.place(cell, EMPTY);
                    self.path = board.filled();
                    self.next = army;
                    return Err(why);
                }
                board.place(cell, army);
                let verdict = rules.inspect(&board, cell);
                if IS_WATCHED {
                    show_move(&board, cell, verdict, meter);
                }
                if verdict.is_ok() {
                    cell = board.after(cell);
                    first = 0;
                    continue 'cells;
                }
            }

            // No army fits here, so the cell before gets its next one.
            if board.number(cell) == self.fixed {
                return Ok(None);
            }
            board.place(cell, EMPTY);
            if IS_WATCHED {
                meter.show(Event::Clear(board.number(cell)));
            }
            cell = board.before(cell);
            first = board.army(cell) + 1;
        }
        Ok(Some(puzzle.answer(board.filled())))
    }
}

pub(crate) fn show_move(board: &Board, cell: Cell, verdict: Result<(), Cut>, meter: &Meter) {
    meter.show(Event::Put { cell: board.number(cell), army: board.army(cell) as u8 });
    if let Err(cut) = verdict {
        meter.show(Event::Cut(cut));
    }
}
