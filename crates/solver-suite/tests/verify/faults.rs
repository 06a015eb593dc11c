//! `verify` catches planted faults on small puzzles.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use solver_suite::{
    Armies, Auto, Budget, Disagreement, GiveUp, Meter, Outcome, Puzzle, Report, Solver, Verifier,
    strategy, verify, verify_on,
};

use crate::load::{despite_load, is_late};
use crate::planted::{Planted, denying, denying_after, headline, non_zero_clues, right};

/// Passes each solution through `change`.
fn changing(change: impl Fn(&Puzzle, &mut [u8]) + Send + Sync) -> impl Solver {
    Planted(move |puzzle: &Puzzle, budget: &Budget| {
        let mut report = right(puzzle, budget);
        if let Outcome::Solved(armies) = &mut report.outcome {
            let mut values = armies.values().to_vec();
            change(puzzle, &mut values);
            *armies = puzzle.answer(values);
        }
        report
    })
}

/// Moves the armies as high as they go, or else as low: another solution, where there is room.
fn shift(puzzle: &Puzzle, armies: &mut [u8]) {
    let lowest = *armies.iter().min().unwrap();
    let room = puzzle.max_army() - armies.iter().max().unwrap();
    for army in armies {
        *army = if room > 0 { *army + room } else { *army - lowest };
    }
}

fn with_cap(puzzle: &Puzzle, cap: u8) -> Puzzle {
    puzzle.clone().with_max_army(cap).unwrap()
}

/// Asserts that the fault is named, on at most twice the fewest cells that can show it.
#[track_caller]
fn caught(solver: impl Solver, fewest_cells: usize, words: &str) -> Disagreement {
    let found = despite_load(&Verifier::default(), &solver).expect_err("the fault is missed");
    let cells = found.puzzle().shape().cells();
    assert!((fewest_cells..=2 * fewest_cells).contains(&cells), "{found}");
    assert!(headline(&found).contains(words), "{found}");
    found
}

#[test]
fn one_level_too_few() {
    let nine_levels = |puzzle: &Puzzle, budget: &Budget| {
        right(&with_cap(puzzle, puzzle.max_army().min(8)), budget)
    };
    let found = caught(Planted(nine_levels), 10, "NO SOLUTION");
    assert!(verify_on(&Planted(nine_levels), found.puzzle()).is_err());
    verify_on(&Auto::default(), found.puzzle()).unwrap();
}

#[test]
fn the_cap_ignored() {
    caught(
        Planted(|puzzle: &Puzzle, budget: &Budget| right(&with_cap(puzzle, 9), budget)),
        1,
        "outside 0 to",
    );
}

#[test]
fn one_cap_mishandled() {
    caught(
        denying(|puzzle| puzzle.max_army() == 6 && puzzle.clues().contains(&4)),
        9,
        "NO SOLUTION",
    );
}

#[test]
fn a_word_of_64_cells_overflowing() {
    let solver = changing(|_, armies| {
        for army in armies.iter_mut().skip(64) {
            *army = 0;
        }
    });
    caught(solver, 65, "do not fit");
}

#[test]
fn a_shift_by_64_columns() {
    caught(denying(|puzzle| puzzle.shape().columns() == 64), 64, "NO SOLUTION");
}

#[test]
fn an_index_of_16_bits() {
    let overflows = denying(|puzzle| puzzle.shape().cells() > 1 << 16);
    let text = caught(overflows, (1 << 16) + 1, "NO SOLUTION").to_string();
    assert!(text.contains("shtirlits gen --size 260x260 --family uniform --seed 0"), "{text}");
    assert!(text.len() < 1000 && text.ends_with("it says NO SOLUTION, but armies fit\n"), "{text}");
}

#[test]
fn rows_and_columns_swapped() {
    let swapped = |puzzle: &Puzzle, budget: &Budget| {
        let mut report = right(puzzle, budget);
        if let Outcome::Solved(armies) = &mut report.outcome {
            let shape = armies.shape();
            *armies = Armies::new(shape.columns(), shape.rows(), armies.values()).unwrap();
        }
        report
    };
    caught(Planted(swapped), 2, "the armies are");
}

#[test]
fn a_busy_grid() {
    caught(denying(|puzzle| non_zero_clues(puzzle) >= 30), 31, "NO SOLUTION");
}

#[test]
fn a_fault_deep_in_a_search() {
    caught(denying_after(1 << 19, |puzzle| puzzle.shape().cells() > 2), 3, "NO SOLUTION");
}

#[test]
fn armies_for_an_unsolvable_puzzle() {
    let hopeful = |puzzle: &Puzzle, budget: &Budget| match right(puzzle, budget) {
        Report { outcome: Outcome::NoSolution, nodes, .. } if puzzle.shape().rows() > 6 => {
            Report::new(Outcome::Solved(puzzle.answer(vec![0; puzzle.shape().cells()])), nodes)
        }
        report => report,
    };
    caught(Planted(hopeful), 7, "do not fit");
}

#[test]
fn a_panic() {
    let solver = changing(|puzzle, _| assert!(puzzle.shape().columns() < 11, "too wide"));
    caught(solver, 11, "it panics: too wide");
}

