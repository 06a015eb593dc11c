//! `gen`: seeded puzzles as a batch, or the puzzle of a picture.

use anyhow::{Context, Result};
use solver_suite::Puzzle;

use crate::args::Gen;
use crate::input::Input;
use crate::output::{self, Output};
use crate::progress::Tally;
use crate::status::Status;

pub(crate) fn run(args: &Gen) -> Result<Status> {
    let mut output = Output::stdout();
    if let Some(path) = &args.picture {
        let Input { name, bytes, .. } = Input::open(path)?;
        let armies = shtirlits_pictures::read(bytes, args.cap.max_army).context(name)?;
        output.print(Puzzle::from(&armies))?;
    } else {
        let sets = args.seeded.sets(&args.cap)?;
        // Puzzles that appear on the terminal are progress enough, and a reader of a pipe shows its own.
        let tally = output::is_stdout_a_file().then(|| Tally::new(sets.count(), "puzzles", ""));
        for entry in sets.into_entries() {
            output.print(entry?.specimen.puzzle())?;
            if let Some(tally) = &tally {
                tally.add_one();
            }
        }
    }
    output.finish()?;
    Ok(Status::Done)
}
