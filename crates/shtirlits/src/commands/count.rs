//! `count`: the exact number of solutions of each puzzle read.

use anyhow::Result;
use solver_suite::{Dp, GiveUp, Outcome, Puzzle, grouped};

use super::replies::{Replied, reply_to_each};
use crate::args::Puzzles;
use crate::output::Output;
use crate::progress::watch;
use crate::status::Status;

pub(crate) fn run(args: &Puzzles) -> Result<Status> {
    let budget = args.limit.budget();
    reply_to_each(args, Output::stdout(), |puzzle, output| {
        // Earlier counts must not wait behind a long one.
        output.flush()?;
        match watch(puzzle, &budget, |budget| Dp::default().count(puzzle, budget)) {
            Ok(count) => {
                output.print(format_args!("{count}\n"))?;
                Ok(Replied::Answer)
            }
            Err(why) => {
                output.print(Outcome::Unknown(why))?;
                let why = if why == GiveUp::TooLarge { too_large(puzzle) } else { why.to_string() };
                Ok(Replied::GaveUp(why))
            }
        }
    })
}

/// Names the limit that this puzzle is past, and any cap under which it would not be.
fn too_large(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let side = shape.rows().min(shape.columns());
    let cap = puzzle.max_army();
    let limit = match Dp::most_cells(side, cap) {
        0 => {
            let widest = (1..side).take_while(|&side| Dp::most_cells(side, cap) > 0).count();
            format!("a shorter side of at most {widest}")
        }
        most => format!("at most {} cells where the shorter side is {side}", grouped(most as u64)),
    };
    let mut message = format!("the grid is too large: under a cap of {cap}, count takes {limit}");
    if let Some(lower) = (1..cap).rev().find(|&lower| Dp::most_cells(side, lower) >= shape.cells())
    {
        message += &format!("; --max-army {lower} would fit");
    }
    message
}
