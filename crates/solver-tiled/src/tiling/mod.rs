//! Cuts the grid into tiles, solves them, and repairs the seams.
//!
//! | module, from the bottom up | job |
//! | --- | --- |
//! | `rect`, `tiles` | the geometry |
//! | `halt`, `fit` | how a tiling ends early, and the check of its answer |
//! | `placed`, `hollow` | one piece of the grid as a board |
//! | `sheet`, `ledger` | the comparisons so far, and the bounds that they imply |
//! | `holes`, `chains` | the cells that did not fit, and why |
//! | `groups`, `plateaus`, `levels` | the wide plateaus that tiles share, and their levels |
//! | `dots` | which zeros of a halftone are its dots |
//! | `window` | one piece of the grid, solved to fit the rest |
//! | `cells`, `conjectures`, `textures` | ground of few levels, which tiles cannot solve apart |
//! | `helpers`, `timeline`, `crew` | the threads, and an order of results that they cannot change |
//! | `order`, `rounds` | the plan for the tiles |
//! | `repairs` | the plan for the holes |
//! | `periods` | a short cut for clues that repeat |

mod cells;
mod chains;
mod conjectures;
mod crew;
mod dots;
mod fit;
mod groups;
mod halt;
mod helpers;
mod holes;
mod hollow;
mod ledger;
mod levels;
mod order;
mod periods;
mod placed;
mod plateaus;
mod rect;
mod repairs;
mod rounds;
mod sheet;
#[cfg(test)]
mod tests;
mod textures;
mod tiles;
mod timeline;
mod window;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use crate::search::{Hints, Search};
use crate::tuning::MOST_SOLID_CELLS;
use dots::Dots;
use fit::all_fit;
pub(crate) use fit::is_broken;
use halt::Halt;
use ledger::Ledger;
use placed::Placed;
pub(crate) use placed::Task;
pub(crate) use rect::Rect;

/// What a tiling finds.
pub(crate) enum Finding {
    /// The armies, row by row.
    Solved(Vec<u8>),
    /// No armies fit the clues in this part.
    NoSolution(Rect),
}

/// Solves a patch, and checks the answer against every clue.
pub(crate) fn solve(task: Task, meter: &mut Meter) -> Result<Finding, GiveUp> {
    if let Some(armies) = periods::repeating_armies(task, meter)?
        && all_fit(task.patch, &armies, meter)?
    {
        return Ok(Finding::Solved(armies));
    }
    match solve_by_tiles(task, meter) {
        Ok(armies) => {
            assert!(all_fit(task.patch, &armies, meter)?, "a bug in tiled gave a wrong answer");
            Ok(Finding::Solved(armies))
        }
        Err(Halt::NoSolution(part)) => Ok(Finding::NoSolution(part)),
        Err(Halt::GaveUp(why)) => Err(why),
    }
}

fn solve_by_tiles(task: Task, meter: &mut Meter) -> Result<Vec<u8>, Halt> {
    let mut ledger = Ledger::new(task.grid(), task.patch.max_army)?;
    let dots = Dots::find(task.patch, meter)?;
    let holes = rounds::solve_tiles(task, &dots, &mut ledger, meter)?;
    repairs::repair_all(task, &dots, holes, &mut ledger, meter)?;
    Ok(ledger.armies())
}

/// For a part that has no solution: a patch of those clues which were enough to show that.
pub(crate) fn narrow(task: Task, part: Rect, meter: &mut Meter) -> Result<Patch<'static>, GiveUp> {
    let mut placed = Placed::new(task.patch, part);
    if part.cells() > MOST_SOLID_CELLS {
        hollow::hollow(&mut placed.board);
    }
    let search = Search::new(&placed.board, Hints::default(), task.tuning);
    let is_needed = search.needed_clues(meter)?;
    let mut needed = Vec::new();
    for row in placed.rows(placed.area) {
        for (on_board, in_grid) in row.on_board.zip(row.in_grid) {
            if is_needed[on_board] {
                needed.push(in_grid);
            }
        }
    }
    Ok(task.patch.only(needed.into_iter()))
}
