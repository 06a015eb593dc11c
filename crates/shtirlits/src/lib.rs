//! The `shtirlits` command as one call, so that a strategy of your own gets all of it.
//!
//! ```no_run
//! # use solver_suite::Auto as Mine;
//! fn main() -> std::process::ExitCode {
//!     shtirlits::run(solver_suite::strategies_with(Mine::default()))
//! }
//! ```

mod args;
mod commands;
mod input;
mod interruption;
mod json;
#[cfg(unix)]
mod memory;
mod output;
mod progress;
mod puzzle_files;
mod spreadsheet;
mod status;
mod strategies;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;
use solver_core::Solver;

use args::{Cli, Command};
use commands::check::TestlibStatus;
use status::{Status, tell};
use strategies::Strategies;

/// Reads the process's arguments and does what `shtirlits` would, with these strategies in place of the
/// built-in ones. Each is accepted by its name wherever a strategy is, and is listed in the help.
///
/// Call it first in `main`, and print nothing before it. To measure an outside program, `judge` and `compare`
/// start this executable again, and that copy has to get here too.
pub fn run(strategies: Vec<Box<dyn Solver>>) -> ExitCode {
    #[cfg(unix)]
    memory::give_up_when_refused();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    memory::spare_address_space();
    shtirlits_judge::supervise_if_asked();

    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_check = arguments.get(1).is_some_and(|first| first == "check");
    if is_check {
        commands::check::respell(&mut arguments);
    }
    let error = match parse_and_run(strategies, arguments) {
        Ok(status) => return status,
        Err(error) => error,
    };

    // To `check`, status 0 means that the output is right.
    if output::is_closed_pipe(&error) && !is_check {
        return Status::Done.into();
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
    } else {
        tell(format_args!("error: {error:#}"));
    }
    #[cfg(unix)]
    if memory::was_refused() {
        return Status::GaveUp.into();
    }
    if is_check { TestlibStatus::Failure.into() } else { Status::Error.into() }
}

fn parse_and_run(strategies: Vec<Box<dyn Solver>>, arguments: Vec<OsString>) -> Result<ExitCode> {
    let strategies = Strategies::new(strategies)?;
    let matches = match args::grammar(&strategies).try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(usage) if usage.use_stderr() => return Err(usage.into()),
        Err(help) => {
            help.print()?;
            return Ok(Status::Done.into());
        }
    };
    let status = match Cli::from_arg_matches(&matches)?.command {
        Command::Solve(args) => commands::solve::run(&args, &strategies)?,
        Command::Count(args) => commands::count::run(&args)?,
        Command::List(args) => commands::list::run(&args)?,
        Command::Explain(args) => commands::explain::explain(&args)?,
        Command::Cnf(args) => commands::explain::cnf(&args)?,
        Command::Trace(args) => commands::trace::run(&args, &strategies)?,
        Command::Gen(args) => commands::generate::run(&args)?,
        Command::Compare(args) => commands::compare::run(args, &strategies)?,
        Command::Hunt(args) => commands::hunt::run(&args, &strategies)?,
        Command::Check(args) => return Ok(commands::check::run(&args)?.into()),
        Command::Judge(args) => commands::judge::run(&args)?,
        Command::Tests { dir, count } => commands::tests::run(&dir, count)?,
        Command::Completions { shell } => commands::completions::run(shell, &strategies)?,
    };
    Ok(status.into())
}
