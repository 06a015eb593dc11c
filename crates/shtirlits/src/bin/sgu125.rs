//! A contest entry for SGU 125: it reads one puzzle from standard input, and prints what
//! `shtirlits solve` would.
//!
//! A small program's memory is mostly its code. So this one links the default strategy and nothing of
//! the rest of this package, which keeps it within the judge's 4096 KB.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use solver_auto::{Auto, Outcome, Puzzle, Solver};

// These are the statuses of `shtirlits solve`.
const ERROR: u8 = 2;
const GAVE_UP: u8 = 3;

fn main() -> ExitCode {
    if std::env::args_os().len() > 1 {
        tell("error: sgu125 takes no arguments; give it the puzzle on standard input");
        return ExitCode::from(ERROR);
    }
    let (puzzle, remark) = match Puzzle::read_with_remark(&mut io::stdin()) {
        Ok(read) => read,
        Err(error) => {
            tell(format_args!("error: standard input: {error}"));
            return ExitCode::from(ERROR);
        }
    };
    if let Some(remark) = remark {
        tell(format_args!("note: standard input: {remark}"));
    }

    let outcome = Auto::default().solve(&puzzle);
    if let Err(error) = print(&outcome)
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        tell(format_args!("error: cannot write to standard output: {error}"));
        return ExitCode::from(ERROR);
    }
    if let Outcome::Unknown(why) = outcome {
        tell(format_args!("standard input: gave up: {why}"));
        return ExitCode::from(GAVE_UP);
    }
    ExitCode::SUCCESS
}

fn print(outcome: &Outcome) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout());
    write!(stdout, "{outcome}")?;
    stdout.flush()
}

/// If even a message cannot be written, there is nobody left to tell.
fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
