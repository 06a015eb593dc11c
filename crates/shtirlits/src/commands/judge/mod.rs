//! `judge`: runs someone's solution, and tells them what went wrong.

mod own_tests;
mod report;

use std::ffi::OsString;

use anyhow::{Result, bail, ensure};
use clap::Args;
use shtirlits_judge::{Kind, Limits, Session, Test, Verdict, default_set, exhaustive_set};

use crate::args::{Judge, JudgeFormat};
use crate::output::finish_with;
use crate::progress::Tally;
use crate::sets::NO_CAP;
use crate::status::{Status, tell};

const ABOUT_JOBS: &str = "; if its runs share no file, --jobs N is faster";

pub(crate) fn run(args: &Judge) -> Result<Status> {
    refuse_stray_option(&args.command)?;
    let limits = Limits { time: args.time_limit, memory_kb: args.memory_limit };
    let session =
        Session { command: &args.command, limits, keeps_going: args.keep_going, jobs: args.jobs };
    let advice = if args.jobs.get() == 1 { ABOUT_JOBS } else { "" };
    let judgement = if let Some(path) = &args.tests {
        let own = own_tests::read(path)?;
        ensure!(!own.has_cap, "a test has a max_army below 9: {NO_CAP}");
        let tally = Tally::new(own.count(), "tests", advice);
        let tests = own.labelled(|file, _| file.name.clone()).map(|(file, read)| {
            Ok(Test { kind: Kind::Own, puzzle: read?.into_puzzle(), source: Some(file) })
        });
        session.judge(tests, || tally.add_one())?
    } else {
        let tests = if args.exhaustive { exhaustive_set() } else { default_set() };
        let tally = Tally::new(Some(tests.len() as u64), "tests", advice);
        session.judge(tests.into_iter().map(Ok), || tally.add_one())?
    };

    let report = match args.format {
        JudgeFormat::Json => report::as_json(&judgement, session),
        JudgeFormat::Table => report::as_text(&judgement, session),
    };
    let status = match judgement.failed_tests.iter().map(|test| test.verdict).min() {
        None => Status::Done,
        Some(Verdict::Unconfirmed) => Status::GaveUp,
        Some(_) => Status::Wrong,
    };
    finish_with(report, status)?;
    if let Some(hint) = judgement.failure.and_then(|first| first.hint) {
        tell(format_args!("hint: {hint}"));
    }
    Ok(status)
}

/// In `judge ./mine --tests DIR` the option would go to the program, which could then be accepted
/// without those tests.
fn refuse_stray_option(command: &[OsString]) -> Result<()> {
    let before_command = std::env::args_os().nth_back(command.len());
    let is_set_apart = before_command.is_some_and(|word| word == "--");
    match command.iter().find(|word| is_option(word)) {
        Some(option) if !is_set_apart => bail!(
            "{} follows the program; put it before the program if it is for the judge, or else \
             put -- before the program",
            option.display()
        ),
        _ => Ok(()),
    }
}

fn is_option(word: &OsString) -> bool {
    let name = word.to_str().and_then(|word| word.strip_prefix("--")?.split('=').next());
    let grammar = Judge::augment_args(clap::Command::new("judge"));
    name.is_some() && grammar.get_arguments().any(|option| option.get_long() == name)
}
