//! The report on a fault: all that it takes to see it again.

use std::fmt;

use shtirlits_puzzles::Specimen;
use solver_core::{Outcome, Puzzle};

use super::effort::Effort;
use super::fault::Fault;
use super::replay::{Replay, Source};

/// A larger puzzle would bury the message.
pub(super) const MOST_CELLS_TO_PRINT: usize = 1000;

/// A strategy was caught out, or was too slow to be tested to the end.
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
    effort: Effort,
}

impl Disagreement {
    /// `truth` is the right verdict on the puzzle, as far as that is known.
    pub(super) fn new(strategy: &'static str, fault: Fault, on: Specimen, truth: Outcome) -> Self {
        let fault = Box::new(fault);
        let specimen = Box::new(on);
        Self { strategy, fault, specimen, truth, effort: Effort::USUAL }
    }

    /// The same, with a test that makes this effort.
    pub(super) fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// The puzzle that shows the fault, with its cap. If the strategy was too slow, it is the one that
    /// the test had come to.
    pub fn puzzle(&self) -> &Puzzle {
        self.specimen.puzzle()
    }

    fn is_printable(&self) -> bool {
        self.puzzle().shape().cells() <= MOST_CELLS_TO_PRINT
    }

    fn truth_in_words(&self) -> String {
        match &self.truth {
            Outcome::Solved(armies) if self.is_printable() => format!("solvable, as by\n{armies}"),
            Outcome::Solved(_) => "solvable\n".into(),
            Outcome::NoSolution => "NO SOLUTION\n".into(),
            Outcome::Unknown(_) => "not known\n".into(),
        }
    }

    fn replay(&self, source: Source) -> Replay<'_> {
        Replay {
            strategy: self.strategy,
            fault: &self.fault,
            puzzle: self.puzzle(),
            source,
            effort: self.effort,
        }
    }

    fn write_puzzle(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzle = self.puzzle();
        let verdict = format!("The right verdict: {}", self.truth_in_words());
        write!(f, "The puzzle, with armies up to {}", puzzle.max_army())?;
        if self.is_printable() {
            write!(f, ":\n{puzzle}\n{verdict}")?;
            write!(f, "{}", self.replay(Source::of_clues(puzzle)))
        } else if let Some(origin) = self.specimen.origin {
            let source = Source::of_seed(puzzle, origin);
            write!(f, ", is that of\n{}\n\n{verdict}", source.command)?;
            write!(f, "{}", self.replay(source))
        } else {
            write!(f, ", is {}; Disagreement::puzzle has it.\n{verdict}", puzzle.shape())
        }
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if matches!(*self.fault, Fault::TooSlow { .. }) {
            return writeln!(f, "{} is not verified: {}", self.strategy, self.fault);
        }
        let message = format!("{} is wrong: {}", self.strategy, self.fault);
        writeln!(f, "{message}\n")?;
        self.write_puzzle(f)?;
        // The message comes last too, which is where a reader of a failed test looks.
        writeln!(f, "\n{message}")
    }
}

impl fmt::Debug for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Disagreement {}
