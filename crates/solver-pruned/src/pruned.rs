//! The same walk with sound cuts.

use solver_core::{Budget, Cut, Event, Found, Meter, Puzzle, Report, Solver};

use crate::board::{Army, Board, Cell};
use crate::cuts::{AT_CAP, COULD_SHRINK, OVERSIZED, TOO_FEW, TOO_FEW_TO_COME, TOO_MANY};
use crate::walk::{Branch, Rules};

/// Backs up as soon as a cell can no longer meet its clue, or is larger than it need be.
/// A node is one army placed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pruned;

impl Solver for Pruned {
    fn name(&self) -> &'static str {
        "pruned"
    }

    fn about(&self) -> &'static str {
        "It fills the cells in reading order, and after every army checks that cell and its filled \
         neighbours. It backs up as soon as a clue can no longer be met, or a smaller army would compare \
         the same with every neighbour. A node is one army placed."
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| Branch::default().search(puzzle, meter))
    }
}

impl Branch {
    /// The first solution in this branch. After it has given up, another call goes on from there.
    // It is not generic, so `pruned` and `parallel` run the same machine code and can be compared.
    pub fn search(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Found {
        if puzzle.has_oversized_clue() {
            meter.show(Event::Cut(OVERSIZED));
            return Ok(None);
        }
        self.walk(puzzle, SpareFirst, meter)
    }
}

/// The cuts that lose no solution.
#[derive(Clone, Copy)]
pub(crate) struct SpareAll;

/// Those, and one more that spares only the first solution in dictionary order.
#[derive(Clone, Copy)]
pub(crate) struct SpareFirst;

impl Rules for SpareAll {
    #[inline(always)]
    fn inspect(self, board: &Board, cell: Cell) -> Result<(), Cut> {
        check_around::<false>(board, cell)
    }
}

impl Rules for SpareFirst {
    #[inline(always)]
    fn inspect(self, board: &Board, cell: Cell) -> Result<(), Cut> {
        check_around::<true>(board, cell)
    }
}

/// Looks at the three cells that a new army bears on: above it, left of it, and its own.
#[inline(always)]
fn check_around<const FIRST_ONLY: bool>(board: &Board, cell: Cell) -> Result<(), Cut> {
    let Cell { row, column } = cell;
    let below = u8::from(row + 1 < board.rows);
    let right = u8::from(column + 1 < board.columns);
    if row > 0 {
        check::<FIRST_ONLY>(board, Cell { row: row - 1, column }, 0)?;
    }
    if column > 0 {
        check::<FIRST_ONLY>(board, Cell { row, column: column - 1 }, below)?;
    }
    check::<FIRST_ONLY>(board, cell, below + right)
}

/// Whether a filled cell with `empty` empty neighbours can be part of a solution.
#[inline(always)]
fn check<const FIRST_ONLY: bool>(board: &Board, cell: Cell, empty: u8) -> Result<(), Cut> {
    let cut = match board.clue(cell).checked_sub(board.larger(cell)) {
        None => TOO_MANY,
        Some(0) if FIRST_ONLY && empty == 0 && could_shrink(board, cell) => COULD_SHRINK,
        Some(1..) if empty == 0 => TOO_FEW,
        Some(owed) if owed > empty => TOO_FEW_TO_COME,
        Some(1..) if board.army(cell) == board.max_army => AT_CAP,
        Some(_) => return Ok(()),
    };
    Err(cut.at(board.number(cell)))
}

/// With no neighbour equal or just below, an army could shrink by one and change no comparison. That
/// solution comes earlier, so this one is not the first.
#[inline(always)]
fn could_shrink(board: &Board, cell: Cell) -> bool {
    let army = board.army(cell);
    let rests_on = |&other: &Army| other == army || other + 1 == army;
    army > 0 && !board.neighbours(cell).iter().any(rests_on)
}
