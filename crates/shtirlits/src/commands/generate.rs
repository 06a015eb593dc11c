//! `gen`: seeded puzzles as a batch, or the puzzle of a picture.

use anyhow::{Context, Result};
use shtirlits_pictures::PictureError;
use solver_suite::{Generator, Puzzle};

use crate::args::Gen;
use crate::input::Input;
use crate::output::Output;
use crate::{Status, tell};

pub(crate) fn run(args: &Gen) -> Result<Status> {
    let mut output = Output::stdout();
    if let Some(path) = &args.picture {
        let Input { name, bytes } = Input::open(path)?;
        let armies = match shtirlits_pictures::read(bytes, args.cap.max_army) {
            Err(error @ PictureError::OutOfMemory) => {
                tell(format_args!("{name}: gave up: {error}"));
                return Ok(Status::GaveUp);
            }
            armies => armies.context(name)?,
        };
        output.print(Puzzle::from(&armies))?;
    }
    if let Some(size) = args.size {
        let generator = Generator::new(args.family, size, args.seed);
        for (_, puzzle) in (0..args.count).zip(generator.with_max_army(args.cap.max_army)?) {
            output.print(puzzle)?;
        }
    }
    output.finish().map(|()| Status::Done)
}
