//! What `solver-parallel` needs to share a search out.

use solver_core::{Event, GiveUp, Meter, Puzzle};

use crate::board::{Army, Board};
use crate::pruned::SpareFirst;
use crate::walk::{Branch, Rules, show_move};

impl Branch {
    /// What is left of it, as one branch for each army that its first free cell can still take. They
    /// come in the order of the search, and together they take the same nodes.
    pub fn split(self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Self>, GiveUp> {
        if self.fixed == puzzle.shape().cells() {
            return Ok(vec![self]);
        }
        let start = self.path[..self.fixed].to_vec();
        let fixed = self.fixed + 1;
        let mut branches = Vec::new();
        let mut first_untried = self.next;
        // The search may be under way below one of those armies.
        if let Some(&army) = self.path.get(self.fixed) {
            first_untried = army as Army + 1;
            branches.push(Self { fixed, ..self });
        }

        meter.show(Event::Restart(&start));
        let mut board = Board::new(puzzle, &start);
        let cell = board.cell(start.len());
        for army in first_untried..=board.max_army {
            meter.tick()?;
            board.place(cell, army);
            let verdict = SpareFirst.inspect(&board, cell);
            show_move(&board, cell, verdict, meter);
            if verdict.is_ok() {
                branches.push(Self { path: board.filled(), fixed, next: 0 });
            }
        }
        Ok(branches)
    }
}
