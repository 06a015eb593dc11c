//! `cargo shtirlits --help`: the whole command, with `mine` among its strategies.

use std::process::ExitCode;

use my_strategy::Mine;
use solver_suite::strategies_with;

fn main() -> ExitCode {
    shtirlits::run(strategies_with(Mine))
}
