//! `verify_judge_inputs` leaves no input out.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use solver_suite::{Auto, Budget, GiveUp, Meter, Puzzle, verify_judge_inputs};

use crate::planted::{Planted, denying_after, headline, right};

#[test]
fn every_input_is_counted() {
    let mut last = None;
    let verified = verify_judge_inputs(&Auto::default(), |swept| last = Some(swept)).unwrap();
    assert_eq!(verified.solved, 1 + 41 + 29_957);
    assert_eq!(verified.solved + verified.unsolvable, 1_953_755);
    assert_eq!(verified.judge_inputs, 103_680);
    assert_eq!(last.unwrap().to_string(), "1,953,755 of 1,953,755 judge inputs");
}

#[test]
fn a_fault_on_one_input_is_found_at_any_depth() {
    const CLUES: [u8; 9] = [1, 2, 1, 1, 2, 1, 1, 1, 0];
    let deep = denying_after(20_000_000, |puzzle| puzzle.clues() == CLUES);
    let found = verify_judge_inputs(&deep, |_| {}).unwrap_err();
    assert_eq!(found.puzzle().clues(), CLUES);
    assert!(found.to_string().contains("with_effort(100.0)"), "{found}");
}

/// One thread is held up on an early input. The others go on, and meet later faults first.
#[test]
fn the_first_fault_in_the_order_is_reported_and_progress_comes_meanwhile() {
    let has_progress = AtomicBool::new(false);
    let threads = Mutex::new(HashSet::new());
    let shy = Planted(|puzzle: &Puzzle, budget: &Budget| {
        threads.lock().unwrap().insert(thread::current().id());
        let is_early = puzzle.clues() == [0, 0, 0, 1];
        while is_early && !has_progress.load(Relaxed) {
            thread::sleep(Duration::from_millis(10));
        }
        if is_early || puzzle.shape().rows() == 3 {
            return Meter::report(budget, |_| Err(GiveUp::TooLarge));
        }
        right(puzzle, budget)
    });
    let found = verify_judge_inputs(&shy, |_| has_progress.store(true, Relaxed)).unwrap_err();
    assert_eq!(found.puzzle().clues(), [0, 0, 0, 1]);
    assert!(headline(&found).contains("it gives up"), "{found}");

    let cores = thread::available_parallelism().unwrap().get();
    assert!(threads.lock().unwrap().len() >= cores.min(2));
}
