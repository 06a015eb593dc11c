//! The judgements of several programs, one row for each.

use std::io;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use shtirlits_judge::Judgement;
use solver_suite::{Seconds, Table};

use crate::args::JudgeFormat;
use crate::spreadsheet;

/// This is also the form of the JSON and the CSV.
#[derive(Clone, Serialize)]
pub(super) struct Row {
    pub(super) program: String,
    /// That of its first failure.
    verdict: String,
    passed: usize,
    tests: usize,
    /// The first that it failed.
    puzzle: Option<String>,
    max_seconds: Option<f64>,
    max_kb: Option<u64>,
    /// What went wrong, with any hint on a line of its own.
    pub(super) reason: Option<String>,
}

impl Row {
    pub(super) fn of_judgement(program: &str, judgement: Judgement) -> Self {
        let tests = judgement.total();
        let first_failed = judgement.failed_tests.first();
        let reason = judgement.failure.map(|failure| match failure.hint {
            Some(hint) => format!("{}\nhint: {hint}", failure.rejection.reason),
            None => failure.rejection.reason,
        });
        Self {
            program: program.into(),
            verdict: first_failed.map_or("AC".into(), |test| test.ruling.to_string()),
            passed: tests - judgement.failed_tests.len(),
            tests,
            puzzle: first_failed.map(|test| test.puzzle.clone()),
            max_seconds: Some(judgement.max_time.as_secs_f64()),
            max_kb: Some(judgement.max_kb),
            reason,
        }
    }

    /// For a program that could not be run.
    pub(super) fn of_error(program: &str, error: &io::Error) -> Self {
        Self {
            program: program.into(),
            verdict: "NOT-RUN".into(),
            passed: 0,
            tests: 0,
            puzzle: None,
            max_seconds: None,
            max_kb: None,
            reason: Some(error.to_string()),
        }
    }
}

pub(super) fn render(rows: &[Row], format: JudgeFormat) -> Result<String> {
    match format {
        JudgeFormat::Table => Ok(table(rows).plain()),
        JudgeFormat::Json => Ok(serde_json::to_string_pretty(rows)? + "\n"),
        JudgeFormat::Csv => csv(rows),
    }
}

fn table(rows: &[Row]) -> Table {
    let mut table =
        Table::new(["program", "verdict", "passed", "first failure", "worst time", "peak memory"]);
    for row in rows {
        let time = row.max_seconds.map(|seconds| Seconds(Duration::from_secs_f64(seconds)));
        table.push([
            row.program.clone(),
            row.verdict.clone(),
            format!("{}/{}", row.passed, row.tests),
            row.puzzle.clone().unwrap_or("-".into()),
            time.map_or("-".into(), |time| time.to_string()),
            row.max_kb.map_or("-".into(), |kb| format!("{kb} KB")),
        ]);
    }
    table
}

/// A reason may quote what the program printed, so it is made safe as a name is.
fn csv(rows: &[Row]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let program = spreadsheet::as_text(&row.program);
        let reason =
            row.reason.as_ref().map(|reason| spreadsheet::as_text(&reason.replace('\n', "; ")));
        csv.serialize(Row { program, reason, ..row.clone() })?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}
