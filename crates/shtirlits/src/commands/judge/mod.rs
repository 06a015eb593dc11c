//! `judge`: runs someone's solution, and tells them what went wrong.

mod json;
mod report;
mod rows;

use std::ffi::OsString;
use std::io;
use std::slice;

use anyhow::{Result, bail, ensure};
use clap::Args;
use shtirlits_judge::{
    Judgement, Kind, Limits, Ruling, Session, Test, default_set, exhaustive_set,
};
use solver_suite::{MAX_ARMY, printable};

use crate::args::{Cap, Judge, JudgeFormat, NamedCommand};
use crate::output::finish_with;
use crate::progress::Tally;
use crate::puzzle_files::{NO_CAP, PuzzleFiles};
use crate::status::{Status, tell};
use rows::Row;

const ABOUT_JOBS: &str = "; if its runs share no file, --jobs N is faster";

pub(crate) fn run(args: &Judge) -> Result<Status> {
    refuse_stray_option(&args.command)?;
    let mut tests = Tests::chosen(args)?;
    if !args.programs.is_empty() {
        return judge_each(&args.programs, &mut tests, args);
    }
    if args.format == JudgeFormat::Csv {
        let name = report::command_line(&args.command);
        return judge_each(&[NamedCommand { name, words: args.command.clone() }], &mut tests, args);
    }
    judge_one(&mut tests, args)
}

/// Reports on one program in full.
fn judge_one(tests: &mut Tests, args: &Judge) -> Result<Status> {
    let session = session(&args.command, args);
    let tally = tally(tests.count(), args);
    let judgement = session.judge(tests.each()?, || tally.add_one())?;
    drop(tally);

    let report = match args.format {
        JudgeFormat::Json => json::as_json(&judgement, session),
        _ => report::as_text(&judgement, session),
    };
    let status = finish_with(report, status_of(&judgement))?;
    if let Some(hint) = judgement.failure.and_then(|first| first.hint) {
        tell(format_args!("hint: {hint}"));
    }
    Ok(status)
}

/// Gives each program a row, and says on standard error what went wrong with each.
fn judge_each(programs: &[NamedCommand], tests: &mut Tests, args: &Judge) -> Result<Status> {
    for (place, NamedCommand { name, .. }) in programs.iter().enumerate() {
        let is_new = programs[..place].iter().all(|earlier| earlier.name != *name);
        ensure!(is_new, "two programs are named {name:?}");
    }
    let tally = tally(tests.count() * programs.len() as u64, args);
    let mut rows = Vec::new();
    let mut statuses = Vec::new();
    for (done, NamedCommand { name, words }) in (1..).zip(programs) {
        match session(words, args).judge(tests.each()?, || tally.add_one()) {
            Ok(judgement) => {
                statuses.push(status_of(&judgement));
                rows.push(Row::of_judgement(name, judgement));
            }
            Err(error) if error.kind() == io::ErrorKind::Unsupported => return Err(error.into()),
            Err(error) => {
                statuses.push(Status::Wrong);
                rows.push(Row::of_error(name, &error));
            }
        }
        // A program that fails is spared the rest of its tests.
        tally.set(done * tests.count());
    }
    drop(tally);

    let gravest =
        [Status::Wrong, Status::GaveUp].into_iter().find(|status| statuses.contains(status));
    let status = finish_with(rows::render(&rows, args.format)?, gravest.unwrap_or(Status::Done))?;
    for row in &rows {
        for line in row.reason.iter().flat_map(|reason| reason.lines()) {
            tell(printable(&format!("{}: {line}", row.program)));
        }
    }
    Ok(status)
}

fn session<'a>(command: &'a [OsString], args: &Judge) -> Session<'a> {
    let limits = Limits { time: args.time_limit, memory_kb: args.memory_limit };
    Session { command, limits, keeps_going: args.keep_going, jobs: args.jobs }
}

fn tally(runs: u64, args: &Judge) -> Tally {
    Tally::new(Some(runs), "tests", if args.jobs.get() == 1 { ABOUT_JOBS } else { "" })
}

fn status_of(judgement: &Judgement) -> Status {
    match judgement.failed_tests.iter().map(|test| test.ruling).min() {
        None => Status::Done,
        Some(Ruling::Unconfirmed) => Status::GaveUp,
        Some(_) => Status::Wrong,
    }
}

/// The tests that every program gets.
enum Tests {
    BuiltIn(Vec<Test>),
    Own(PuzzleFiles),
}

impl Tests {
    fn chosen(args: &Judge) -> Result<Self> {
        let Some(path) = &args.tests else {
            return Ok(Self::BuiltIn(if args.exhaustive {
                exhaustive_set()
            } else {
                default_set()
            }));
        };
        let files = PuzzleFiles::read(slice::from_ref(path), &Cap { max_army: MAX_ARMY })?;
        ensure!(!files.has_cap, "a test has a max_army below 9: {NO_CAP}");
        Ok(Self::Own(files))
    }

    fn count(&self) -> u64 {
        match self {
            Self::BuiltIn(tests) => tests.len() as u64,
            Self::Own(files) => files.count,
        }
    }

    fn each(&mut self) -> Result<Box<dyn Iterator<Item = io::Result<Test>> + '_>> {
        Ok(match self {
            Self::BuiltIn(tests) => Box::new(tests.iter().cloned().map(Ok)),
            Self::Own(files) => Box::new(files.puzzles()?.map(|(file, puzzle)| {
                Ok(Test { kind: Kind::Own, puzzle: puzzle?, source: Some(file.into()) })
            })),
        })
    }
}

/// In `judge ./mine --tests DIR` the option would go to the program, which could then be accepted
/// without those tests.
fn refuse_stray_option(command: &[OsString]) -> Result<()> {
    let before_command = std::env::args_os().nth_back(command.len());
    if before_command.is_some_and(|word| word == "--") {
        return Ok(());
    }
    if let Some(option) = command.iter().find(|word| is_option(word)) {
        bail!(
            "{} follows the program; put it before the program if it is for the judge, or else put -- before the program",
            option.display()
        );
    }
    Ok(())
}

fn is_option(word: &OsString) -> bool {
    let Some(option) = word.to_str().and_then(|word| word.strip_prefix("--")) else { return false };
    let name = option.split_once('=').map_or(option, |(name, _)| name);
    let grammar = Judge::augment_args(clap::Command::new("judge"));
    grammar.get_arguments().any(|option| option.get_long() == Some(name))
}
