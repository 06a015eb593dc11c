//! What a meter makes of a budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use solver_core::{Armies, Budget, Cut, Event, GiveUp, Meter, Outcome, Puzzle, Report, Solver};

const HOUR: Duration = Duration::from_secs(3600);
const NAP: Duration = Duration::from_millis(2);

/// Does `work` before each of so many nodes, and then finds no solution.
fn run(budget: &Budget, nodes: u64, mut work: impl FnMut(u64)) -> Report {
    Meter::report(budget, |meter| {
        for node in 0..nodes {
            work(node);
            meter.tick()?;
        }
        Ok(None)
    })
}

fn gave_up(why: GiveUp, nodes: u64) -> Report {
    Report::new(Outcome::Unknown(why), nodes)
}

#[test]
fn a_node_limit_is_exact_with_or_without_a_clock() {
    for budget in [Budget::default(), Budget::default().with_time(HOUR)] {
        for nodes in [0, 1, 5, 1023, 1024, 1025, 5000] {
            let limited = budget.clone().with_nodes(nodes);
            assert_eq!(limited.nodes(), Some(nodes));
            assert_eq!(run(&limited, nodes, drop), Report::new(Outcome::NoSolution, nodes));
            assert_eq!(run(&limited, nodes + 1, drop), gave_up(GiveUp::NodeLimit, nodes));
            assert_eq!(run(&budget, nodes, drop).nodes, nodes);
        }
    }
}

#[test]
fn one_tick_for_each_slow_node_honours_the_time_limit() {
    let report = run(&Budget::default().with_time(5 * NAP), 100, |_| thread::sleep(NAP));
    assert!(
        report.outcome == Outcome::Unknown(GiveUp::TimeLimit) && report.nodes < 5,
        "{report:?}"
    );
}

#[test]
fn the_cancel_flag_is_seen_at_the_next_slow_node_and_within_1024_quick_ones() {
    let cancelled_at = |last: u64, work: fn(u64)| {
        let flag = Arc::new(AtomicBool::new(false));
        let report = run(&Budget::default().with_cancel(flag.clone()), 1 << 20, |node| {
            work(node);
            flag.store(node >= last, Relaxed);
        });
        assert_eq!(report.outcome, Outcome::Unknown(GiveUp::Cancelled));
        report.nodes - last
    };
    assert_eq!(cancelled_at(7, |_| thread::sleep(NAP)), 0);
    let delays = Vec::from_iter((1..20).map(|step| cancelled_at(5000 + 100 * step, drop)));
    assert!(
        delays.iter().all(|&late| late < 1024) && delays.iter().any(|&late| late > 512),
        "{delays:?}"
    );
}

#[test]
fn a_budget_that_is_spent_starts_no_search() {
    let never = |budget: Budget| Meter::report(&budget, |_| panic!("it has started"));
    assert_eq!(never(Budget::default().with_time(Duration::ZERO)), gave_up(GiveUp::TimeLimit, 0));
    assert_eq!(
        never(Budget::default().with_cancel(Arc::new(true.into()))),
        gave_up(GiveUp::Cancelled, 0)
    );
}

#[test]
fn time_counts_from_each_call_unless_the_budget_is_started() {
    let fresh = Budget::default().with_nodes(9).with_time(50 * NAP);
    let started = fresh.started();
    thread::sleep(50 * NAP);
    assert_eq!(run(&started.started(), 1, drop), gave_up(GiveUp::TimeLimit, 0));
    assert_eq!(started.nodes(), Some(9));
    let is_in_time = |budget: &Budget| (0..50).any(|_| run(budget, 1, drop).nodes == 1);
    assert!(is_in_time(&fresh) && is_in_time(&started.with_time(50 * NAP)));
}

#[test]
fn a_fuse_stops_at_the_same_node_on_every_run() {
    let budget = Budget::default().with_fuse(31, GiveUp::TimeLimit);
    assert_eq!(run(&budget, 100, drop), gave_up(GiveUp::TimeLimit, 30));
}

#[test]
fn only_a_clock_or_a_flag_can_interrupt() {
    assert!(!Budget::default().with_nodes(5).can_interrupt());
    assert!(Budget::default().with_time(HOUR).can_interrupt());
    assert!(Budget::default().with_cancel(Arc::default()).can_interrupt());
}

#[test]
fn threads_draw_on_one_allowance_and_hand_back_what_they_leave() {
    let report = Meter::report(&Budget::default().with_nodes(10), |meter| {
        meter.tick()?;
        let allowance = meter.share();
        for _ in 0..3 {
            let mut other = allowance.meter();
            other.tick().and(other.tick())?;
        }
        Ok(None)
    });
    assert_eq!(report, Report::new(Outcome::NoSolution, 7));
}

#[test]
fn work_that_has_become_moot_is_stopped_at_the_next_ration() {
    let is_moot = AtomicBool::new(false);
    let report = Meter::report(&Budget::default(), |meter| {
        let mut other = meter.share().meter_until(&is_moot);
        other.tick()?;
        is_moot.store(true, Relaxed);
        (0..5000).try_for_each(|_| other.tick()).map(|()| None)
    });
    assert_eq!(report, gave_up(GiveUp::Cancelled, 1024));
}

#[test]
fn the_counters_hold_the_nodes_and_what_the_strategy_names() {
    let mut budget = Budget::default().with_nodes(1 << 20);
    let counters = budget.counters();
    let report = Meter::report(&budget, |meter| {
        assert!(!meter.is_watched());
        for value in [3, 5, 4] {
            meter.count("sum", value);
            meter.count_largest("largest", value);
            meter.set_finished_cells(value as usize);
        }
        (0..3000).try_for_each(|_| meter.tick()).map(|()| None)
    });
    assert_eq!([report.nodes, counters.nodes(), counters.finished_cells()], [3000, 2048, 4]);
    assert_eq!(*counters.named(), [("largest", 5), ("sum", 12)].into());
}

#[test]
fn a_watcher_sees_each_node_that_is_allowed_and_what_follows_it() {
    let (sender, seen) = std::sync::mpsc::channel();
    let watcher = move |event: Event| sender.send(event == Event::Node).unwrap();
    let budget = Budget::default().with_nodes(2000).with_watcher(watcher);
    let report = Meter::report(&budget, |meter| {
        assert!(meter.is_watched());
        loop {
            meter.tick()?;
            meter.show(Event::Cut(Cut::new("name").because("reason").at(3)));
        }
    });
    assert_eq!(report.nodes, 2000);
    assert!(seen.try_iter().eq([true, false].repeat(2000)));
    assert!(format!("{budget:?}").contains("Watcher"));
}

#[test]
fn an_outcome_gives_its_armies_and_displays_as_the_command_prints_it() {
    struct Flat;
    impl Solver for Flat {
        fn name(&self) -> &'static str {
            "flat"
        }
        fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
            Meter::report(budget, |_| Ok(Some(puzzle.answer(vec![9; 2]))))
        }
    }
    let (solved, armies) =
        (Flat.solve(&Puzzle::new(1, 2, [0, 0]).unwrap()), Armies::new(1, 2, [9, 9]).ok());
    let outcomes = [solved, Outcome::NoSolution, Outcome::Unknown(GiveUp::TooLarge)];
    assert_eq!(
        outcomes.each_ref().map(Outcome::to_string),
        ["9 9\n", "NO SOLUTION\n", "UNKNOWN\n"]
    );
    assert_eq!(outcomes.each_ref().map(Outcome::armies), [armies.as_ref(), None, None]);
    assert_eq!(outcomes.map(Outcome::into_armies), [armies, None, None]);
}
