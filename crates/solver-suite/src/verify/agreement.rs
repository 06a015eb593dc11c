//! Strategies held against each other on one puzzle.

use shtirlits_puzzles::Specimen;
use solver_core::{Budget, GiveUp, Outcome, Puzzle, Solver};

use super::disagreement::Disagreement;
use super::tester::{Run, Tester};

/// Runs each solver under `budget`, checks every answer, and holds every `NO SOLUTION` against the
/// others' answers. Returns a checked solution if any found one, else `NoSolution` if any said so,
/// else `Unknown`. To give up is never a fault.
///
/// ```
/// use solver_suite::{Budget, Family, Generator, Shape, agree, strategies};
///
/// let budget = Budget::default().with_nodes(100_000);
/// for puzzle in Generator::new(Family::NearMiss, Shape::new(3, 3)?, 7).take(10) {
///     agree(&puzzle, &strategies(), &budget)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn agree(
    puzzle: &Puzzle,
    solvers: &[Box<dyn Solver>],
    budget: &Budget,
) -> Result<Outcome, Disagreement> {
    let solvers = Vec::from_iter(solvers.iter().map(Box::as_ref));
    cross_check(&solvers, &puzzle.clone().into(), |tester, specimen| {
        tester.run(specimen, budget).map_err(|fault| tester.report(fault, specimen))
    })
}

/// Tests each strategy. If one finds armies, those that said `NoSolution` are tested again with it as
/// their witness.
pub(super) fn cross_check(
    solvers: &[&dyn Solver],
    specimen: &Specimen,
    test: impl Fn(Tester, &Specimen) -> Result<Run, Disagreement>,
) -> Result<Outcome, Disagreement> {
    let (mut deniers, mut solution, mut gave_up) = (Vec::new(), None, GiveUp::TooLarge);
    for &solver in solvers {
        match test(Tester { solver, second_witness: None }, specimen)?.report.outcome {
            Outcome::Solved(armies) => solution = solution.or(Some((solver, armies))),
            Outcome::NoSolution => deniers.push(solver),
            Outcome::Unknown(GiveUp::TooLarge) => {}
            Outcome::Unknown(why) => gave_up = why,
        }
    }
    let unsolved = if deniers.is_empty() { Outcome::Unknown(gave_up) } else { Outcome::NoSolution };
    let Some((witness, armies)) = solution else { return Ok(unsolved) };
    for solver in deniers {
        let tester = Tester { solver, second_witness: Some(witness) };
        test(tester, &specimen.clone().with_solution(armies.clone()))?;
    }
    Ok(Outcome::Solved(armies))
}
