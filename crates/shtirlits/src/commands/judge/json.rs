//! The judgement of one program, as JSON.

use serde_json::{Value, json};
use shtirlits_judge::{FailedTest, Failure, Judgement, Session};

use super::report::{core, replay, tally};
use crate::json::cells;

pub(super) fn as_json(judgement: &Judgement, session: Session) -> String {
    let mut report = json!({
        "verdict": "AC",
        "tests": judgement.total(),
        "max_seconds": judgement.max_time.as_secs_f64(),
        "max_kb": judgement.max_kb,
    });
    if let Some(failure) = &judgement.failure {
        add_failure(&mut report, failure, session);
    }
    if session.keeps_going {
        let failed = &judgement.failed_tests;
        report["failed"] = json!(failed.len());
        report["failed_tests"] = failed.iter().map(of_failed_test).collect();
        report["failures"] = counts_by_kind(failed).into();
    }
    format!("{report:#}\n")
}

fn add_failure(report: &mut Value, failure: &Failure, session: Session) {
    let Failure { test, run, rejection, .. } = failure;
    report["verdict"] = json!(rejection.ruling.to_string());
    report["reason"] = json!(rejection.reason);
    report["input"] = json!(test.puzzle.to_string());
    report["output"] = json!(run.stdout);
    report["stderr"] = json!(run.stderr);
    report["answer"] = json!(test.answer().to_string());
    report["repeated"] = json!(failure.has_repeated);
    report["replay"] = json!(replay(test, session));
    if let Some(file) = &test.source {
        report["file"] = json!(file);
    }
    if let Some(hint) = &failure.hint {
        report["hint"] = json!(hint);
    }
    if let Some(core) = core(failure) {
        report["core"] = json!(cells(core));
    }
}

fn of_failed_test(test: &FailedTest) -> Value {
    json!({
        "test": test.number,
        "verdict": test.ruling.to_string(),
        "kind": test.kind.to_string(),
        "file": test.source,
        "puzzle": test.puzzle,
    })
}

fn counts_by_kind(failed: &[FailedTest]) -> Vec<Value> {
    let mut all = Vec::new();
    for (kind, counts) in tally(failed) {
        for (ruling, count) in counts {
            all.push(
                json!({"kind": kind.to_string(), "verdict": ruling.to_string(), "tests": count}),
            );
        }
    }
    all
}
