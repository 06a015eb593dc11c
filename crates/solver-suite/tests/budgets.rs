//! Budgets are honoured at any size, and to give up is never `NoSolution`.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpu_time::ThreadTime;
use rayon::prelude::*;
use solver_suite::{
    Budget, Dp, Family, Generator, GiveUp, Outcome, Parallel, Puzzle, Shape, Solver, strategies,
    strategies_with, strategy,
};

/// The CPU time that a strategy may take to give up. Unlike the time on the clock, it does not grow on
/// a busy machine.
const PROMPTLY: Duration = Duration::from_secs(1);

fn puzzle(family: Family, rows: usize, columns: usize) -> Puzzle {
    Generator::new(family, Shape::new(rows, columns).unwrap(), 1).puzzle()
}

fn large_puzzles() -> impl Iterator<Item = Puzzle> {
    let sizes = [(1000, 1000), (300, 300), (4, 25_000), (1, 1_000_000), (1_000_000, 1)];
    sizes.into_iter().map(|(rows, columns)| puzzle(Family::Smooth, rows, columns))
}

#[test]
fn time_and_nodes_run_out_promptly_on_large_grids() {
    let budgets = [
        Budget::default().with_time(Duration::from_millis(20)),
        Budget::default().with_nodes(5000),
    ];
    // With one thread in the pool, that thread's CPU time covers all the work.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| {
        for puzzle in large_puzzles() {
            for solver in strategies() {
                let start = ThreadTime::now();
                let reports = budgets.each_ref().map(|budget| solver.solve_within(&puzzle, budget));
                let context = format!("{} on {}", solver.name(), puzzle.shape());
                assert!(start.elapsed() < PROMPTLY, "{context}");
                assert!(reports.iter().all(|own| own.outcome != Outcome::NoSolution), "{context}");
            }
        }
    });
}

#[test]
fn a_node_limit_holds_for_all_threads_together() {
    for puzzle in large_puzzles() {
        for solver in strategies_with(Parallel::with_short_try(100)) {
            let report = solver.solve_within(&puzzle, &Budget::default().with_nodes(5000));
            let context = format!("{} on {}", solver.name(), puzzle.shape());
            assert!(
                matches!(report.outcome, Outcome::Unknown(GiveUp::NodeLimit | GiveUp::TooLarge)),
                "{context}"
            );
            assert!(report.nodes <= 5000, "{context}");
        }
    }
}

/// A thread that took up a second puzzle would run it on the clock of the first.
#[test]
fn no_puzzle_runs_inside_another_under_the_callers_own_par_iter() {
    thread_local! {
        static IS_SOLVING: Cell<bool> = const { Cell::new(false) };
    }
    let (puzzle, tiled) = (puzzle(Family::Uniform, 200, 200), strategy("tiled").unwrap());
    let solve = |_| {
        assert!(!IS_SOLVING.replace(true));
        let report =
            tiled.solve_within(&puzzle, &Budget::default().with_time(Duration::from_secs(3600)));
        IS_SOLVING.set(false);
        assert!(matches!(report.outcome, Outcome::Solved(_)));
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(6).build().unwrap();
    (0..6).for_each(|_| pool.install(|| (0..9).into_par_iter().for_each(solve)));
}

#[test]
fn a_search_a_million_cells_deep_needs_no_stack() {
    let flat = Puzzle::new(1000, 1000, vec![0; 1_000_000]).unwrap();
    for solver in strategies() {
        let outcome = solver.solve(&flat);
        assert!(
            matches!(outcome, Outcome::Solved(_) | Outcome::Unknown(GiveUp::TooLarge)),
            "{}",
            solver.name()
        );
    }
}

#[test]
fn another_thread_can_cancel() {
    let puzzle = puzzle(Family::Smooth, 500, 500);
    let is_stopped = |solver: &dyn Solver| {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::default().with_cancel(flag.clone());
        let outcome = std::thread::scope(|scope| {
            let running = scope.spawn(|| solver.solve_within(&puzzle, &budget).outcome);
            std::thread::sleep(Duration::from_millis(10));
            flag.store(true, Ordering::Relaxed);
            running.join().unwrap()
        });
        assert_ne!(outcome, Outcome::NoSolution, "{}", solver.name());
        matches!(outcome, Outcome::Unknown(GiveUp::Cancelled | GiveUp::TooLarge))
    };
    for solver in strategies() {
        // If this thread loses its core for long, a fast strategy can finish before the flag is set.
        assert!((0..5).any(|_| is_stopped(&*solver)), "{}", solver.name());
    }
}

#[test]
fn on_one_thread_the_reported_nodes_are_exactly_enough() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let puzzle = puzzle(Family::Uniform, 2, 3);
    for solver in strategies() {
        let within = |nodes| {
            pool.install(|| solver.solve_within(&puzzle, &Budget::default().with_nodes(nodes)))
        };
        let full = within(u64::MAX);
        assert_eq!(within(full.nodes), full, "{}", solver.name());
        assert_eq!(
            within(full.nodes - 1).outcome,
            Outcome::Unknown(GiveUp::NodeLimit),
            "{}",
            solver.name()
        );
    }
}

#[test]
fn stated_sizes_are_kept() {
    let is_too_large = |name, rows, columns| {
        let puzzle = Puzzle::new(rows, columns, vec![0; rows * columns]).unwrap();
        let report =
            strategy(name).unwrap().solve_within(&puzzle, &Budget::default().with_nodes(10));
        report.outcome == Outcome::Unknown(GiveUp::TooLarge)
    };
    for (name, rows, columns) in
        [("peel", 8, 8), ("peel", 1, 64), ("dp", 2, 500_000), ("dp", 25_000, 4), ("dp", 5, 2000)]
    {
        assert!(!is_too_large(name, rows, columns) && is_too_large(name, rows + 1, columns + 1));
    }
    let wide = puzzle(Family::Uniform, 6, 6);
    assert_eq!(Dp::default().count(&wide, &Budget::default()), Err(GiveUp::TooLarge));
}
