//! The report on a fault: all that it takes to see it again.

use std::fmt;

use shtirlits_puzzles::{Origin, Specimen};
use solver_core::{Outcome, Puzzle};

use super::fault::Fault;
use crate::list::strategy;

/// A larger puzzle would bury the message.
pub(super) const MOST_CELLS_TO_PRINT: usize = 1000;

/// A strategy was caught out.
///
/// It displays the fault, the puzzle with its cap, the right verdict and a test to paste. For a
/// built-in strategy it adds a command that replays the fault. A large puzzle is named by its family
/// and seed. The `Debug` form, which `unwrap` and `?` print, is the same.
#[derive(Clone)]
pub struct Disagreement {
    strategy: &'static str,
    fault: Box<Fault>,
    specimen: Box<Specimen>,
    truth: Outcome,
}

impl Disagreement {
    /// `truth` is the right verdict on the puzzle, as far as that is known.
    pub(super) fn new(strategy: &'static str, fault: Fault, on: Specimen, truth: Outcome) -> Self {
        Self { strategy, fault: fault.into(), specimen: on.into(), truth }
    }

    /// The puzzle that shows the fault, with its cap.
    pub fn puzzle(&self) -> &Puzzle {
        self.specimen.puzzle()
    }

    /// `command` prints the puzzle in a shell, and `rust` makes it in a test.
    fn write_replays(&self, f: &mut fmt::Formatter<'_>, command: &str, rust: &str) -> fmt::Result {
        let (name, shape, cap) = (self.strategy, self.puzzle().shape(), self.puzzle().max_army());
        if strategy(name).is_some() && self.fault.is_in_the_answer() {
            let solve = format!("shtirlits solve --strategy {name} --max-army {cap}");
            writeln!(f, "\nTo replay it:\n{command} | {solve}")?;
        }
        let words = name.split(|c: char| !c.is_ascii_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let capitalised = words.iter().map(|word| word[..1].to_uppercase() + &word[1..]);
        let solver = match strategy(name) {
            Some(_) => format!("&*strategy({name:?}).unwrap();"),
            // A fuzz target names a strategy with odd thresholds by the call that makes it.
            None if name.contains("::") => format!("&{name};"),
            None => format!("&{}; // your strategy", String::from_iter(capitalised)),
        };
        let check = match *self.fault {
            Fault::Denial => "assert_ne!(solver.solve(&puzzle), Outcome::NoSolution);\n    ",
            // No one puzzle shows these.
            Fault::Stateful | Fault::FinishesTooLittle { .. } => "verify(solver).unwrap();\n    ",
            _ => "",
        };
        writeln!(f, "\nA test to paste:\n#[test]")?;
        writeln!(f, "fn strategy_{}_is_right_on_{shape}() {{", words.join("_").to_lowercase())?;
        writeln!(f, "    use solver_suite::*;\n    let solver = {solver}")?;
        writeln!(f, "    let puzzle = {rust}.with_max_army({cap}).unwrap();")?;
        writeln!(f, "    {check}verify_on(solver, &puzzle).unwrap();\n}}")
    }
}

/// A command for a POSIX shell that prints the puzzle.
pub fn printf(puzzle: &Puzzle) -> String {
    format!("printf '{}'", puzzle.to_string().replace('\n', "\\n"))
}

/// The message comes last too, which is where a reader of a failed test looks.
impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, shape) = (self.puzzle(), self.puzzle().shape());
        let (rows, columns) = (shape.rows(), shape.columns());
        let is_small = shape.cells() <= MOST_CELLS_TO_PRINT;
        let message = format!("{} is wrong: {}", self.strategy, self.fault);
        let truth = match &self.truth {
            Outcome::Solved(armies) if is_small => format!("solvable, as by\n{armies}"),
            Outcome::Solved(_) => "solvable\n".into(),
            Outcome::NoSolution => "NO SOLUTION\n".into(),
            Outcome::Unknown(_) => "not known\n".into(),
        };
        write!(f, "{message}\n\nThe puzzle, with armies up to {}", puzzle.max_army())?;
        if is_small {
            write!(f, ":\n{puzzle}\nThe right verdict: {truth}")?;
            let rust = format!("Puzzle::new({rows}, {columns}, {:?}).unwrap()", puzzle.clues());
            self.write_replays(f, &printf(puzzle), &rust)?;
        } else if let Some(Origin { family, seed }) = self.specimen.origin {
            let command = format!("shtirlits gen --size {shape} --family {family} --seed {seed}");
            write!(f, ", is that of\n{command}\n\nThe right verdict: {truth}")?;
            let shape = format!("Shape::new({rows}, {columns}).unwrap()");
            let rust = format!("Generator::new(Family::{family:?}, {shape}, {seed}).puzzle()");
            self.write_replays(f, &command, &rust)?;
        } else {
            write!(f, ", is {shape}; Disagreement::puzzle has it.\nThe right verdict: {truth}")?;
        }
        writeln!(f, "\n{message}")
    }
}

impl fmt::Debug for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Disagreement {}
