//! `judge`: runs someone's solution, and tells them what went wrong.

use std::ffi::OsString;

use anyhow::Result;
use judge::{Failure, Judgement, Limits, Program, Test, Verdict};
use serde_json::json;
use shtirlits_tables::Seconds;

use crate::args::{Judge, JudgeFormat};
use crate::json::cells;
use crate::output::{finish_with, printable};
use crate::{Status, progress, tell};

/// How much of a program's output a report shows.
const SHOWN_LINES: usize = 12;
const SHOWN_COLUMNS: usize = 160;

pub(crate) fn run(args: &Judge) -> Result<Status> {
    let mut program = Program::new(
        &args.command,
        Limits { time: args.time_limit, memory_kb: args.memory_limit },
    )?;
    let tests = if args.exhaustive { judge::exhaustive_set() } else { judge::default_set() };
    let bar = progress::bar(Some(tests.len() as u64), "tests");
    let judgement = judge::judge(&mut program, &tests, || bar.inc(1))?;
    drop(bar);

    let report = match (args.format, &judgement.failure) {
        (JudgeFormat::Json, _) => as_json(&judgement, &args.command),
        (JudgeFormat::Table, None) => success(&judgement),
        (JudgeFormat::Table, Some(failure)) => explanation(failure, judgement.tests, &args.command),
    };
    let status = finish_with(
        report.as_bytes(),
        if judgement.failure.is_some() { Status::Wrong } else { Status::Done },
    )?;
    if judgement.failure.is_some_and(|failure| {
        failure.verdict == Verdict::MemoryLimit && failure.test.puzzle.shape().cells() == 1
    }) {
        tell(
            "hint: an interpreter or a virtual machine may need that much just to start; to judge the rest, raise the limit, as in --memory-limit 262144",
        );
    }
    Ok(status)
}

fn success(judgement: &Judgement) -> String {
    let slowest = judgement.slowest.map(|test| test.puzzle.to_string()).unwrap_or_default();
    format!(
        "AC: passed all {} tests\npeak memory: {} KB\nslowest test: {} of CPU time on\n{}",
        judgement.tests,
        judgement.max_kb,
        Seconds(judgement.max_time),
        indented(&slowest),
    )
}

fn explanation(failure: &Failure, number: usize, command: &[OsString]) -> String {
    let Failure { test, run, verdict, reason, core } = failure;
    let mut text = format!("{} on test {number} ({}): {reason}\n", verdict.code(), test.kind);
    text += &format!("\ninput:\n{}", indented(&test.puzzle.to_string()));
    text += &format!("the program printed:\n{}", indented(&run.stdout));
    if !run.stderr.is_empty() {
        text += &format!("and on standard error:\n{}", indented(&run.stderr));
    }
    text += &format!("a right answer:\n{}", indented(&test.answer().to_string()));
    if let Some(core) = core {
        text += &format!("because:\n{}", indented(&core.to_string()));
    }
    text + &format!("to replay:\n    {}\n", replay(test, command))
}

fn as_json(judgement: &Judgement, command: &[OsString]) -> String {
    let mut report = json!({
        "verdict": judgement.failure.as_ref().map_or("AC", |failure| failure.verdict.code()),
        "tests": judgement.tests,
        "max_seconds": judgement.max_time.as_secs_f64(),
        "max_kb": judgement.max_kb,
    });
    if let Some(Failure { test, run, reason, core, .. }) = &judgement.failure {
        report["input"] = json!(test.puzzle.to_string());
        report["output"] = json!(run.stdout);
        report["reason"] = json!(reason);
        report["answer"] = json!(test.answer().to_string());
        report["replay"] = json!(replay(test, command));
        if let Some(core) = core {
            report["core"] = json!(cells(core));
        }
    }
    format!("{report:#}\n")
}

/// A line for a POSIX shell that runs the program on this test.
fn replay(test: &Test, command: &[OsString]) -> String {
    let words: Vec<String> = command.iter().map(quoted).collect();
    format!("printf '{}' | {}", test.puzzle.to_string().replace('\n', "\\n"), words.join(" "))
}

fn quoted(word: &OsString) -> String {
    match word.to_str().and_then(|word| shlex::try_quote(word).ok()) {
        Some(word) => word.into_owned(),
        // Bytes that are not text can only be spelt out.
        None => {
            let octal: String =
                word.as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}")).collect();
            format!("\"$(printf '{octal}')\"")
        }
    }
}

fn indented(text: &str) -> String {
    let shown = |line: &str| printable(&line.chars().take(SHOWN_COLUMNS).collect::<String>());
    let mut lines: Vec<String> = text.lines().take(SHOWN_LINES).map(shown).collect();
    if text.is_empty() {
        lines.push("(nothing)".into());
    } else if text.lines().nth(SHOWN_LINES).is_some()
        || text.lines().any(|line| line.len() > SHOWN_COLUMNS)
    {
        lines.push("(and more)".into());
    }
    lines.iter().map(|line| format!("    {line}\n")).collect()
}
