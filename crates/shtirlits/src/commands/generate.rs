//! `gen`: seeded puzzles as a batch, or the puzzle of a picture.

use anyhow::{Context, Result};
use solver_suite::Puzzle;

use crate::args::Gen;
use crate::input::Input;
use crate::output::Output;
use crate::status::Status;

pub(crate) fn run(args: &Gen) -> Result<Status> {
    let mut output = Output::stdout();
    if let Some(path) = &args.picture {
        let Input { name, bytes, .. } = Input::open(path)?;
        let armies = shtirlits_pictures::read(bytes, args.cap.max_army).context(name)?;
        output.print(Puzzle::from(&armies))?;
    }
    for entry in args.seeded.sets(&args.cap)?.into_entries() {
        output.print(entry?.specimen.puzzle())?;
    }
    output.finish().map(|()| Status::Done)
}
