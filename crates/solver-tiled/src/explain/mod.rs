//! Why a puzzle has no solution: a few of its clues that cannot all hold.
//!
//! | module | job |
//! | --- | --- |
//! | `suspects` | the clues that are still in question |
//! | `rotation` | which of them one solve shows to be needed |
//! | `core` | the result, and its drawing |

mod core;
mod rotation;
mod suspects;

use shtirlits_patch::Patch;
use solver_core::{Armies, Budget, GiveUp, MAX_ARMY, Meter, Puzzle};

pub use self::core::{Core, CoreCell};
use crate::tiling::{self, Blame, Rect, Verdict};
use crate::tuning::Tuning;
use rotation::rotate;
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
        let part = match self.solve(&puzzle.into(), meter)? {
            Verdict::Solved(armies) => return Ok(Explanation::Solved(puzzle.answer(armies))),
            Verdict::NoSolution(part) => part,
        };
        let mut suspects = Suspects::new(grid, part.rows(grid).flatten());
        let is_minimal = self.minimise(&mut suspects, part, meter).is_ok();
        let patch = Patch::of_cells(puzzle, suspects.cells()).expect("a core has a clue");
        let lowest_cap = self.lowest_cap(&patch, meter).unwrap_or_default();
        Ok(Explanation::NoSolution(Core { patch, is_minimal, lowest_cap }))
    }

    /// Tries to do without each group of clues, and halves those that it cannot. A clue that is needed
    /// now is still needed when others have gone, so each is tried alone only once.
    fn minimise(
        self,
        suspects: &mut Suspects,
        part: Rect,
        meter: &mut Meter,
    ) -> Result<(), GiveUp> {
        self.narrow(suspects, &self.puzzle.into(), part, meter)?;
        while suspects.has_untried_group() {
            let Some(rest) = Patch::of_cells(self.puzzle, suspects.without_next_group()) else {
                // No clue would be left.
                match suspects.next_single() {
                    Some(cell) => suspects.add_needed([cell].into_iter()),
                    None => suspects.split_next_group(),
                }
                continue;
            };
            match (self.solve(&rest, meter)?, suspects.next_single()) {
                (Verdict::NoSolution(part), _) => {
                    suspects.drop_next_group();
                    self.narrow(suspects, &rest, part, meter)?;
                }
                (Verdict::Solved(armies), Some(cell)) => {
                    self.find_needed(suspects, cell, &rest, &armies, meter)?
                }
                (Verdict::Solved(_), None) => suspects.split_next_group(),
            }
        }
        Ok(())
    }

    /// Keeps what it took to refute this part of a patch (*clause-set refinement*).
    fn narrow(
        self,
        suspects: &mut Suspects,
        patch: &Patch,
        part: Rect,
        meter: &mut Meter,
    ) -> Result<(), GiveUp> {
        suspects.keep_within(part.in_grid_of(patch));
        if let Some(cells) = tiling::needed_clues(patch, part, self.tuning, meter)? {
            let grid = self.puzzle.shape();
            suspects.keep_singly(cells.into_iter().map(|cell| patch.cell_in(grid, cell)));
        }
        Ok(())
    }

    /// For when these armies fit `rest`, which has all the suspects but `cell`.
    fn find_needed(
        self,
        suspects: &mut Suspects,
        cell: usize,
        rest: &Patch,
        armies: &[u8],
        meter: &Meter,
    ) -> Result<(), GiveUp> {
        let grid = self.puzzle.shape();
        let all = Patch::of_cells(self.puzzle, suspects.cells()).expect("there is a cell");
        let (mut widened, columns) = (vec![0; all.shape().cells()], rest.shape().columns());
        for (first, row) in (0..).step_by(columns).zip(armies.chunks(columns)) {
            widened[all.cell_from(grid, rest.cell_in(grid, first))..][..columns]
                .copy_from_slice(row);
        }
        let mut needed = suspects.needed().map(|cell| all.cell_from(grid, cell)).collect();
        rotate(&all, widened, all.cell_from(grid, cell), &mut needed, meter)?;
        suspects.add_needed(needed.into_iter().map(|cell| all.cell_in(grid, cell)));
        Ok(())
    }

    /// The core is asked first, as it rules out most caps for far less than the puzzle would.
    fn lowest_cap(self, core: &Patch, meter: &mut Meter) -> Result<Option<u8>, GiveUp> {
        let whole = Patch::from(self.puzzle);
        for cap in self.puzzle.max_army() + 1..=MAX_ARMY {
            if let Verdict::Solved(_) = self.solve(&core.under(cap), meter)?
                && let Verdict::Solved(_) = self.solve(&whole.under(cap), meter)?
            {
                return Ok(Some(cap));
            }
        }
        Ok(None)
    }

    fn solve(self, patch: &Patch, meter: &mut Meter) -> Result<Verdict, GiveUp> {
        tiling::solve(patch, self.tuning, Blame::First, meter)
    }
}

/// The first cell whose clue is above its number of neighbours.
fn oversized_clue(puzzle: &Puzzle) -> Option<usize> {
    let is_oversized = |(cell, &clue)| usize::from(clue) > puzzle.shape().neighbours(cell).count();
    puzzle.has_oversized_clue().then(|| puzzle.clues().iter().enumerate().position(is_oversized))?
}
