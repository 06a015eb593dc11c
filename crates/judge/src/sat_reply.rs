//! What a SAT solver printed, in the form of the SAT Competition.
//!
//! ```text
//! c any comment
//! s SATISFIABLE
//! v 1 -2 3
//! v -4 0
//! ```

use std::str::SplitAsciiWhitespace;

use shtirlits_cnf::Encoding;
use shtirlits_patch::Patch;
use solver_core::{Outcome, Puzzle};
use solver_suite::Verdict;

use crate::answer;

/// The statuses with which a solver says that there is a model, and that there is none.
const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;

/// A message quotes so many lines of an output, and so many characters of each.
const QUOTED_LINES: usize = 3;
const QUOTED_CHARACTERS: usize = 60;

/// What a solver says of the clauses.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

/// Whether a status is a way to answer, and no crash. CryptoMiniSat gives up with 15.
pub(crate) fn is_orderly(text: &str, status: i32) -> bool {
    matches!(status, 0 | SATISFIABLE | UNSATISFIABLE) || claim_in(text) == Ok(Some(Claim::Unknown))
}

/// The words after the first, in each line of one kind.
fn lines_of<'a>(text: &'a str, kind: &str) -> impl Iterator<Item = SplitAsciiWhitespace<'a>> {
    let lines = text.lines().map(str::split_ascii_whitespace);
    lines.filter_map(move |mut words| {
        let first = words.next()?;
        (first == kind).then_some(words)
    })
}

/// What the `s` lines say, if there are any. splr prints two, the first as `s SATISFIABLE: FILE`.
fn claim_in(text: &str) -> Result<Option<Claim>, Verdict> {
    let mut agreed = None;
    for mut words in lines_of(text, "s") {
        let word = words.next().unwrap_or_default();
        let claim = match word.split(':').next() {
            Some("SATISFIABLE") => Claim::Satisfiable,
            Some("UNSATISFIABLE") => Claim::Unsatisfiable,
            Some("UNKNOWN" | "INDETERMINATE") => Claim::Unknown,
            _ => {
                let found = answer::start_of(word);
                let expected = "SATISFIABLE, UNSATISFIABLE or UNKNOWN";
                return Err(malformed(&format!(
                    "found {found:?} in an `s` line, expected {expected}"
                )));
            }
        };
        if agreed.is_some_and(|earlier| earlier != claim) {
            return Err(malformed("its `s` lines disagree"));
        }
        agreed = Some(claim);
    }
    Ok(agreed)
}

pub(crate) fn malformed(why: &str) -> Verdict {
    Verdict::Wrong(format!("its output is no answer: {why}"))
}

/// Reads a solver's output. The caller checks the armies. Where there is no `s` line, the status answers,
/// as MiniSat's does.
pub(crate) fn read(puzzle: &Puzzle, text: &str, status: i32) -> Result<Outcome, Verdict> {
    match (claim_in(text)?, status) {
        (Some(Claim::Satisfiable), _) | (None, SATISFIABLE) => read_model(puzzle, text),
        (Some(Claim::Unsatisfiable), _) | (None, UNSATISFIABLE) => Ok(Outcome::NoSolution),
        (Some(Claim::Unknown), _) => Err(Verdict::NoAnswer(format!("it gave up, {}", quote(text)))),
        (None, _) => Err(Verdict::NoAnswer(format!(
            "it ended with no line `s SATISFIABLE` or `s UNSATISFIABLE`, {}",
            quote(text)
        ))),
    }
}

/// The first lines of an output. Comments are left out, unless it has nothing else.
fn quote(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let Some(last) = lines.last() else { return "and printed nothing".into() };
    let is_comment = |line: &str| line.split_ascii_whitespace().next() == Some("c");
    let mut telling: Vec<&str> = lines.iter().copied().filter(|line| !is_comment(line)).collect();
    if telling.is_empty() {
        telling.push(last);
    }

    let mut quote = String::from("and printed:");
    for line in telling.iter().take(QUOTED_LINES) {
        quote.push('\n');
        quote.extend(line.chars().take(QUOTED_CHARACTERS));
    }
    quote
}

fn read_model(puzzle: &Puzzle, text: &str) -> Result<Outcome, Verdict> {
    let literals: Vec<&str> = lines_of(text, "v").flatten().collect();
    if literals.is_empty() {
        let why = "it says that the clauses are satisfiable, but prints no model in `v` lines";
        return Err(Verdict::Unconfirmed(why.into()));
    }

    let whole = Patch::from(puzzle);
    let encoding = Encoding::new(&whole);
    // A solver may leave out variables that do not matter, and they count as false.
    let mut is_true = vec![false; encoding.variables() as usize + 1];
    for word in literals {
        let unknown = || {
            let found = answer::start_of(word);
            malformed(&format!("found {found:?} in a `v` line, expected a literal of the file"))
        };
        let literal: i32 = word.parse().map_err(|_| unknown())?;
        let variable = literal.unsigned_abs() as usize;
        if variable >= is_true.len() {
            return Err(unknown());
        }
        is_true[variable] = literal > 0;
    }
    let army = |cell| encoding.army(cell, |variable| is_true[variable as usize]);
    let armies = (0..puzzle.shape().cells()).map(army).collect();
    Ok(Outcome::Solved(puzzle.answer(armies)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_becomes_armies_and_anything_else_is_named() {
        // Under a cap of 2 the first cell has the variables 2 to 7, and the second 8 to 13.
        let puzzle = Puzzle::new(1, 2, [1, 0]).unwrap().with_max_army(2).unwrap();
        let reply = |text: &str| read(&puzzle, text, 10).map(|outcome| outcome.to_string());
        let model = "c s UNSATISFIABLE\r\nsolving\r\ns SATISFIABLE\r\nv 1 2 -3\r\nv 8 9 0\r\n";
        assert_eq!(reply(model).unwrap(), "1 2\n");
        assert_eq!(reply("s UNSATISFIABLE").unwrap(), "NO SOLUTION\n");
        assert_eq!(reply(&format!("s SATISFIABLE: a b.cnf\n{model}")).unwrap(), "1 2\n");
        for (text, cause) in [
            ("SAT\n1 2 0", "prints no model"),
            ("s SATISFIABLE\ns UNSATISFIABLE\nv 0", "lines disagree"),
            ("s SAT", "found \"SAT\""),
            ("c a\ns UNKNOWN", "it gave up"),
            ("s SATISFIABLE", "prints no model"),
            ("s SATISFIABLE\nv 14 0", "\"14\""),
            ("s SATISFIABLE\nv -2147483648 0", "\"-2147483648\""),
            ("s SATISFIABLE\nv x1", "\"x1\""),
        ] {
            assert!(
                format!("{:?}", reply(text).unwrap_err()).replace('\\', "").contains(cause),
                "{text}"
            );
        }
    }
}
