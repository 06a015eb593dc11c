//! Why a puzzle has no solution: a few of its clues that cannot all hold.

mod core;
mod suspects;

use solver_core::{Armies, Budget, GiveUp, MAX_ARMY, Meter, Patch, Puzzle};

pub use self::core::{Core, CoreCell};
use crate::tiling::{self, Blame, Halt, Rect};
use crate::tuning::Tuning;
use suspects::Suspects;

/// What [`explain`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// These armies fit the clues.
    Solved(Armies),
    /// No armies fit even these clues.
    NoSolution(Core),
    /// The budget ran out before the verdict.
    Unknown(GiveUp),
}

/// Solves a puzzle, and where it has no solution finds a minimal [`Core`].
///
/// If the budget runs out after the verdict, it returns the core so far. A minimal one is the same on
/// every run and any number of threads. It need not be the smallest there is.
///
/// ```
/// use solver_tiled::{Budget, Explanation, Puzzle, explain};
///
/// let puzzle = Puzzle::from_rows([[0, 3, 0], [3, 0, 3], [0, 1, 2]])?;
/// let Explanation::NoSolution(core) = explain(&puzzle, &Budget::default()) else { panic!() };
/// assert!(core.is_minimal());
/// let cells: Vec<_> = core.cells().map(|cell| (cell.row, cell.column, cell.clue)).collect();
/// assert_eq!(cells, [(1, 2, 3), (2, 2, 2)]);
/// # Ok::<(), solver_tiled::GridError>(())
/// ```
pub fn explain(puzzle: &Puzzle, budget: &Budget) -> Explanation {
    explain_with(Tuning::default(), puzzle, budget)
}

pub(crate) fn explain_with(tuning: Tuning, puzzle: &Puzzle, budget: &Budget) -> Explanation {
    let found = Meter::run(budget, &mut 0, |meter| Inquiry { puzzle, tuning }.explain(meter));
    found.unwrap_or_else(Explanation::Unknown)
}

#[derive(Clone, Copy)]
struct Inquiry<'a> {
    puzzle: &'a Puzzle,
    tuning: Tuning,
}

impl Inquiry<'_> {
    fn explain(self, meter: &mut Meter) -> Result<Explanation, GiveUp> {
        let (puzzle, grid) = (self.puzzle, self.puzzle.shape());
        if let Some(cell) = oversized_clue(puzzle) {
            let patch = Patch::of_cells(puzzle, [cell].into_iter()).expect("there is a cell");
            return Ok(Explanation::NoSolution(Core { patch, is_minimal: true, lowest_cap: None }));
        }
        let mut suspects = match self.solve(&puzzle.into(), meter)? {
            Ok(armies) => return Ok(Explanation::Solved(puzzle.answer(armies))),
            Err(part) => Suspects::new(grid, part.rows(grid).flatten()),
        };
        let is_minimal = self.minimise(&mut suspects, meter).is_ok();
        let patch = Patch::of_cells(puzzle, suspects.cells()).expect("a core has a clue");
        let lowest_cap = self.lowest_cap(&patch, meter).unwrap_or_default();
        Ok(Explanation::NoSolution(Core { patch, is_minimal, lowest_cap }))
    }

    /// Tries to do without each group of clues, and halves those that it cannot. A clue that is needed
    /// now is still needed when others have gone, so each is tried alone only once.
    fn minimise(self, suspects: &mut Suspects, meter: &mut Meter) -> Result<(), GiveUp> {
        while suspects.has_untried_group() {
            let refuted = match Patch::of_cells(self.puzzle, suspects.without_next_group()) {
                Some(rest) => self.solve(&rest, meter)?.err(),
                None => None,
            };
            match refuted {
                Some(part) => suspects.drop_next_group_and_all_outside(part),
                None => suspects.split_next_group(),
            }
        }
        Ok(())
    }

    /// The core is asked first, as it rules out most caps for far less than the puzzle would.
    fn lowest_cap(self, core: &Patch, meter: &mut Meter) -> Result<Option<u8>, GiveUp> {
        let whole = Patch::from(self.puzzle);
        for cap in self.puzzle.max_army() + 1..=MAX_ARMY {
            if self.solve(&core.under(cap), meter)?.is_ok()
                && self.solve(&whole.under(cap), meter)?.is_ok()
            {
                return Ok(Some(cap));
            }
        }
        Ok(None)
    }

    /// Armies that fit the patch, or else a part of the grid where none do.
    fn solve(self, patch: &Patch, meter: &mut Meter) -> Result<Result<Vec<u8>, Rect>, GiveUp> {
        match tiling::solve(patch, self.tuning, Blame::First, meter) {
            Ok(armies) => Ok(Ok(armies)),
            Err(Halt::NoSolution(part)) => Ok(Err(part.in_grid_of(patch))),
            Err(Halt::GaveUp(why)) => Err(why),
        }
    }
}

/// The first cell whose clue is above its number of neighbours.
fn oversized_clue(puzzle: &Puzzle) -> Option<usize> {
    let is_oversized = |(cell, &clue)| usize::from(clue) > puzzle.shape().neighbours(cell).count();
    puzzle.has_oversized_clue().then(|| puzzle.clues().iter().enumerate().position(is_oversized))?
}
