//! The same walk with sound cuts.

use solver_core::{Budget, Cut, Event, Fault, Found, GiveUp, Meter, Puzzle, Report, Solver};

use crate::board::{Army, Board, Cell};
use crate::walk::Branch;

/// Backs up as soon as a cell can no longer meet its clue, or is larger than it need be.
/// A node is one army placed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pruned;

impl Solver for Pruned {
    fn name(&self) -> &'static str {
        "pruned"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| Branch::default().search(puzzle, meter))
    }
}

impl Pruned {
    /// Solves, and tells `watch` what it does.
    #[doc(hidden)]
    pub fn trace(&self, puzzle: &Puzzle, budget: &Budget, watch: impl FnMut(Event)) -> Report {
        Meter::report(budget, |meter| Branch::default().trace(puzzle, meter, watch))
    }
}

/// What `solver-parallel` needs to share the search out.
impl Branch {
    /// The first solution in this branch. After it has given up, another call goes on from there.
    // It is not generic, so `pruned` and `parallel` run the same machine code and can be compared.
    pub fn search(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Found {
        self.trace(puzzle, meter, |_| {})
    }

    fn trace(&mut self, puzzle: &Puzzle, meter: &mut Meter, mut watch: impl FnMut(Event)) -> Found {
        if puzzle.has_oversized_clue() {
            watch(Event::Refuted(Fault::Oversized.in_grid()));
            return Ok(None);
        }
        self.walk(puzzle, inspect, || meter.tick(), watch)
    }

    /// What is left of it, as one branch for each army that its first free cell can still take. They
    /// come in the order of the search, and together they take the same nodes.
    pub fn split(self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Self>, GiveUp> {
        if self.fixed == puzzle.shape().cells() {
            return Ok(vec![self]);
        }
        let (start, fixed) = (self.path[..self.fixed].to_vec(), self.fixed + 1);
        let (first, mut branches) = match self.path.get(self.fixed) {
            Some(&army) => (army as Army + 1, vec![Self { fixed, ..self }]),
            None => (self.next, Vec::new()),
        };
        let mut board = Board::new(puzzle, &start);
        let cell = board.cell(start.len());
        for army in first..=board.max_army {
            meter.tick()?;
            board.place(cell, army);
            if inspect(&board, cell).is_ok() {
                branches.push(Self { path: [&start[..], &[army as u8]].concat(), fixed, next: 0 });
            }
        }
        Ok(branches)
    }
}

/// Looks at the three cells that a new army bears on: above it, left of it, and its own.
#[inline(always)]
fn inspect(board: &Board, cell @ Cell { row, column }: Cell) -> Result<(), Cut> {
    let (below, right) = (u8::from(row + 1 < board.rows), u8::from(column + 1 < board.columns));
    if row > 0 {
        check(board, Cell { row: row - 1, column }, 0)?;
    }
    if column > 0 {
        check(board, Cell { row, column: column - 1 }, below)?;
    }
    check(board, cell, below + right)
}

/// Whether a filled cell with `empty` empty neighbours can be part of the first solution.
#[inline(always)]
fn check(board: &Board, cell: Cell, empty: u8) -> Result<(), Cut> {
    let army = board.army(cell);
    let rests_on = |&other: &Army| other == army || other + 1 == army;
    let fault = match board.clue(cell).checked_sub(board.larger(cell)) {
        None => Fault::TooMany,
        // With no neighbour equal or just below, the army could shrink by one and change no
        // comparison. That solution comes earlier, so this one is not the first.
        Some(0) if empty == 0 && army > 0 && !board.neighbours(cell).iter().any(rests_on) => {
            Fault::CouldShrink
        }
        Some(owed) if owed > empty => Fault::TooFew,
        Some(1..) if army == board.max_army => Fault::AtCap,
        Some(_) => return Ok(()),
    };
    Err(fault.at(board.number(cell)))
}
