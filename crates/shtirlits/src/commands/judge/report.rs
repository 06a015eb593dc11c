//! A judgement as text, or as JSON.

use serde_json::json;
use shtirlits_judge::{FailedTest, Failure, FirstFailure, Judgement, Test, Verdict, quoted};
use solver_suite::{Outcome, Seconds, Table};

use crate::args::Judge;
use crate::json::cells;
use crate::output::printable;

/// How much the text shows of a puzzle, an answer or a program's output.
const SHOWN_LINES: usize = 12;
const SHOWN_COLUMNS: usize = 160;

/// The command that replays a larger test would fill the screen.
const MOST_CELLS_TO_REPLAY: usize = 400;

pub(super) fn as_text(judgement: &Judgement, args: &Judge) -> String {
    let Some(first) = &judgement.first_failure else { return success(judgement) };
    let first = explanation(first, args);
    if args.keep_going { first + &list(judgement) + &summary(judgement) } else { first }
}

pub(super) fn as_json(judgement: &Judgement, args: &Judge) -> String {
    let mut report = json!({
        "verdict": "AC",
        "tests": counted(judgement),
        "max_seconds": judgement.max_time.as_secs_f64(),
        "max_kb": judgement.max_kb,
    });
    if let Some(first) = &judgement.first_failure {
        let Failure { test, run, verdict, core, .. } = &first.failure;
        report["verdict"] = json!(verdict.to_string());
        report["input"] = json!(test.puzzle.to_string());
        report["output"] = json!(run.stdout);
        report["stderr"] = json!(run.stderr);
        report["reason"] = json!(reason(first, args));
        report["repeated"] = json!(first.has_repeated);
        report["answer"] = json!(first.answer.to_string());
        report["replay"] = json!(replay(test, args));
        if let Some(core) = core {
            report["core"] = json!(cells(core));
        }
        if let Some(source) = &test.source {
            report["file"] = json!(source);
        }
        if let Some(hint) = &first.hint {
            report["hint"] = json!(hint);
        }
    }
    if args.keep_going {
        let records = judgement.failures.iter().flat_map(|(kind, counts)| {
            counts.iter().map(|(verdict, count)| json!({"kind": kind.to_string(), "verdict": verdict.to_string(), "tests": count}))
        });
        report["failed"] = json!(judgement.failed_tests.len());
        report["failed_tests"] = judgement.failed_tests.iter().map(|FailedTest { number, verdict, kind, source, puzzle }| {
            let (verdict, kind) = (verdict.to_string(), kind.to_string());
            json!({"test": number, "verdict": verdict, "kind": kind, "file": source, "puzzle": puzzle})
        }).collect();
        report["failures"] = records.collect();
    }
    format!("{report:#}\n")
}

fn success(judgement: &Judgement) -> String {
    let slowest =
        judgement.slowest.as_ref().map(|test| test.puzzle.to_string()).unwrap_or_default();
    let passed = match counted(judgement) {
        1 => "the one test".into(),
        tests => format!("all {tests} tests"),
    };
    format!(
        "AC: passed {passed}\npeak memory: {} KB\nslowest test: {} of CPU time on\n{}",
        judgement.max_kb,
        Seconds(judgement.max_time),
        excerpt(&slowest),
    )
}

fn reason(FirstFailure { failure, has_repeated, .. }: &FirstFailure, args: &Judge) -> String {
    if *has_repeated {
        return failure.reason.clone();
    }
    let cause = match failure.verdict {
        Verdict::TimeLimit => "a time near the limit, or an uninitialised variable,",
        _ if args.jobs.get() > 1 => "a file that the jobs share, or an uninitialised variable,",
        _ => "an uninitialised variable",
    };
    format!(
        "{}. It did not repeat when the test was run again; {cause} can do that",
        failure.reason
    )
}

