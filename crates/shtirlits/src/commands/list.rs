//! `list`: every solution of a small puzzle, in dictionary order.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use solver_suite::{Auto, Outcome, Puzzle, Solver, grouped, solutions_within};

use crate::args::{List, ListFormat};
use crate::input::Input;
use crate::json::JsonReply;
use crate::output::Output;
use crate::status::{Status, tell};

/// A solution waits this long at most before it is written out. A write for each would take most of the time.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

pub(crate) fn run(args: &List) -> Result<Status> {
    let mut input = Input::of_puzzles(&args.source.file, &args.source.cap)?;
    let puzzle = input.puzzle("list takes one puzzle")?;
    let output = Mutex::new(Output::stdout());
    let status = thread::scope(|scope| {
        // The channel closes when the list has ended.
        let (_listing, has_ended) = mpsc::channel::<()>();
        let output = &output;
        let keep_flushing = move || {
            while has_ended.recv_timeout(LONGEST_WAIT) == Err(mpsc::RecvTimeoutError::Timeout) {
                // What fails to be written stays in the buffer, so the next write meets the error again.
                let _ = lock(output).flush();
            }
        };
        // Without that thread, the solutions are written whenever the buffer is full.
        let _ = thread::Builder::new().spawn_scoped(scope, keep_flushing);
        print_all(&input.name, &puzzle, args, output)
    })?;
    lock(&output).flush()?;
    Ok(status)
}

fn lock(output: &Mutex<Output>) -> MutexGuard<'_, Output> {
    output.lock().expect("nothing panics while it writes")
}

fn print_all(name: &str, puzzle: &Puzzle, args: &List, output: &Mutex<Output>) -> Result<Status> {
    let print = |outcome: Outcome| match args.format {
        ListFormat::Json => lock(output).print_json(JsonReply::from(&outcome)),
        ListFormat::Text if outcome == Outcome::NoSolution => lock(output).print(outcome),
        ListFormat::Text => lock(output).print(format_args!("{outcome}\n")),
    };
    let budget = args.time.budget().started();
    // The search in dictionary order may take ages to see what `auto` sees at once.
    if Auto::default().solve_within(puzzle, &budget).outcome == Outcome::NoSolution {
        print(Outcome::NoSolution)?;
        return Ok(Status::Done);
    }
    let most = args.limit.map_or(usize::MAX, NonZeroUsize::get);
    for (printed, found) in solutions_within(puzzle, &budget).take(most).enumerate() {
        match found {
            Ok(armies) => print(Outcome::Solved(armies))?,
            Err(why) => {
                lock(output).flush()?;
                let printed = grouped(printed as u64);
                tell(format_args!(
                    "{name}: gave up: {why}; solutions listed until then: {printed}"
                ));
                return Ok(Status::GaveUp);
            }
        }
    }
    Ok(Status::Done)
}
