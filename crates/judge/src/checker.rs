//! Rules on one output. Any armies that fit are right, so no diff can do this.

use std::time::Duration;

use solver_suite::{
    Armies, Auto, Budget, Core, Explanation, GiveUp, Outcome, Puzzle, Solver, explain,
};

use crate::answer::{self, Answer};

/// The ruling stands without the core, so a hard puzzle holds it up for this long at most.
const CORE_TIME: Duration = Duration::from_secs(2);

/// What the checker makes of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It is right.
    Accepted,
    /// It holds armies that do not fit, for this reason. If none do, the core shows that.
    WrongArmies(String, Option<Core>),
    /// It says `NO SOLUTION`, but these armies fit.
    Refuted(Armies),
    /// It is not in the form of an answer, for this reason.
    Malformed(String),
}

/// Why the checker cannot rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckerFailure {
    /// The answer that came with the test is not right.
    #[error("the ANSWER file is wrong: {0}")]
    WrongReference(String),
    /// The budget ran out on a `NO SOLUTION`.
    #[error("cannot tell whether there is a solution: {0}")]
    Undecided(GiveUp),
}

/// Rules on `output`. A `reference` answer is never trusted, only checked and used as a witness.
pub fn rule(
    puzzle: &Puzzle,
    output: &str,
    reference: Option<&str>,
    budget: &Budget,
) -> Result<Ruling, CheckerFailure> {
    let output = answer::read(puzzle, output);
    let solve = || match Auto::default().solve_within(puzzle, budget).outcome {
        Outcome::Solved(armies) => Ok(Some(armies)),
        Outcome::NoSolution => Ok(None),
        Outcome::Unknown(why) => Err(CheckerFailure::Undecided(why)),
    };
    let solution = match reference.map(|reference| answer::read(puzzle, reference)) {
        Some(Ok(Answer::Right(armies))) => Some(armies),
        Some(Ok(Answer::Wrong(why)) | Err(why)) => return Err(CheckerFailure::WrongReference(why)),
        Some(Ok(Answer::NoSolution)) => {
            if matches!(output, Ok(Answer::Right(_))) || solve()?.is_some() {
                return Err(CheckerFailure::WrongReference(
                    "it says NO SOLUTION, but there is one".into(),
                ));
            }
            None
        }
        None if matches!(output, Ok(Answer::NoSolution)) => solve()?,
        None => None,
    };
    Ok(match output {
        Ok(Answer::Right(_)) => Ruling::Accepted,
        Ok(Answer::Wrong(why)) if solution.is_some() => Ruling::WrongArmies(why, None),
        Ok(Answer::Wrong(why)) => Ruling::WrongArmies(why, core(puzzle)),
        Ok(Answer::NoSolution) => solution.map_or(Ruling::Accepted, Ruling::Refuted),
        Err(why) => Ruling::Malformed(why),
    })
}

fn core(puzzle: &Puzzle) -> Option<Core> {
    match explain(puzzle, &Budget::default().with_time(CORE_TIME)) {
        Explanation::NoSolution(core) => Some(core),
        Explanation::Solved(_) | Explanation::Unknown(_) => None,
    }
}
