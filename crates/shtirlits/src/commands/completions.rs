//! `completions`: a script that teaches a shell the options.

use std::path::Path;

use anyhow::Result;
use clap_complete::Shell;

use crate::args::grammar;
use crate::output::finish_with;
use crate::status::Status;
use crate::strategies::Strategies;

pub(crate) fn run(shell: Shell, strategies: &Strategies) -> Result<Status> {
    // The generator panics on a failed write, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(strategies), program_name(), &mut script);
    finish_with(String::from_utf8(script)?, Status::Done)
}

/// A program with a strategy of its own has a name of its own. Only a plain one may go into a script.
fn program_name() -> String {
    let path = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_plain { name.into_owned() } else { "shtirlits".into() }
}
