//! The one cross-check of strategies, shared by tests, benchmarks, fuzz targets and `compare`.

use std::time::{Duration, Instant};

use solver_core::{Budget, GiveUp, Outcome, Puzzle, Solver, check};

/// A strategy was caught out. The message names it, the fault and the puzzle.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{strategy} is wrong: {fault}; the puzzle, with armies up to {}:\n{puzzle}", puzzle.max_army())]
pub struct Disagreement {
    strategy: &'static str,
    fault: String,
    puzzle: Puzzle,
}

impl Disagreement {
    /// The name of the strategy that is wrong.
    pub fn strategy(&self) -> &'static str {
        self.strategy
    }
}

/// Runs each solver under `budget`, checks every answer, and holds every `NO SOLUTION` against the
/// others' answers. Returns a checked solution if any found one, else `NoSolution` if any said so,
/// else `Unknown`. To give up is never a fault.
pub fn agree(
    puzzle: &Puzzle,
    solvers: &[Box<dyn Solver>],
    budget: &Budget,
) -> Result<Outcome, Disagreement> {
    let (trials, outcome) = cross_check(puzzle, solvers, budget);
    for Trial { strategy, verdict, .. } in trials {
        if let Verdict::Wrong(fault) = verdict {
            return Err(Disagreement { strategy, fault, puzzle: puzzle.clone() });
        }
    }
    Ok(outcome)
}

/// How a strategy fared on a puzzle, once checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It found armies that fit.
    Solved,
    /// It found that none fit, and no other strategy refuted that.
    NoSolution,
    /// It ran out of its budget.
    TimeLimit,
    /// It does not take a grid of this size.
    TooLarge,
    /// It gave a wrong answer, for this reason.
    Wrong(String),
}

impl Verdict {
    /// Its name in tables and JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NoSolution => "no-solution",
            Self::TimeLimit => "time-limit",
            Self::TooLarge => "too-large",
            Self::Wrong(_) => "wrong",
        }
    }

    /// Whether the strategy gave a right answer within its budget.
    pub fn is_finished(&self) -> bool {
        matches!(self, Self::Solved | Self::NoSolution)
    }
}

/// One strategy on one puzzle.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The strategy's name.
    pub strategy: &'static str,
    /// What the check made of its answer.
    pub verdict: Verdict,
    /// How long it took, without the check.
    pub time: Duration,
    /// Its steps of search.
    pub nodes: u64,
}

/// Each solver's trial, and the most that they found out between them.
pub(crate) fn cross_check(
    puzzle: &Puzzle,
    solvers: &[Box<dyn Solver>],
    budget: &Budget,
) -> (Vec<Trial>, Outcome) {
    let mut best = Outcome::Unknown(GiveUp::TooLarge);
    let mut trials = Vec::new();
    for solver in solvers {
        let start = Instant::now();
        let report = solver.solve_within(puzzle, budget);
        let time = start.elapsed();
        let verdict = verdict(puzzle, &report.outcome);
        if let (Verdict::Solved, Outcome::NoSolution | Outcome::Unknown(_))
        | (Verdict::NoSolution | Verdict::TimeLimit, Outcome::Unknown(_)) = (&verdict, &best)
        {
            best = report.outcome;
        }
        trials.push(Trial { strategy: solver.name(), verdict, time, nodes: report.nodes });
    }
    if let Some(witness) =
        trials.iter().find(|trial| trial.verdict == Verdict::Solved).map(|trial| trial.strategy)
    {
        for trial in trials.iter_mut().filter(|trial| trial.verdict == Verdict::NoSolution) {
            trial.verdict =
                Verdict::Wrong(format!("it says NO SOLUTION, but {witness} found armies that fit"));
        }
    }
    (trials, best)
}

fn verdict(puzzle: &Puzzle, outcome: &Outcome) -> Verdict {
    match outcome {
        Outcome::Solved(armies) => match check(puzzle, armies) {
            Ok(()) => Verdict::Solved,
            Err(mismatch) => Verdict::Wrong(mismatch.to_string()),
        },
        Outcome::NoSolution => Verdict::NoSolution,
        Outcome::Unknown(GiveUp::TooLarge) => Verdict::TooLarge,
        Outcome::Unknown(_) => Verdict::TimeLimit,
    }
}
