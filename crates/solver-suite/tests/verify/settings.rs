//! The effort and the nodes choose what `verify` tries, and the clock does not.

use std::thread;
use std::time::Duration;

use solver_suite::{Budget, Meter, Outcome, Puzzle, Solver, Verified, Verifier, strategy};

use crate::load::despite_load;
use crate::planted::{Planted, denying_after, headline};

fn verified_with(effort: f64, solver: &dyn Solver) -> Verified {
    despite_load(&Verifier::default().with_effort(effort), solver).unwrap()
}

/// Takes the nodes that `pruned` takes, up to a million, with a pause after each 200.
fn pausing(pause: Duration) -> impl Solver {
    let pruned = strategy("pruned").unwrap();
    Planted(move |puzzle: &Puzzle, budget: &Budget| {
        let limit = budget.nodes().unwrap_or(1_000_000);
        let report = pruned.solve_within(puzzle, &Budget::default().with_nodes(limit));
        Meter::report(budget, |meter| {
            for node in 1..=report.nodes {
                meter.tick()?;
                if node.is_multiple_of(200) {
                    thread::sleep(pause);
                    meter.poll()?;
                }
            }
            match report.outcome {
                Outcome::Solved(armies) => Ok(Some(armies)),
                Outcome::NoSolution => Ok(None),
                Outcome::Unknown(why) => Err(why),
            }
        })
    })
}

#[test]
fn a_strategy_that_sleeps_between_its_nodes_is_given_the_same() {
    let awake = verified_with(0.02, &pausing(Duration::ZERO));
    let sleepy = verified_with(0.02, &pausing(Duration::from_micros(200)));
    assert_eq!(sleepy, awake);
    // The limits bind, so any change in them would show.
    assert!(awake.gave_up > 50 && awake.judge_inputs < 1000, "{awake}");
}

#[test]
fn too_slow_a_strategy_is_told_what_to_set() {
    let slow = pausing(Duration::from_millis(20));
    let verifier = Verifier::default().with_time_limit(Duration::from_millis(200));
    let hard: Puzzle = "030/303/031".parse().unwrap();
    for error in [verifier.run(&slow).unwrap_err(), verifier.run_on(&slow, &hard).unwrap_err()] {
        let text = error.to_string();
        assert!(text.starts_with("planted is not verified: it is too slow"), "{text}");
        assert!(text.contains("with_effort(0.1)") && text.contains("with_time_limit"), "{text}");
    }
}

#[test]
fn more_effort_gives_a_backtracker_more_of_the_judges_inputs() {
    let pruned = strategy("pruned").unwrap();
    let less = verified_with(0.02, &*pruned);
    let more = verified_with(0.2, &*pruned);
    assert!(more.judge_inputs > 2 * less.judge_inputs, "{less}\n{more}");
}

#[test]
fn the_puzzles_grow_in_step_with_the_effort() {
    let peel = strategy("peel").unwrap();
    let other_grids = |effort| {
        let Verified { solved, unsolvable, gave_up, too_large, judge_inputs, .. } =
            verified_with(effort, &*peel);
        solved + unsolvable + gave_up + too_large - judge_inputs
    };
    assert!((1500..1900).contains(&other_grids(0.1)));
    assert!((22_000..26_000).contains(&other_grids(1.5)));
}

#[test]
fn a_fault_past_the_usual_nodes_needs_more_effort_and_its_test_has_that() {
    let deep = denying_after(3_000_000, |puzzle| puzzle.clues() == [0, 1, 1, 0]);
    let thorough = Verifier::default().with_effort(10.0);
    let found = thorough.run(&deep).unwrap_err();
    assert!(headline(&found).contains("NO SOLUTION"), "{found}");
    assert!(found.to_string().contains("with_effort(10.0).run_on(solver, &puzzle)"), "{found}");
    assert!(thorough.run_on(&deep, found.puzzle()).is_err());
}

#[test]
fn an_effort_out_of_range_counts_as_the_least() {
    let auto = strategy("auto").unwrap();
    for effort in [-1.0, f64::NAN] {
        assert_eq!(verified_with(effort, &*auto).judge_inputs, 104);
    }
}
