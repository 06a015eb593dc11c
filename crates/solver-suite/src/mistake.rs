//! Checks one answer by nodes alone, so that the result is the same on every machine.

use shtirlits_puzzles::Specimen;
use solver_auto::Auto;
use solver_core::{Budget, Outcome, Solver, check};

/// To check a `NO SOLUTION`, `auto` gets so many nodes, and so many more for each cell.
const WITNESS_NODES: u64 = 10_000_000;
const WITNESS_NODES_PER_CELL: u64 = 1_000;

/// What is wrong with an answer, if anything.
pub(crate) fn mistake(specimen: &Specimen, outcome: &Outcome) -> Option<String> {
    match outcome {
        Outcome::Solved(armies) => {
            let mismatch = check(specimen.puzzle(), armies).err()?;
            Some(format!("its armies do not fit: {mismatch}"))
        }
        Outcome::NoSolution if is_solvable(specimen) => {
            Some("it says NO SOLUTION, but armies fit".into())
        }
        _ => None,
    }
}

fn is_solvable(specimen: &Specimen) -> bool {
    if specimen.solution().is_some() {
        return true;
    }
    let puzzle = specimen.puzzle();
    let nodes = WITNESS_NODES + WITNESS_NODES_PER_CELL * puzzle.shape().cells() as u64;
    let witness = Auto::default().solve_within(puzzle, &Budget::default().with_nodes(nodes));
    witness.outcome.armies().is_some_and(|armies| check(puzzle, armies).is_ok())
}
