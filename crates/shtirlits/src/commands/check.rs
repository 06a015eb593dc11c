//! `check`: a drop-in for a testlib checker. Like one, it reports on standard error.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use judge::{Ruling, read_saved, rule};

use crate::args::Check;
use crate::input::{Input, is_dash};
use crate::tell;

/// testlib's exit statuses.
pub(crate) enum Status {
    Accepted = 0,
    WrongAnswer = 1,
    Malformed = 2,
    Failure = 3,
}

pub(crate) fn run(args: &Check) -> Result<Status> {
    let paths = [&args.input, &args.output].into_iter().chain(&args.answer);
    ensure!(paths.filter(|path| is_dash(path)).count() < 2, "only one file can be standard input");
    let puzzle = Input::open(&args.input)?.puzzle(args.cap.max_army, "check takes one puzzle")?;
    let read = |path: &Path| {
        let Input { name, bytes } = Input::open(path)?;
        read_saved(bytes, &puzzle).with_context(|| format!("cannot read {name}"))
    };
    let (output, reference) = (read(&args.output)?, args.answer.as_deref().map(read).transpose()?);
    let (status, message) =
        match rule(&puzzle, &output, reference.as_deref(), &args.patience.budget())? {
            Ruling::Accepted => (Status::Accepted, "ok".into()),
            Ruling::WrongArmies(why, core) => {
                let core = core.map(|core| core.to_string()).unwrap_or_default();
                (Status::WrongAnswer, format!("wrong answer: {why}\n{core}"))
            }
            Ruling::Refuted(armies) => (
                Status::WrongAnswer,
                format!("wrong answer: it says NO SOLUTION, but these armies fit:\n{armies}"),
            ),
            Ruling::Malformed(why) => (Status::Malformed, format!("wrong output format: {why}")),
        };
    tell(message.trim_end());
    Ok(status)
}
