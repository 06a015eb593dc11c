//! Rules on one output. Any armies that fit are right, so no diff can do this.

use std::time::Duration;

use solver_suite::{Auto, Budget, Explanation, Outcome, Puzzle, Solver, explain};

use crate::answer;
use crate::ruling::{Rejection, Ruling};

/// The ruling stands without the core, so a hard puzzle holds it up for this long at most.
const CORE_TIME: Duration = Duration::from_secs(2);

const UNCONFIRMED: &str = "it says NO SOLUTION, which could be neither confirmed nor refuted in time; \
    a longer --time-limit allows a longer search";

/// Rules on `output`, and searches within the budget if it says `NO SOLUTION`.
///
/// `truth` keeps what a right output or a search has shown, for a later ruling on the same puzzle.
pub fn rule(
    puzzle: &Puzzle,
    output: &str,
    truth: &mut Option<Outcome>,
    budget: &Budget,
) -> Result<(), Rejection> {
    match answer::read(puzzle, output) {
        Ok(Outcome::NoSolution) => {
            let search = || Auto::default().solve_within(puzzle, budget).outcome;
            rule_on_denial(truth.get_or_insert_with(search))
        }
        Ok(solved) => {
            *truth = Some(solved);
            Ok(())
        }
        Err(mut rejection) => {
            let is_solvable = matches!(truth, Some(Outcome::Solved(_)));
            if rejection.ruling == Ruling::WrongAnswer && !is_solvable {
                rejection.evidence = find_core(puzzle).map(Box::new);
            }
            Err(rejection)
        }
    }
}

/// Rules on an output of `NO SOLUTION`.
fn rule_on_denial(truth: &Outcome) -> Result<(), Rejection> {
    match truth {
        Outcome::NoSolution => Ok(()),
        Outcome::Unknown(_) => Err(Ruling::Unconfirmed.because(UNCONFIRMED)),
        Outcome::Solved(armies) => {
            let mut rejection =
                Ruling::WrongAnswer.because("it says NO SOLUTION, but there is one");
            rejection.evidence = Some(Box::new(Explanation::Solved(armies.clone())));
            Err(rejection)
        }
    }
}

/// The clues that show that no armies could fit, if there are such and they are found in time.
fn find_core(puzzle: &Puzzle) -> Option<Explanation> {
    let explanation = explain(puzzle, &Budget::default().with_time(CORE_TIME));
    matches!(explanation, Explanation::NoSolution(_)).then_some(explanation)
}
