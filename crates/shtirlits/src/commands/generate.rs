//! `gen`: seeded puzzles as a batch, or the puzzle of a picture.

use anyhow::{Context, Result};
use solver_suite::{Family, Generator, Puzzle, Shape};

use crate::args::Gen;
use crate::input::Input;
use crate::output::Output;
use crate::status::Status;

pub(crate) fn run(args: &Gen) -> Result<Status> {
    let mut output = Output::stdout();
    if let Some(path) = &args.picture {
        let Input { name, bytes } = Input::open(path)?;
        let armies = shtirlits_pictures::read(bytes, args.cap.max_army).context(name)?;
        output.print(Puzzle::from(&armies))?;
    }
    for stream in streams(&args.sizes, &args.families, args.seed, args.cap.max_army)? {
        (0..args.count).zip(stream.generator).try_for_each(|(_, puzzle)| output.print(puzzle))?;
    }
    output.finish().map(|()| Status::Done)
}

/// The seeded puzzles of one family at one size.
pub(crate) struct Stream {
    pub(crate) name: String,
    pub(crate) generator: Generator,
}

/// Every family at the first size, then at the second, and so on. One that is named twice comes once.
pub(crate) fn streams(
    sizes: &[Shape],
    families: &[Family],
    seed: u64,
    max_army: u8,
) -> Result<Vec<Stream>> {
    let mut streams = Vec::<Stream>::new();
    for &size in sizes {
        for &family in families {
            let name = format!("{family}-{size}-seed{seed}");
            if streams.iter().all(|stream| stream.name != name) {
                let generator = Generator::new(family, size, seed).with_max_army(max_army)?;
                streams.push(Stream { name, generator });
            }
        }
    }
    Ok(streams)
}
