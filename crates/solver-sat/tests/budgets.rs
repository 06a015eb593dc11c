//! Budgets on grids large enough for CaDiCaL to have a thread of its own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use shtirlits_puzzles::{Family, Generator};
use solver_sat::{Budget, GiveUp, Outcome, Puzzle, Sat, Shape, Solver, check, wait_until_idle};

fn smooth(side: usize) -> Puzzle {
    Generator::new(Family::Smooth, Shape::new(side, side).unwrap(), 1).puzzle()
}

#[test]
fn the_reported_nodes_are_exactly_enough() {
    let puzzle = smooth(20);
    let timed = Budget::default().with_time(Duration::from_secs(3600));
    let within = |nodes| Sat::default().solve_within(&puzzle, &timed.clone().with_nodes(nodes));
    let full = Sat::default().solve_within(&puzzle, &Budget::default());
    check(&puzzle, full.outcome.armies().unwrap()).unwrap();
    assert!(full.nodes > 20 * 20, "no clause was learnt");
    assert_eq!(within(full.nodes), full);
    for nodes in [0, 20 * 20, full.nodes - 1] {
        let report = within(nodes);
        assert_eq!((report.outcome, report.nodes), (Outcome::Unknown(GiveUp::NodeLimit), nodes));
    }
}

/// Freeing the clauses takes about half as long as adding them did, on a busy machine as on an idle
/// one. So most of the time past the limit has to fall after the call, and not within it.
#[test]
fn a_call_that_gives_up_does_not_wait_for_its_memory_to_be_freed() {
    let (puzzle, limit) = (smooth(512), Duration::from_secs(2));
    let is_prompt = || {
        let start = Instant::now();
        let report = Sat::default().solve_within(&puzzle, &Budget::default().with_time(limit));
        let late = start.elapsed() - limit;
        assert_eq!(report.outcome, Outcome::Unknown(GiveUp::TimeLimit));
        let returned = Instant::now();
        wait_until_idle();
        late < returned.elapsed()
    };
    // The caller may lose its core in any one call.
    assert!((0..3).any(|_| is_prompt()));
}

/// The thread is done with this puzzle before the caller first looks at its budget.
#[test]
fn a_quick_answer_does_not_outrun_a_cancellation() {
    let flat = Puzzle::new(17, 17, vec![0; 17 * 17]).unwrap().with_max_army(0).unwrap();
    let cancelled = Budget::default().with_cancel(Arc::new(true.into()));
    for _ in 0..20 {
        let outcome = Sat::default().solve_within(&flat, &cancelled).outcome;
        assert_eq!(outcome, Outcome::Unknown(GiveUp::Cancelled));
    }
}