fn explanation(first: &FirstFailure, args: &Judge) -> String {
    let Failure { test, run, verdict, core, .. } = &first.failure;
    let origin = test.source.as_deref().map_or_else(|| test.kind.to_string(), printable);
    let mut text =
        format!("{verdict} on test {} ({origin}): {}\n", first.number, reason(first, args));
    text += &format!("\ninput:\n{}", excerpt(&test.puzzle.to_string()));
    text += &format!("the program printed:\n{}", excerpt(&run.stdout));
    if !run.stderr.is_empty() {
        let lines = run.stderr.replace('\t', "    ");
        text +=
            &format!("and on standard error:\n{}", String::from_iter(lines.lines().map(indented)));
    }
    if !matches!(first.answer, Outcome::Unknown(_)) {
        text += &format!("a right answer:\n{}", excerpt(&first.answer.to_string()));
    }
    if let Some(core) = core {
        text += &format!("because:\n{}", excerpt(&core.to_string()));
    }
    if test.puzzle.shape().cells() > MOST_CELLS_TO_REPLAY {
        return text + "--format json gives the whole input, and a command that replays it\n";
    }
    text += &format!("to judge this test alone:\n    {}\n", judge_alone(test, args));
    text + &format!("to replay:\n    {}\n", replay(test, args))
}

fn list(judgement: &Judgement) -> String {
    let mut table = Table::new(["test", "verdict", "from", "puzzle"]);
    for FailedTest { number, verdict, kind, source, puzzle } in &judgement.failed_tests {
        let origin = source.as_deref().map_or_else(|| kind.to_string(), printable);
        table.push([number.to_string(), verdict.to_string(), origin, puzzle.clone()]);
    }
    format!("\nthe failed tests:\n{}", String::from_iter(table.plain().lines().map(indented)))
}

fn summary(judgement: &Judgement) -> String {
    let mut table = Table::new(["kind", "tests", "failed"]);
    for (&kind, counts) in &judgement.failures {
        let counts: Vec<_> =
            counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        table.push([kind.to_string(), judgement.tests[&kind].to_string(), counts.join(", ")]);
    }
    let (failed, tests) = (judgement.failed_tests.len(), counted(judgement));
    format!("\nfailed {failed} of {tests} tests:\n{}", excerpt(&table.plain()))
}

fn counted(judgement: &Judgement) -> usize {
    judgement.tests.values().sum()
}

/// A line for a POSIX shell that runs the program on this test, from a file as the judge does.
fn replay(test: &Test, args: &Judge) -> String {
    format!("f=$(mktemp) && {} > \"$f\" && {} < \"$f\"", print_input(test), program(args))
}

/// A line for a POSIX shell that judges the program on this test only, under the same limits.
fn judge_alone(test: &Test, args: &Judge) -> String {
    let (seconds, kb) = (args.time_limit.as_secs_f64(), args.memory_limit);
    let options = format!("--time-limit {seconds} --memory-limit {kb} --tests -");
    format!("{} | shtirlits judge {options} -- {}", print_input(test), program(args))
}

fn print_input(test: &Test) -> String {
    format!("printf '{}'", test.puzzle.to_string().replace('\n', "\\n"))
}

fn program(args: &Judge) -> String {
    Vec::from_iter(args.command.iter().map(|word| quoted(word))).join(" ")
}

/// The top left corner of a text, indented.
fn excerpt(text: &str) -> String {
    let cut = |line: &str| indented(&String::from_iter(line.chars().take(SHOWN_COLUMNS)));
    let shown: String = text.lines().take(SHOWN_LINES).map(cut).collect();
    let is_wide = text.lines().any(|line| line.chars().count() > SHOWN_COLUMNS);
    if text.is_empty() {
        indented("(nothing)")
    } else if is_wide || text.lines().count() > SHOWN_LINES {
        shown + &indented("(and more)")
    } else {
        shown
    }
}

fn indented(line: &str) -> String {
    format!("    {}\n", printable(line))
}
