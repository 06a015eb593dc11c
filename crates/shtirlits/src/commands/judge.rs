//! `judge`: runs someone's solution, and tells them what went wrong.

use std::ffi::OsString;

use anyhow::Result;
use serde_json::json;
use shtirlits_judge::{
    Failure, Judgement, Limits, OnFailure, Test, default_set, exhaustive_set, judge, memory_hint,
};
use shtirlits_tables::{Seconds, Table};

use crate::args::{Judge, JudgeFormat};
use crate::json::cells;
use crate::output::{finish_with, printable};
use crate::progress::Tally;
use crate::{Status, tell};

/// How much of a program's output a report shows.
const SHOWN_LINES: usize = 12;
const SHOWN_COLUMNS: usize = 160;

pub(crate) fn run(args: &Judge) -> Result<Status> {
    let options = ["--time-limit", "--memory-limit", "--exhaustive", "--keep-going", "--format"];
    let is_option = |word: &&OsString| {
        word.to_str()
            .and_then(|word| word.split('=').next())
            .is_some_and(|name| options.contains(&name))
    };
    if let Some(late) = args.command.iter().find(is_option) {
        tell(format_args!(
            "note: {} follows the program, so it is passed to the program",
            late.display()
        ));
    }
    let limits = Limits { time: args.time_limit, memory_kb: args.memory_limit };
    let on_failure = if args.keep_going { OnFailure::KeepGoing } else { OnFailure::Stop };
    let tests = if args.exhaustive { exhaustive_set() } else { default_set() };
    let tally = Tally::new(Some(tests.len() as u64), "tests");
    let judgement = judge(&args.command, limits, &tests, on_failure, || tally.step())?;
    drop(tally);

    let report = match (args.format, &judgement.failure) {
        (JudgeFormat::Json, _) => as_json(&judgement, args),
        (JudgeFormat::Table, None) => success(&judgement),
        (JudgeFormat::Table, Some(failure)) => {
            let first = explanation(failure, judgement.passed_first + 1, &args.command);
            if args.keep_going { first + &summary(&judgement, &tests) } else { first }
        }
    };
    let status = if judgement.failure.is_some() { Status::Wrong } else { Status::Done };
    let status = finish_with(report.as_bytes(), status)?;
    if judgement.is_unsteady {
        tell(
            "note: a test failed beside others and passed alone, so the rest ran one at a time; the program may share a file between runs, or not always do the same",
        );
    }
    if let Some(hint) = judgement.failure.and_then(|failure| memory_hint(&args.command, &failure)) {
        tell(format_args!("hint: {hint}"));
    }
    Ok(status)
}

fn failed(judgement: &Judgement) -> usize {
    judgement.failures.values().flat_map(|counts| counts.values()).sum()
}

fn summary(judgement: &Judgement, tests: &[Test]) -> String {
    let mut table = Table::new(["kind", "tests", "failed"]);
    for (&kind, counts) in &judgement.failures {
        let counts: Vec<_> =
            counts.iter().map(|(verdict, count)| format!("{count} {}", verdict.code())).collect();
        let total = tests.iter().filter(|test| test.kind == kind).count();
        table.push([kind.to_string(), total.to_string(), counts.join(", ")]);
    }
    format!(
        "\nfailed {} of {} tests:\n{}",
        failed(judgement),
        judgement.tests,
        indented(&table.plain())
    )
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

fn as_json(judgement: &Judgement, args: &Judge) -> String {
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
        report["replay"] = json!(replay(test, &args.command));
        if let Some(core) = core {
            report["core"] = json!(cells(core));
        }
    }
    if args.keep_going {
        let records = judgement.failures.iter().flat_map(|(kind, counts)| {
            counts.iter().map(|(verdict, count)| json!({"kind": kind.to_string(), "verdict": verdict.code(), "tests": count}))
        });
        report["failed"] = json!(failed(judgement));
        report["failures"] = records.collect();
    }
    format!("{report:#}\n")
}

/// A line for a POSIX shell that runs the program on this test, from a file as here.
fn replay(test: &Test, command: &[OsString]) -> String {
    let words: Vec<String> = command.iter().map(quoted).collect();
    let input = test.puzzle.to_string().replace('\n', "\\n");
    format!("f=$(mktemp) && printf '{input}' > \"$f\" && {} < \"$f\"", words.join(" "))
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
