//! `gen`: seeded puzzles, as a batch.

use anyhow::Result;
use solver_suite::Generator;

use crate::Status;
use crate::args::Gen;
use crate::output::Output;

pub(crate) fn run(args: &Gen) -> Result<Status> {
    let generator = Generator::new(args.stream.family, args.size, args.stream.seed);
    let mut output = Output::stdout();
    for (_, puzzle) in (0..args.count).zip(generator.with_max_army(args.cap.max_army)?) {
        output.print(puzzle)?;
    }
    output.finish().map(|()| Status::Done)
}
