//! The loop of `solve` and `count`: it reads one puzzle or a batch, and has each replied to.

use std::cell::RefCell;
use std::iter::once;

use anyhow::Result;
use solver_suite::Puzzle;

use crate::args::Puzzles;
use crate::input::Input;
use crate::output::Output;
use crate::status::{Status, tell};

/// What has been printed for a puzzle.
pub(super) enum Replied {
    Answer,
    /// `UNKNOWN`, for this reason.
    GaveUp(String),
}

pub(super) fn reply_to_each(
    args: &Puzzles,
    output: Output,
    mut reply: impl FnMut(&Puzzle, &mut Output) -> Result<Replied>,
) -> Result<Status> {
    let output = RefCell::new(output);
    // Whoever sends one puzzle at a time needs its reply before sending the next. What fails to be
    // written here stays in the buffer, so the next flush meets the error again.
    let flush = || {
        let _ = output.borrow_mut().flush();
    };
    let input = Input::of_puzzles(&args.source.file, &args.source.cap)?.before_each_read(flush);
    let name = input.name.clone();

    let mut status = Status::Done;
    let mut has_answer = false;
    for (number, puzzle) in (1u64..).zip(puzzles_of(input, args)) {
        let puzzle = puzzle?;
        match reply(&puzzle, &mut output.borrow_mut())? {
            Replied::Answer => has_answer = true,
            Replied::GaveUp(why) => {
                tell(format_args!(
                    "{name}: gave up on puzzle {number} ({}): {why}",
                    puzzle.shape()
                ));
                status = Status::GaveUp;
            }
        }
    }

    let mut output = output.into_inner();
    if has_answer {
        output.finish()?;
    } else {
        // Without `finish` the old file stays. An earlier answer is worth more than a mere UNKNOWN.
        output.flush()?;
    }
    Ok(status)
}

fn puzzles_of<'a>(
    mut input: Input<'a>,
    args: &Puzzles,
) -> Box<dyn Iterator<Item = Result<Puzzle>> + 'a> {
    if args.batch {
        Box::new(input.batch())
    } else {
        Box::new(once(input.puzzle("to read several puzzles, use --batch")))
    }
}
