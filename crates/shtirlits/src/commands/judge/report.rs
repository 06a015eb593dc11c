//! The judgement of one program, as text.

use std::collections::BTreeMap;
use std::ffi::OsString;

use shtirlits_judge::{FailedTest, Failure, Judgement, Kind, Ruling, Session, Test, quoted};
use solver_suite::{Core, Explanation, Outcome, Seconds, Table, printable, printf};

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

fn success(judgement: &Judgement) -> String {
    let passed = match judgement.total() {
        1 => "the one test".into(),
        tests => format!("all {tests} tests"),
    };
    let kb = judgement.max_kb;
    let time = Seconds(judgement.max_time);
    format!("AC: passed {passed}\npeak memory: {kb} KB\nslowest test: {time} of CPU time on\n")
        + &excerpt(&judgement.slowest)
}

fn explanation(line: &FailedTest, failure: &Failure, session: Session) -> String {
    let Failure { test, run, rejection, .. } = failure;
    let FailedTest { number, ruling, .. } = line;
    let mut text = format!("{ruling} on test {number} ({}): {}\n", origin(line), rejection.reason);
    text += &format!("\ninput:\n{}", excerpt(&test.puzzle.to_string()));
    text += &format!("the program printed:\n{}", excerpt(&run.stdout));
    if !run.stderr.is_empty() {
        text += &format!("and on standard error:\n{}", indented(&run.stderr.replace('\t', "    ")));
    }
    let answer = test.answer();
    if !matches!(answer, Outcome::Unknown(_)) {
        text += &format!("a right answer:\n{}", excerpt(&answer.to_string()));
    }
    if let Some(core) = core(failure) {
        text += &format!("because:\n{}", excerpt(&core.to_string()));
    }
    if test.puzzle.shape().cells() > MOST_CELLS_TO_REPLAY {
        return text + "--format json gives the whole input, and a command that replays it\n";
    }
    text += &format!("to judge this test alone:\n    {}\n", judge_alone(test, session));
    text + &format!("to replay:\n    {}\n", replay(test, session))
}

/// Why there is no solution, if the program printed armies all the same.
pub(super) fn core(failure: &Failure) -> Option<&Core> {
    let Explanation::NoSolution(core) = failure.rejection.evidence.as_deref()? else { return None };
    Some(core)
}

fn origin(test: &FailedTest) -> String {
    test.source.as_deref().map_or_else(|| test.kind.to_string(), printable)
}

fn list(judgement: &Judgement) -> String {
    let mut table = Table::new(["test", "verdict", "from", "puzzle"]);
    for test in &judgement.failed_tests {
        table.push([
            test.number.to_string(),
            test.ruling.to_string(),
            origin(test),
            test.puzzle.clone(),
        ]);
    }
    format!("\nthe failed tests:\n{}", indented(&table.plain()))
}

fn summary(judgement: &Judgement) -> String {
    let mut table = Table::new(["kind", "tests", "failed"]);
    for (kind, counts) in tally(&judgement.failed_tests) {
        let counts: Vec<String> =
            counts.iter().map(|(ruling, count)| format!("{count} {ruling}")).collect();
        table.push([kind.to_string(), judgement.tests[&kind].to_string(), counts.join(", ")]);
    }
    let failed = judgement.failed_tests.len();
    let tests = judgement.total();
    format!("\nfailed {failed} of {tests} tests:\n{}", indented(&table.plain()))
}

/// How many tests of each kind got each verdict.
pub(super) fn tally(tests: &[FailedTest]) -> BTreeMap<Kind, BTreeMap<Ruling, usize>> {
    let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
    for test in tests {
        *all.entry(test.kind).or_default().entry(test.ruling).or_default() += 1;
    }
    all
}

/// A line for a POSIX shell that runs the program on this test, from a file as the judge does.
pub(super) fn replay(test: &Test, session: Session) -> String {
    format!(
        "f=$(mktemp) && {} > \"$f\" && {} < \"$f\"",
        printf(&test.puzzle),
        command_line(session.command)
    )
}

/// A line for a POSIX shell that judges the program on this test only, under the same limits.
fn judge_alone(test: &Test, session: Session) -> String {
    let seconds = session.limits.time.as_secs_f64();
    let kb = session.limits.memory_kb;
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
    if text.is_empty() {
        return indented("(nothing)");
    }
    let mut shown = String::new();
    for line in text.lines().take(SHOWN_LINES) {
        shown.extend(line.chars().take(SHOWN_COLUMNS));
        shown.push('\n');
    }
    let is_whole = shown.lines().eq(text.lines());
    if !is_whole {
        shown += "(and more)";
    }
    indented(&shown)
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {}\n", printable(line))).collect()
}
