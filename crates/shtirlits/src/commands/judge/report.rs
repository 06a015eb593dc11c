//! A judgement as text, or as JSON.

use std::collections::BTreeMap;
use std::ffi::OsString;

use serde_json::json;
use shtirlits_judge::{FailedTest, Failure, Judgement, Kind, Ruling, Session, Test, quoted};
use solver_suite::{Core, Explanation, Outcome, Seconds, Table, printable, printf};

use crate::json::cells;

/// How much the text shows of a puzzle, an answer or a program's output.
const SHOWN_LINES: usize = 12;
const SHOWN_COLUMNS: usize = 160;

/// The command that replays a larger test would fill the screen.
const MOST_CELLS_TO_REPLAY: usize = 400;

pub(super) fn as_text(judgement: &Judgement, session: Session) -> String {
    let Some(failure) = &judgement.failure else { return success(judgement) };
    let first = explanation(&judgement.failed_tests[0], failure, session);
    if session.keeps_going { first + &list(judgement) + &summary(judgement) } else { first }
}

pub(super) fn as_json(judgement: &Judgement, session: Session) -> String {
    let (failure, failed) = (judgement.failure.as_ref(), &judgement.failed_tests);
    let of_failure = failure.map(|failure @ Failure { test, run, fault, .. }| {
        json!({
            "input": test.puzzle.to_string(), "file": test.source,
            "output": run.stdout, "stderr": run.stderr,
            "reason": fault.reason, "repeated": failure.has_repeated, "hint": failure.hint,
            "answer": test.answer().to_string(), "core": core(failure).map(cells),
            "replay": replay(test, session),
        })
    });
    let mut report = of_failure.unwrap_or(json!({}));
    report.as_object_mut().into_iter().for_each(|all| all.retain(|_, value| !value.is_null()));
    report["verdict"] = json!(failure.map_or("AC".into(), |own| own.fault.verdict.to_string()));
    report["tests"] = json!(judgement.total());
    report["max_seconds"] = json!(judgement.max_time.as_secs_f64());
    report["max_kb"] = json!(judgement.max_kb);
    if session.keeps_going {
        report["failed"] = json!(failed.len());
        report["failed_tests"] = failed.iter().map(|FailedTest { number, verdict, kind, source, puzzle }| {
            let (verdict, kind) = (verdict.to_string(), kind.to_string());
            json!({"test": number, "verdict": verdict, "kind": kind, "file": source, "puzzle": puzzle})
        }).collect();
        report["failures"] = tally(failed).into_iter().flat_map(|(kind, counts)| {
            counts.into_iter().map(move |(verdict, count)| json!({"kind": kind.to_string(), "verdict": verdict.to_string(), "tests": count}))
        }).collect();
    }
    format!("{report:#}\n")
}

fn success(judgement: &Judgement) -> String {
    let passed = match judgement.total() {
        1 => "the one test".into(),
        tests => format!("all {tests} tests"),
    };
    let (kb, time) = (judgement.max_kb, Seconds(judgement.max_time));
    format!("AC: passed {passed}\npeak memory: {kb} KB\nslowest test: {time} of CPU time on\n")
        + &excerpt(&judgement.slowest)
}

fn explanation(line: &FailedTest, failure: &Failure, session: Session) -> String {
    let (Failure { test, run, fault, .. }, FailedTest { number, verdict, .. }) = (failure, line);
    let mut text = format!("{verdict} on test {number} ({}): {}\n", origin(line), fault.reason);
    text += &format!("\ninput:\n{}", excerpt(&test.puzzle.to_string()));
    text += &format!("the program printed:\n{}", excerpt(&run.stdout));
    if !run.stderr.is_empty() {
        text += &format!("and on standard error:\n{}", indented(&run.stderr.replace('\t', "    ")));
    }
    if let answer @ (Outcome::Solved(_) | Outcome::NoSolution) = test.answer() {
        text += &format!("a right answer:\n{}", excerpt(&answer.to_string()));
    }
    text.extend(core(failure).map(|core| format!("because:\n{}", excerpt(&core.to_string()))));
    if test.puzzle.shape().cells() > MOST_CELLS_TO_REPLAY {
        return text + "--format json gives the whole input, and a command that replays it\n";
    }
    text += &format!("to judge this test alone:\n    {}\n", judge_alone(test, session));
    text + &format!("to replay:\n    {}\n", replay(test, session))
}

/// Why there is no solution, if the program printed armies all the same.
fn core(failure: &Failure) -> Option<&Core> {
    let Explanation::NoSolution(core) = failure.fault.evidence.as_deref()? else { return None };
    Some(core)
}

fn origin(test: &FailedTest) -> String {
    test.source.as_deref().map_or_else(|| test.kind.to_string(), printable)
}

fn list(judgement: &Judgement) -> String {
    let mut table = Table::new(["test", "verdict", "from", "puzzle"]);
    for test @ FailedTest { number, verdict, puzzle, .. } in &judgement.failed_tests {
        table.push([number.to_string(), verdict.to_string(), origin(test), puzzle.clone()]);
    }
    format!("\nthe failed tests:\n{}", indented(&table.plain()))
}

fn summary(judgement: &Judgement) -> String {
    let mut table = Table::new(["kind", "tests", "failed"]);
    for (kind, counts) in tally(&judgement.failed_tests) {
        let counts =
            Vec::from_iter(counts.iter().map(|(verdict, count)| format!("{count} {verdict}")));
        table.push([kind.to_string(), judgement.tests[&kind].to_string(), counts.join(", ")]);
    }
    let (failed, tests) = (judgement.failed_tests.len(), judgement.total());
    format!("\nfailed {failed} of {tests} tests:\n{}", indented(&table.plain()))
}

/// How many tests of each kind got each verdict.
fn tally(tests: &[FailedTest]) -> BTreeMap<Kind, BTreeMap<Ruling, usize>> {
    let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
    for test in tests {
        *all.entry(test.kind).or_default().entry(test.verdict).or_default() += 1;
    }
    all
}

/// A line for a POSIX shell that runs the program on this test, from a file as the judge does.
fn replay(test: &Test, session: Session) -> String {
    format!(
        "f=$(mktemp) && {} > \"$f\" && {} < \"$f\"",
        printf(&test.puzzle),
        command_line(session.command)
    )
}

/// A line for a POSIX shell that judges the program on this test only, under the same limits.
fn judge_alone(test: &Test, session: Session) -> String {
    let (seconds, kb) = (session.limits.time.as_secs_f64(), session.limits.memory_kb);
    let options = format!("--time-limit {seconds} --memory-limit {kb} --tests -");
    format!(
        "{} | shtirlits judge {options} -- {}",
        printf(&test.puzzle),
        command_line(session.command)
    )
}

pub(super) fn command_line(command: &[OsString]) -> String {
    let words: Vec<String> = command.iter().map(|word| quoted(word)).collect();
    words.join(" ")
}

/// The top left corner of a text, indented.
fn excerpt(text: &str) -> String {
    let cut = |line: &str| String::from_iter(line.chars().take(SHOWN_COLUMNS)) + "\n";
    let shown: String = text.lines().take(SHOWN_LINES).map(cut).collect();
    let more = if shown.lines().eq(text.lines()) { "" } else { "(and more)" };
    indented(&if text.is_empty() { "(nothing)".into() } else { shown + more })
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {}\n", printable(line))).collect()
}
