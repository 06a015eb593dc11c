//! What a SAT solver printed, in the form of the SAT Competition.
//!
//! ```text
//! c any comment
//! s SATISFIABLE
//! v 1 -2 3
//! v -4 0
//! ```

use shtirlits_cnf::Encoding;
use shtirlits_patch::Patch;
use solver_core::{GiveUp, Outcome, Puzzle};
use solver_suite::Verdict;

use crate::answer;

/// The statuses with which a solver says that there is a model, and that there is none.
const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;

const NO_LITERAL: &str = "in a `v` line, expected a literal of the file";

/// Whether a status is a way to answer, and no crash. CryptoMiniSat gives up with 15.
pub(crate) fn is_orderly(text: &str, status: i32) -> bool {
    matches!(status, 0 | SATISFIABLE | UNSATISFIABLE) || has_given_up(text)
}

fn has_given_up(text: &str) -> bool {
    matches!(words(text, "s")[..], ["UNKNOWN" | "INDETERMINATE"])
}

/// The words of all the lines of one kind.
fn words<'a>(text: &'a str, kind: &str) -> Vec<&'a str> {
    let lines = text.lines().map(str::split_ascii_whitespace);
    lines.filter_map(|mut words| (words.next() == Some(kind)).then_some(words)).flatten().collect()
}

pub(crate) fn no_answer(why: &str) -> Verdict {
    Verdict::Wrong(format!("its output is no answer: {why}"))
}

/// The armies of its model are not checked yet. Where there is no `s` line, the status answers:
/// MiniSat prints none, and CaDiCaL prints none when it gives up.
pub(crate) fn read(puzzle: &Puzzle, text: &str, status: i32) -> Result<Outcome, Verdict> {
    match (&words(text, "s")[..], status) {
        (["SATISFIABLE"], _) | ([], SATISFIABLE) => {}
        (["UNSATISFIABLE"], _) | ([], UNSATISFIABLE) => return Ok(Outcome::NoSolution),
        (said, _) if said.is_empty() || has_given_up(text) => {
            return Ok(Outcome::Unknown(GiveUp::TimeLimit));
        }
        _ => return Err(no_answer("expected one line `s SATISFIABLE` or `s UNSATISFIABLE`")),
    }
    let literals = words(text, "v");
    if literals.is_empty() {
        let why = "it says that the clauses are satisfiable, but prints no model in `v` lines";
        return Err(Verdict::Unconfirmed(why.into()));
    }

    let whole = Patch::from(puzzle);
    let encoding = Encoding::new(&whole);
    // A solver may leave out variables that do not matter, and they count as false.
    let mut is_true = vec![false; encoding.variables() as usize + 1];
    for word in literals {
        let unknown = || no_answer(&format!("found {:?} {NO_LITERAL}", answer::start_of(word)));
        let literal: i32 = word.parse().map_err(|_| unknown())?;
        *is_true.get_mut(literal.unsigned_abs() as usize).ok_or_else(unknown)? = literal > 0;
    }
    let army = |cell| encoding.army(cell, |variable| is_true[variable as usize]);
    Ok(Outcome::Solved(puzzle.answer((0..puzzle.shape().cells()).map(army).collect())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_becomes_armies_and_anything_else_is_named() {
        // Under a cap of 2 a cell has six variables, from 2 and from 8.
        let puzzle = Puzzle::new(1, 2, [1, 0]).unwrap().with_max_army(2).unwrap();
        let reply = |text| read(&puzzle, text, 10).map(|outcome| outcome.to_string());
        let model = "c s UNSATISFIABLE\r\nsolving\r\ns SATISFIABLE\r\nv 1 2 -3\r\nv 8 9 0\r\n";
        assert_eq!(reply(model).unwrap(), "1 2\n");
        assert_eq!(reply("s UNSATISFIABLE").unwrap(), "NO SOLUTION\n");
        assert_eq!(reply("s UNKNOWN\n").unwrap(), "UNKNOWN\n");
        for (text, cause) in [
            ("SAT\n1 2 0", "prints no model"),
            ("s SATISFIABLE\ns UNSATISFIABLE\nv 0", "expected one line"),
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
