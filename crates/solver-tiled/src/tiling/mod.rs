//! Cuts the grid into tiles, solves them in rounds, and repairs the seams.
//!
//! | module, from the bottom up | job |
//! | --- | --- |
//! | `rect`, `tiles` | the geometry |
//! | `placed`, `hollow` | one piece of the grid as a board |
//! | `ledger` | the comparisons so far, and the bounds that they imply |
//! | `groups`, `plateaus` | the wide plateaus that tiles share, and their levels |
//! | `window` | one piece of the grid, solved to fit the rest |
//! | `conjectures`, `textures` | ground of few levels, which tiles cannot solve apart |
//! | `helpers`, `round` | the threads, and the windows that they solve side by side |
//! | `holes` | the cells that did not fit, and the repairs for them |
//! | `rounds` | what is solved when |
//! | `periods` | a short cut for clues that repeat |

mod conjectures;
mod groups;
mod helpers;
mod holes;
mod hollow;
mod ledger;
mod periods;
mod placed;
mod plateaus;
mod rect;
mod round;
mod rounds;
#[cfg(test)]
mod tests;
mod textures;
mod tiles;
mod window;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use crate::search::{Hints, Search};
use crate::tuning::MOST_SOLID_CELLS;
use placed::Placed;
pub(crate) use placed::Task;
pub(crate) use rect::Rect;
use window::Halt;

/// Cells checked between two looks at the clock.
const CELLS_PER_POLL: usize = 1 << 16;

pub(crate) enum Verdict {
    /// The armies, row by row.
    Solved(Vec<u8>),
    /// No armies fit the clues in this part.
    NoSolution(Rect),
}

/// Solves a patch, and checks the answer against every clue.
pub(crate) fn solve(task: Task, meter: &mut Meter) -> Result<Verdict, GiveUp> {
    if let Some(armies) = periods::repeating_armies(task, meter)?
        && all_fit(task.patch, &armies, meter)?
    {
        return Ok(Verdict::Solved(armies));
    }
    match rounds::solve(task, meter) {
        Ok(armies) => {
            assert!(all_fit(task.patch, &armies, meter)?, "a bug in tiled gave a wrong answer");
            Ok(Verdict::Solved(armies))
        }
        Err(Halt::NoSolution(part)) => Ok(Verdict::NoSolution(part)),
        Err(Halt::GaveUp(why)) => Err(why),
    }
}

fn all_fit(patch: &Patch, armies: &[u8], meter: &Meter) -> Result<bool, GiveUp> {
    for (cell, &army) in armies.iter().enumerate() {
        if cell.is_multiple_of(CELLS_PER_POLL) {
            meter.poll()?;
        }
        if army > patch.max_army || is_broken(patch, armies, cell) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the cell has a clue that these armies do not meet.
#[inline]
pub(crate) fn is_broken(patch: &Patch, armies: &[u8], cell: usize) -> bool {
    let larger = patch.shape.neighbours(cell).filter(|&other| armies[other] > armies[cell]);
    patch.clue(cell).is_some_and(|clue| larger.count() != usize::from(clue))
}

/// For a part that has no solution: a patch of those clues which were enough to show that.
pub(crate) fn narrow(task: Task, part: Rect, meter: &mut Meter) -> Result<Patch<'static>, GiveUp> {
    let mut placed = Placed::new(task.patch, part);
    if part.cells() > MOST_SOLID_CELLS {
        hollow::hollow(&mut placed.board);
    }
    let is_needed =
        Search::new(&placed.board, Hints::default(), task.tuning).needed_clues(meter)?;
    let needed = placed.cells().filter_map(|(cell, in_grid)| is_needed[cell].then_some(in_grid));
    Ok(task.patch.only(Vec::from_iter(needed).into_iter()))
}