#[test]
fn an_answer_that_changes_from_run_to_run() {
    let calls = AtomicU64::new(0);
    let solver = changing(move |puzzle, armies| {
        if armies.len() >= 20 && calls.fetch_add(1, Relaxed) % 2 == 1 {
            shift(puzzle, armies);
        }
    });
    caught(solver, 20, "changes from run to run");
}

#[test]
fn an_answer_that_depends_on_the_threads() {
    let solver = changing(|puzzle, armies| {
        if rayon::current_num_threads() > 1 {
            shift(puzzle, armies);
        }
    });
    caught(solver, 1, "number of threads");
}

#[test]
fn a_buffer_left_over_from_a_larger_grid() {
    let most_cells = AtomicU64::new(0);
    let solver = changing(move |puzzle, armies| {
        if most_cells.fetch_max(armies.len() as u64, Relaxed) > 100 && armies.len() < 4 {
            shift(puzzle, armies);
        }
    });
    caught(solver, 1, "once it has seen other puzzles");
}

#[test]
fn a_cache_that_forgets_the_cap() {
    let cache = Mutex::new(HashMap::new());
    let solver = changing(move |puzzle, armies| {
        let mut cache = cache.lock().unwrap();
        let cached = cache.entry(with_cap(puzzle, 9)).or_insert_with(|| armies.to_vec());
        armies.copy_from_slice(cached);
    });
    caught(solver, 1, "outside 0 to");
}

#[test]
fn giving_up_taken_for_no_solution() {
    let hasty = |puzzle: &Puzzle, budget: &Budget| match right(puzzle, budget) {
        Report { outcome: Outcome::Unknown(GiveUp::NodeLimit), nodes, .. } if nodes > 0 => {
            Report::new(Outcome::NoSolution, nodes)
        }
        report => report,
    };
    caught(Planted(hasty), 2, "when its nodes run out");
}

#[test]
fn the_node_limit_ignored() {
    let unlimited =
        |puzzle: &Puzzle, budget: &Budget| right(puzzle, &budget.clone().with_nodes(u64::MAX));
    caught(Planted(unlimited), 1, "under a limit of");
}

#[test]
fn the_time_limit_ignored() {
    let timeless =
        |puzzle: &Puzzle, budget: &Budget| right(puzzle, &budget.clone().with_time(Duration::MAX));
    caught(Planted(timeless), 2, "its time is up");
}

#[test]
fn the_cancel_flag_ignored() {
    let deaf = |puzzle: &Puzzle, budget: &Budget| {
        right(puzzle, &budget.clone().with_cancel(Default::default()))
    };
    caught(Planted(deaf), 2, "it is cancelled");
}

#[test]
fn a_long_set_up_that_never_polls() {
    let slow_start = |puzzle: &Puzzle, budget: &Budget| {
        if puzzle.shape().cells() >= 1_000_000 {
            std::thread::sleep(Duration::from_millis(250));
        }
        right(puzzle, budget)
    };
    // The tests of time limits are the same at any effort.
    let verifier = Verifier::default().with_effort(0.01);
    let found = verifier.run(&Planted(slow_start)).expect_err("the fault is missed");
    assert!(is_late(&found), "{found}");
}

#[test]
fn finishing_too_few_of_the_judges_inputs() {
    let shy = |puzzle: &Puzzle, budget: &Budget| match puzzle.shape().cells() {
        9 => Meter::report(budget, |_| Err(GiveUp::TooLarge)),
        _ => right(puzzle, budget),
    };
    let found = despite_load(&Verifier::default().with_effort(0.01), &Planted(shy)).unwrap_err();
    assert!(headline(&found).contains("finishes only 0 of the judge's"), "{found}");
    assert!(found.to_string().contains("with_effort(0.01).run(solver)"), "{found}");
}

#[test]
fn a_fault_on_the_judges_inputs_is_met_before_any_other_grid() {
    let other_grids = AtomicU64::new(0);
    let solver = Planted(|puzzle: &Puzzle, budget: &Budget| {
        let is_hit = puzzle.clues() == [1, 1, 2, 2, 0, 2, 1, 2, 1];
        other_grids.fetch_add(u64::from(puzzle.shape().cells() > 9), Relaxed);
        if is_hit { Meter::report(budget, |_| Ok(None)) } else { right(puzzle, budget) }
    });
    assert!(verify(&solver).is_err() && other_grids.load(Relaxed) == 0);
}

#[test]
fn a_finding_tells_all_that_it_takes_to_see_it_again() {
    /// Stands in for a built-in strategy gone wrong.
    struct Peel;

    impl Solver for Peel {
        fn name(&self) -> &'static str {
            "peel"
        }

        fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
            denying(|puzzle| puzzle.clues() == [0, 2, 0]).solve_within(puzzle, budget)
        }
    }

    let text = verify(&Peel).unwrap_err().to_string();
    for part in [
        "with armies up to 1:\n1 3\n0 2 0\n",
        "solvable, as by\n1 0 1\n",
        r"printf '1 3\n0 2 0\n' | shtirlits solve --strategy peel --max-army 1",
        "Puzzle::new(1, 3, [0, 2, 0])",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
    assert!(verify_on(&*strategy("peel").unwrap(), &Puzzle::new(1, 3, [0, 2, 0]).unwrap()).is_ok());
}
