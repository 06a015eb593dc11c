//! `judge`: runs someone's solution, and tells them what went wrong.

mod own_tests;
mod report;

use std::ffi::OsString;
use std::io;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail, ensure};
use clap::Args;
use shtirlits_judge::{
    Judgement, Kind, Limits, OnFailure, Settings, Test, Verdict, default_set, exhaustive_set, judge,
};

use crate::args::{Judge, JudgeFormat};
use crate::output::finish_with;
use crate::progress;
use crate::status::{Status, tell};

const ABOUT_JOBS: &str = "; if its runs share no file, --jobs N is faster";

pub(crate) fn run(args: &Judge) -> Result<Status> {
    refuse_stray_option(&args.command)?;
    let judgement = if let Some(path) = &args.tests {
        let stock = own_tests::read(path)?;
        ensure!(
            !stock.has_cap,
            "a test has a max_army below 9, and the text that a program reads holds no cap"
        );
        let count = stock.len();
        let tests = stock.into_puzzles()?.map(|entry| {
            entry.map(|own| Test { kind: Kind::Own, puzzle: own.puzzle, source: Some(own.file) })
        });
        run_tests(args, count, tests)?
    } else {
        let tests = if args.exhaustive { exhaustive_set() } else { default_set() };
        run_tests(args, tests.len() as u64, tests.into_iter().map(Ok))?
    };

    let report = match args.format {
        JudgeFormat::Json => report::as_json(&judgement, args),
        JudgeFormat::Table => report::as_text(&judgement, args),
    };
    let status = finish_with(report.as_bytes(), status(&judgement))?;
    if let Some(hint) = judgement.first_failure.and_then(|first| first.hint) {
        tell(format_args!("hint: {hint}"));
    }
    Ok(status)
}

fn run_tests(
    args: &Judge,
    count: u64,
    tests: impl Iterator<Item = io::Result<Test>> + Send,
) -> io::Result<Judgement> {
    let settings = Settings {
        limits: Limits { time: args.time_limit, memory_kb: args.memory_limit },
        on_failure: if args.keep_going { OnFailure::KeepGoing } else { OnFailure::Stop },
        jobs: args.jobs,
    };
    let advice = if args.jobs.get() == 1 { ABOUT_JOBS } else { "" };
    progress::count(Some(count), "tests", advice, |done| {
        judge(&args.command, settings, tests, || _ = done.fetch_add(1, Relaxed))
    })
}

fn status(judgement: &Judgement) -> Status {
    let verdicts = judgement.failures.values().flat_map(|counts| counts.keys());
    match verdicts.min() {
        None => Status::Done,
        Some(Verdict::Unconfirmed) => Status::GaveUp,
        Some(_) => Status::Wrong,
    }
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
