//! Why a puzzle has no solution: a few of its clues that cannot all hold.
//!
//! | module | job |
//! | --- | --- |
//! | `rotation` | which clues one solve shows to be needed |
//! | `core` | the result, and its drawing |

mod core;
mod rotation;

use std::collections::HashSet;

use shtirlits_patch::Patch;
use solver_core::{Armies, Budget, GiveUp, MAX_ARMY, Meter, Puzzle};

pub use self::core::{Core, CoreCell};
use crate::tiling::{self, Finding, Task};
use crate::tuning::Tuning;
use rotation::rotate;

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
    let found = Meter::run(budget, &mut 0, |meter| find_explanation(tuning, puzzle, meter));
    found.unwrap_or_else(Explanation::Unknown)
}

fn find_explanation(
    tuning: Tuning,
    puzzle: &Puzzle,
    meter: &mut Meter,
) -> Result<Explanation, GiveUp> {
    let patch = &Patch::from(puzzle);
    let grid = puzzle.shape();
    if puzzle.has_oversized_clue() {
        let is_oversized = |&cell: &usize| grid.neighbours(cell).count() < patch.clues[cell].into();
        let patch = patch.only((0..grid.cells()).find(is_oversized).into_iter());
        return Ok(Explanation::NoSolution(Core { patch, is_minimal: true, lowest_cap: None }));
    }
    let task = Task { patch, tuning };
    let part = match tiling::solve(task, meter)? {
        Finding::Solved(armies) => return Ok(Explanation::Solved(puzzle.answer(armies))),
        Finding::NoSolution(part) => part,
    };
    // From here on, to run out of budget only makes the core larger.
    let mut is_minimal = false;
    let core = match tiling::narrow(task, part, meter) {
        Ok(mut core) => {
            is_minimal = minimise(&mut core, tuning, meter).is_ok();
            core
        }
        Err(_) => patch.only(part.rows(grid).flatten()),
    };
    let lowest_cap = lowest_cap(&core, task, meter).unwrap_or(None);
    Ok(Explanation::NoSolution(Core { patch: core, is_minimal, lowest_cap }))
}

/// Tries to do without each clue. If the rest still have no solution, only those that it took to show
/// that stay (*clause-set refinement*). A clue that is needed now is still needed when others have gone,
/// so each is tried only once.
fn minimise(core: &mut Patch, tuning: Tuning, meter: &mut Meter) -> Result<(), GiveUp> {
    let mut needed = HashSet::new();
    loop {
        // Rotation often runs only one way along a chain. In reading order it could then be left with
        // one clue for each solve, so the order is scattered (*Fibonacci hashing*).
        let scattered = |&cell: &usize| (cell as u32).wrapping_mul(0x9e37_79b9);
        let untried = core.cells().filter(|&cell| !needed.contains(&core.place(cell)));
        let Some(cell) = untried.min_by_key(scattered) else { return Ok(()) };
        let mut rest = core.clone();
        rest.clues.to_mut()[cell] = Patch::BLANK;
        let task = Task { patch: &rest, tuning };
        match tiling::solve(task, meter)? {
            Finding::NoSolution(part) => *core = tiling::narrow(task, part, meter)?,
            Finding::Solved(armies) => rotate(core, armies, cell, &mut needed, meter)?,
        }
    }
}

/// The core is asked first, as it rules out most caps for far less than the puzzle would.
fn lowest_cap(core: &Patch, task: Task, meter: &mut Meter) -> Result<Option<u8>, GiveUp> {
    for cap in core.max_army + 1..=MAX_ARMY {
        let mut is_solvable = |patch: &Patch| {
            let raised = Patch { max_army: cap, ..patch.clone() };
            let finding = tiling::solve(Task { patch: &raised, ..task }, meter)?;
            Ok(matches!(finding, Finding::Solved(_)))
        };
        if is_solvable(core)? && is_solvable(task.patch)? {
            return Ok(Some(cap));
        }
    }
    Ok(None)
}
