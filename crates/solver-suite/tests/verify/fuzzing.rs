//! `fuzz` catches planted faults from a few bytes.

use std::collections::HashMap;
use std::sync::Mutex;

use solver_suite::{Auto, Budget, GiveUp, Outcome, Puzzle, Report, Solver, fuzz, verify_on};

use crate::{Planted, denying, non_zero_clues, right};

#[test]
fn a_fault_that_needs_cancelling_says_so_and_shows_every_time() {
    let hasty = |puzzle: &Puzzle, budget: &Budget| match right(puzzle, budget) {
        Report { outcome: Outcome::Unknown(GiveUp::Cancelled), nodes, .. } if nodes > 4 => {
            Report::new(Outcome::NoSolution, nodes)
        }
        report => report,
    };
    let found =
        (0..2000u16).find_map(|seed| fuzz(&Planted(hasty), &seed.to_le_bytes()).err()).unwrap();
    let text = found.to_string();
    assert!(text.starts_with("planted is wrong: when it is cancelled after "), "{text}");
    assert!(
        !text.contains("solver.solve(") && text.contains("verify_on(solver, &puzzle)"),
        "{text}"
    );
    assert!((0..20).all(|_| verify_on(&Planted(hasty), found.puzzle()).is_err()));
}

#[test]
fn two_bytes_are_enough_to_fuzz_busy_grids() {
    let inputs = || (0..2000u16).map(u16::to_le_bytes);
    let busy = denying(|puzzle| non_zero_clues(puzzle) >= 30);
    let found = inputs().take(100).find_map(|bytes| fuzz(&busy, &bytes).err()).unwrap();
    assert!(found.puzzle().shape().cells() <= 40, "{found}");

    let seen = Mutex::new(HashMap::new());
    let spy = Planted(|puzzle: &Puzzle, budget: &Budget| {
        let is_solvable = Auto::default().solve(puzzle) != Outcome::NoSolution;
        seen.lock().unwrap().insert(puzzle.clone(), is_solvable);
        right(puzzle, budget)
    });
    inputs().for_each(|bytes| fuzz(&spy, &bytes).unwrap());
    let seen = seen.into_inner().unwrap();
    let solvable = seen.values().filter(|&&is_solvable| is_solvable).count();
    assert!(seen.len() > 1500 && (800..1500).contains(&solvable), "{solvable} of {}", seen.len());
}
