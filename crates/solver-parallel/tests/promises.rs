//! What `parallel` promises.

use std::cell::Cell;
use std::time::Duration;

use rayon::prelude::*;
use shtirlits_contract::{
    Wanted, assert_honours_budgets, assert_right, cases, report, small_cases,
};
use solver_parallel::{Budget, GiveUp, Outcome, Parallel, Solver};
use solver_pruned::Pruned;

/// It has no solution, and takes `pruned` 199,910 nodes.
const HARD: &str = "020/202/032";
/// It takes `pruned` twelve million.
const HARDER: &str = "0101/1321/2101/1331";

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn it_finds_the_first_solution_wherever_the_short_try_ends() {
    let nodes = [0, 5, 40].map(|short_try| {
        let all = || small_cases().chain(cases(3, 3, 3).step_by(101));
        on_threads(1, || assert_right(&Parallel::with_short_try(short_try), Wanted::First, all()))
    });
    assert_eq!(nodes, [754_279, 750_261, 616_282]);
}

#[test]
fn it_finds_the_first_solution_on_any_number_of_threads() {
    let some = || cases(2, 3, 5).step_by(5);
    assert_right(&Parallel::with_short_try(3), Wanted::First, some());
    for threads in [2, 5] {
        on_threads(threads, || assert_right(&Parallel::with_short_try(3), Wanted::First, some()));
    }
}

#[test]
fn it_repeats_no_node_of_the_short_try() {
    for solver in [Parallel::default(), Parallel::with_short_try(0), Parallel::with_short_try(77)] {
        assert_eq!(report(&solver, HARD, 9), report(&Pruned::default(), HARD, 9));
    }
}

#[test]
fn an_easy_puzzle_is_never_split() {
    let sample = "121/121/110";
    assert_eq!(report(&Parallel::default(), sample, 9), report(&Pruned::default(), sample, 9));
    assert_eq!(on_threads(1, || report(&Parallel::with_short_try(0), sample, 9).nodes), 121);
}

#[test]
fn it_honours_budgets() {
    assert_eq!(Parallel::default().name(), "parallel");
    on_threads(1, || assert_honours_budgets(&Parallel::default(), HARD));
    let starved = Budget::default().with_nodes(300_000);
    let report =
        on_threads(3, || Parallel::default().solve_within(&HARDER.parse().unwrap(), &starved));
    assert_eq!(report.outcome, Outcome::Unknown(GiveUp::NodeLimit));
    assert!((290_000..=300_000).contains(&report.nodes), "{report:?}");
}

#[test]
fn a_clock_that_is_running_is_not_started_again() {
    let (puzzle, limit) = (HARDER.parse().unwrap(), Duration::from_millis(20));
    let budget = Budget::default().with_time(limit).started();
    std::thread::sleep(limit);
    let report = Parallel::with_short_try(1).solve_within(&puzzle, &budget);
    assert_eq!((report.outcome, report.nodes), (Outcome::Unknown(GiveUp::TimeLimit), 0));
}

/// A thread that took up a second puzzle would run it on the clock of the first.
#[test]
fn no_puzzle_runs_inside_another_under_the_callers_own_par_iter() {
    thread_local! {
        static IS_SOLVING: Cell<bool> = const { Cell::new(false) };
    }
    let solve = |_| {
        assert!(!IS_SOLVING.replace(true));
        assert_eq!(report(&Parallel::default(), HARD, 9).outcome, Outcome::NoSolution);
        IS_SOLVING.set(false);
    };
    on_threads(3, || (0..30).into_par_iter().for_each(solve));
}
