//! Hands the puzzle to CaDiCaL, a general SAT solver: the outside yardstick.
//!
//! There is a variable for each "this army is at least k" and each "this neighbour is larger". For
//! the clues `1 0`, the left cell's clue makes "the right one is larger" true, and from that follow
//! "right ≥ 1" and "left < 9".
//!
//! It takes up to 262,144 cells (512×512), at some 16 KB a cell, and needs a C++ compiler to build.
//! Pick it as a witness that shares no search with the other strategies.
//!
//! ```
//! use solver_sat::{Outcome, Puzzle, Sat, Solver};
//!
//! let puzzle = Puzzle::new(1, 2, [1, 1])?;
//! assert_eq!(Sat::default().solve(&puzzle), Outcome::NoSolution);
//! # Ok::<(), solver_sat::GridError>(())
//! ```

use shtirlits_cnf::Encoding;
pub use solver_core::prelude::*;
use solver_core::{Meter, Patch};

const MOST_CELLS: usize = 512 * 512;

/// CaDiCaL with its default settings. A node is one cell encoded or one clause learnt.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sat;

impl Solver for Sat {
    fn name(&self) -> &'static str {
        "sat"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| solve(puzzle, meter))
    }
}

fn solve(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Armies>, GiveUp> {
    let cells = puzzle.shape().cells();
    if cells > MOST_CELLS {
        return Err(GiveUp::TooLarge);
    }
    let whole = Patch::from(puzzle);
    let encoding = Encoding::new(&whole);
    let mut cadical = cadical::Solver::new();
    for cell in 0..cells {
        meter.tick()?;
        meter.poll()?;
        encoding.clauses(cell, |clause| cadical.add_clause(clause.iter().copied()));
    }
    cadical.set_callbacks(Some(Watch { meter, status: Ok(()) }));
    let is_solvable = cadical.solve();
    cadical.get_callbacks().map_or(Ok(()), |watch| watch.status)?;
    if !is_solvable.ok_or(GiveUp::Cancelled)? {
        return Ok(None);
    }
    let army = |cell| encoding.army(cell, |variable| cadical.value(variable) == Some(true));
    Ok(Some(puzzle.answer((0..cells).map(army).collect())))
}

/// Lets the meter stop CaDiCaL, and remembers why it did.
struct Watch<'a, 'b> {
    meter: &'a mut Meter<'b>,
    status: Result<(), GiveUp>,
}

impl cadical::Callbacks for Watch<'_, '_> {
    fn terminate(&mut self) -> bool {
        self.status = self.status.and_then(|()| self.meter.poll());
        self.status.is_err()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _clause: &[i32]) {
        self.status = self.status.and_then(|()| self.meter.tick());
    }
}
