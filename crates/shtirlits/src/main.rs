//! The `shtirlits` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    shtirlits::run(solver_suite::strategies())
}
