//! `fuzz` catches planted faults from a few bytes, also deep ones.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use solver_suite::{
    Auto, Budget, Disagreement, Fuzzer, GiveUp, Meter, Outcome, Puzzle, Report, Solver, Verifier,
    fuzz, strategy, verify_on,
};

use crate::planted::{Planted, denying, denying_after, headline, non_zero_clues, right};

fn inputs(count: u16) -> impl Iterator<Item = [u8; 2]> {
    (0..count).map(u16::to_le_bytes)
}

#[track_caller]
fn found_within(count: u16, solver: &dyn Solver) -> Disagreement {
    inputs(count).find_map(|bytes| fuzz(solver, &bytes).err()).expect("the fault is missed")
}

/// The node limit that a strategy gets on each input.
fn node_limits(fuzzer: &Fuzzer, inputs: impl Iterator<Item = Vec<u8>>) -> Vec<u64> {
    let mut limits = Vec::new();
    for bytes in inputs {
        let first_limit = Mutex::new(None);
        let spy = Planted(|_: &Puzzle, budget: &Budget| {
            first_limit.lock().unwrap().get_or_insert(budget.nodes().unwrap());
            Meter::report(budget, |_| Err(GiveUp::NodeLimit))
        });
        fuzzer.run(&[&spy], &bytes).unwrap();
        limits.extend(first_limit.into_inner().unwrap());
    }
    limits
}

#[test]
fn most_inputs_are_cheap_and_a_few_are_dear_even_with_one_seed() {
    let same_seed = inputs(4096).map(|edit| [b"one seed".as_slice(), &edit].concat());
    let limits = node_limits(&Fuzzer::default(), same_seed);
    let over = |nodes| limits.iter().filter(|&&limit| limit > nodes).count();
    assert!((400..620).contains(&over(10_000)));
    assert!((40..90).contains(&over(100_000)));
    assert!((2..20).contains(&over(1_000_000)));
}

#[test]
fn the_ceilings_hold() {
    let fuzzer = Fuzzer::default().with_nodes(5000).with_longest_side(3);
    let limits = node_limits(&fuzzer, inputs(100).map(Vec::from));
    assert_eq!(limits.iter().max(), Some(&5000));

    let wrong_past_nine_cells = denying(|puzzle| puzzle.shape().cells() > 9);
    for bytes in inputs(100) {
        fuzzer.run(&[&wrong_past_nine_cells], &bytes).unwrap();
    }
    let wrong_on_3x3 = denying(|puzzle| puzzle.shape().to_string() == "3x3");
    assert!(inputs(100).any(|bytes| fuzzer.run(&[&wrong_on_3x3], &bytes).is_err()));
}

#[test]
fn a_fault_after_millions_of_nodes_is_found_and_its_test_has_the_nodes() {
    let deep = denying_after(3_000_000, |puzzle| puzzle.shape().cells() > 2);
    let found = found_within(20_000, &deep);
    assert!(found.to_string().contains("with_effort(10.0).run_on(solver, &puzzle)"), "{found}");
    assert!(Verifier::default().with_effort(10.0).run_on(&deep, found.puzzle()).is_err());
}

#[test]
fn a_backtracker_is_given_hard_puzzles_that_it_can_finish() {
    let pruned = strategy("pruned").unwrap();
    let hard_puzzles = Mutex::new(HashSet::new());
    let spy = Planted(|puzzle: &Puzzle, budget: &Budget| {
        let report = pruned.solve_within(puzzle, budget);
        if report.outcome.armies().is_some() && report.nodes > 50_000 {
            hard_puzzles.lock().unwrap().insert(puzzle.clone());
        }
        report
    });
    for bytes in inputs(2000) {
        fuzz(&spy, &bytes).unwrap();
    }
    assert!(hard_puzzles.lock().unwrap().len() >= 8);
}

#[test]
fn a_long_run_is_always_repeated_on_threads() {
    let wrong_late_on_threads = Planted(|puzzle: &Puzzle, budget: &Budget| {
        Meter::report(budget, |meter| {
            for _ in 0..40_000 {
                meter.tick()?;
            }
            let armies = Auto::default().solve(puzzle).into_armies();
            Ok(armies.filter(|_| rayon::current_num_threads() == 1))
        })
    });
    // Each ladder is one puzzle of one cell, and one input in 32 has the nodes for it.
    let fuzzer = Fuzzer::default().with_longest_side(1).with_nodes(1 << 16);
    let findings =
        inputs(640).filter(|bytes| fuzzer.run(&[&wrong_late_on_threads], bytes).is_err());
    assert!(findings.count() >= 10);
}

#[test]
fn a_strategy_that_takes_only_the_judges_shapes_still_gets_them() {
    let wrong = denying(|puzzle| non_zero_clues(puzzle) > 5);
    let only_3x3 = Planted(|puzzle: &Puzzle, budget: &Budget| {
        if puzzle.shape().to_string() != "3x3" {
            return Meter::report(budget, |_| Err(GiveUp::TooLarge));
        }
        wrong.solve_within(puzzle, budget)
    });
    assert_eq!(found_within(200, &only_3x3).puzzle().shape().cells(), 9);
}

#[test]
fn a_fault_that_needs_cancelling_says_so_and_shows_every_time() {
    let hasty = Planted(|puzzle: &Puzzle, budget: &Budget| match right(puzzle, budget) {
        Report { outcome: Outcome::Unknown(GiveUp::Cancelled), nodes, .. } if nodes > 4 => {
            Report::new(Outcome::NoSolution, nodes)
        }
        report => report,
    });
    let found = found_within(2000, &hasty);
    assert!(headline(&found).contains("when it is cancelled after "), "{found}");
    let text = found.to_string();
    assert!(!text.contains("solver.solve("), "{text}");
    assert!(text.contains("verify_on(solver, &puzzle)"), "{text}");
    for _ in 0..20 {
        assert!(verify_on(&hasty, found.puzzle()).is_err());
    }
}

#[test]
fn two_bytes_are_enough_to_fuzz_busy_grids() {
    let found = found_within(100, &denying(|puzzle| non_zero_clues(puzzle) >= 30));
    assert!(found.puzzle().shape().cells() <= 40, "{found}");
}

#[test]
fn the_puzzles_are_varied_and_many_have_no_solution() {
    let seen = Mutex::new(HashMap::new());
    let spy = Planted(|puzzle: &Puzzle, budget: &Budget| {
        let is_solvable = Auto::default().solve(puzzle) != Outcome::NoSolution;
        seen.lock().unwrap().insert(puzzle.clone(), is_solvable);
        right(puzzle, budget)
    });
    for bytes in inputs(300) {
        Fuzzer::default().with_longest_side(10).run(&[&spy], &bytes).unwrap();
    }
    let seen = seen.into_inner().unwrap();
    let solvable = seen.values().filter(|&&is_solvable| is_solvable).count();
    assert!(seen.len() > 1500);
    assert!((40..75).contains(&(100 * solvable / seen.len())), "{solvable} of {}", seen.len());
}
