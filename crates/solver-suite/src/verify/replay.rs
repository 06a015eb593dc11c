//! The command and the test that show a fault again.

use std::fmt;

use shtirlits_puzzles::Origin;
use solver_core::Puzzle;

use super::effort::Effort;
use super::fault::Fault;
use crate::list::strategy;

/// A command for a POSIX shell that prints the puzzle.
pub fn printf(puzzle: &Puzzle) -> String {
    format!("printf '{}'", puzzle.to_string().replace('\n', "\\n"))
}

/// Two ways to make a puzzle again, but for its cap.
pub(super) struct Source {
    /// Prints it in a shell.
    pub(super) command: String,
    /// Makes it in Rust.
    expression: String,
}

impl Source {
    pub(super) fn of_clues(puzzle: &Puzzle) -> Self {
        let rows = puzzle.shape().rows();
        let columns = puzzle.shape().columns();
        let expression = format!("Puzzle::new({rows}, {columns}, {:?}).unwrap()", puzzle.clues());
        Self { command: printf(puzzle), expression }
    }

    pub(super) fn of_seed(puzzle: &Puzzle, Origin { family, seed }: Origin) -> Self {
        let size = puzzle.shape();
        let shape = format!("Shape::new({}, {}).unwrap()", size.rows(), size.columns());
        Self {
            command: format!("shtirlits gen --size {size} --family {family} --seed {seed}"),
            expression: format!("Generator::new(Family::{family:?}, {shape}, {seed}).puzzle()"),
        }
    }
}

/// It displays as a command, if one can show the fault, and a test to paste.
pub(super) struct Replay<'a> {
    pub(super) strategy: &'a str,
    pub(super) fault: &'a Fault,
    pub(super) puzzle: &'a Puzzle,
    pub(super) source: Source,
    /// The test needs this much to reach the fault.
    pub(super) effort: Effort,
}

impl fmt::Display for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.strategy;
        let cap = self.puzzle.max_army();
        if strategy(name).is_some() && self.fault.is_in_the_answer() {
            let solve = format!("shtirlits solve --strategy {name} --max-army {cap}");
            writeln!(f, "\nTo replay it:\n{} | {solve}", self.source.command)?;
        }

        let snake_name = words(name).join("_").to_lowercase();
        writeln!(f, "\nA test to paste:\n#[test]")?;
        writeln!(f, "fn strategy_{snake_name}_is_right_on_{}() {{", self.puzzle.shape())?;
        writeln!(f, "    use solver_suite::*;")?;
        writeln!(f, "    let solver = {}", solver_line(name))?;
        writeln!(f, "    let puzzle = {}.with_max_army({cap}).unwrap();", self.source.expression)?;
        for check in self.checks() {
            writeln!(f, "    {check};")?;
        }
        writeln!(f, "}}")
    }
}

impl Replay<'_> {
    fn checks(&self) -> Vec<String> {
        let verifier = format!("Verifier::default().with_effort({})", self.effort);
        let is_usual = self.effort == Effort::USUAL;
        let mut checks = Vec::new();
        match self.fault {
            Fault::Denial => {
                checks.push("assert_ne!(solver.solve(&puzzle), Outcome::NoSolution)".to_string());
            }
            Fault::GivesUp(_) => {
                let check = "assert!(!matches!(solver.solve(&puzzle), Outcome::Unknown(_)))";
                checks.push(check.to_string());
            }
            // No one puzzle shows these.
            Fault::Stateful | Fault::FinishesTooLittle { .. } if is_usual => {
                checks.push("verify(solver).unwrap()".to_string());
            }
            Fault::Stateful | Fault::FinishesTooLittle { .. } => {
                checks.push(format!("{verifier}.run(solver).unwrap()"));
            }
            _ => {}
        }
        if is_usual {
            checks.push("verify_on(solver, &puzzle).unwrap()".to_string());
        } else {
            checks.push(format!("{verifier}.run_on(solver, &puzzle).unwrap()"));
        }
        checks
    }
}

/// What follows `let solver =` in the test.
fn solver_line(name: &str) -> String {
    if strategy(name).is_some() {
        return format!("&*strategy({name:?}).unwrap();");
    }
    // A fuzz target names a strategy with odd thresholds by the call that makes it.
    if name.contains("::") {
        return format!("&{name};");
    }
    let mut type_name = String::new();
    for word in words(name) {
        let (initial, rest) = word.split_at(1);
        type_name += &initial.to_uppercase();
        type_name += rest;
    }
    format!("&{type_name}; // your strategy")
}

fn words(name: &str) -> Vec<&str> {
    let parts = name.split(|character: char| !character.is_ascii_alphanumeric());
    parts.filter(|part| !part.is_empty()).collect()
}
