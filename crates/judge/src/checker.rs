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
    let search = || Auto::default().solve_within(puzzle, budget).outcome;
    let (fault, evidence) = match answer::read(puzzle, output) {
        Ok(Outcome::NoSolution) => match truth.get_or_insert_with(search).clone() {
            Outcome::NoSolution => return Ok(()),
            Outcome::Unknown(_) => return Err(Ruling::Unconfirmed.because(UNCONFIRMED)),
            Outcome::Solved(armies) => {
                let fault = Ruling::WrongAnswer.because("it says NO SOLUTION, but there is one");
                (fault, Some(Explanation::Solved(armies)))
            }
        },
        Ok(solved) => {
            *truth = Some(solved);
            return Ok(());
        }
        Err(fault) => {
            let is_solvable = matches!(truth, Some(Outcome::Solved(_)));
            let may_have_core = fault.verdict == Ruling::WrongAnswer && !is_solvable;
            let found =
                may_have_core.then(|| explain(puzzle, &Budget::default().with_time(CORE_TIME)));
            (fault, found.filter(|found| matches!(found, Explanation::NoSolution(_))))
        }
    };
    Err(Rejection { evidence: evidence.map(Box::new), ..fault })
}
