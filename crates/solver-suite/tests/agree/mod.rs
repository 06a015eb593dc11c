//! Strategies held against each other on one puzzle.

use solver_suite::{Budget, GiveUp, Outcome, Puzzle, Solver, check};

/// Checked armies if any strategy finds some, else `NoSolution` if any says so, else `Unknown`. The
/// error names a strategy whose armies do not fit, or whose `NoSolution` another refutes.
pub(crate) fn agree(
    puzzle: &Puzzle,
    solvers: &[Box<dyn Solver>],
    budget: &Budget,
) -> Result<Outcome, String> {
    let outcomes =
        Vec::from_iter(solvers.iter().map(|own| own.solve_within(puzzle, budget).outcome));
    let fits =
        |outcome: &&Outcome| outcome.armies().is_some_and(|armies| check(puzzle, armies).is_ok());
    let denial = outcomes.iter().find(|&outcome| *outcome == Outcome::NoSolution);
    let truth = outcomes.iter().find(fits).or(denial);
    for (solver, outcome) in solvers.iter().zip(&outcomes) {
        if !matches!(outcome, Outcome::Unknown(_)) && !fits(&outcome) && truth != Some(outcome) {
            return Err(format!("{} is wrong on {puzzle:?}", solver.name()));
        }
    }
    Ok(truth.cloned().unwrap_or(Outcome::Unknown(GiveUp::NodeLimit)))
}
