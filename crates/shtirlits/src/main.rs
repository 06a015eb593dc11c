//! The `shtirlits` command: solve, count, explain, trace, generate, compare, hunt, check and judge.

mod args;
mod commands;
mod input;
mod interruption;
mod json;
#[cfg(unix)]
mod memory;
mod output;
mod progress;
mod sets;
mod status;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use status::{Status, tell};

fn main() -> ExitCode {
    #[cfg(unix)]
    memory::give_up_when_refused();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    memory::spare_address_space();
    shtirlits_judge::supervise_if_asked();
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let is_check = arguments.get(1).is_some_and(|first| first == "check");
    let failure = if is_check {
        commands::check::respell(&mut arguments);
        commands::check::TestlibStatus::Failure as u8
    } else {
        Status::Error as u8
    };
    let status = match Cli::try_parse_from(&arguments) {
        Ok(cli) => run(cli.command),
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            Ok(failure)
        }
        Err(help) => help.print().map(|()| Status::Done as u8).map_err(Into::into),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        // To `check`, status 0 means that the output is right.
        if output::is_closed_pipe(&error) && !is_check {
            return Status::Done as u8;
        }
        tell(format_args!("error: {error:#}"));
        #[cfg(unix)]
        if memory::was_refused() {
            return Status::GaveUp as u8;
        }
        failure
    }))
}

fn run(command: Command) -> anyhow::Result<u8> {
    let status = match command {
        Command::Solve(args) => commands::solve::solve(&args)?,
        Command::Count(args) => commands::solve::count(&args)?,
        Command::Explain(args) => commands::explain::explain(&args)?,
        Command::Cnf(args) => commands::explain::cnf(&args)?,
        Command::Trace(args) => commands::trace::run(&args)?,
        Command::Gen(args) => commands::generate::run(&args)?,
        Command::Compare(args) => commands::compare::run(args)?,
        Command::Hunt(args) => commands::hunt::run(&args)?,
        Command::Check(args) => return Ok(commands::check::run(&args)? as u8),
        Command::Judge(args) => commands::judge::run(&args)?,
        Command::Tests { dir, count } => commands::tests::run(&dir, count)?,
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it gets memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "shtirlits", &mut script);
            output::finish_with(String::from_utf8(script)?, Status::Done)?
        }
    };
    Ok(status as u8)
}
