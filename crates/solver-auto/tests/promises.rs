//! What `auto` promises.

use std::time::Duration;

use shtirlits_contract::{
    Wanted, assert_honours_budgets, assert_right, cases, report, small_cases,
};
use solver_auto::{Auto, Budget, GiveUp, Outcome, Shape, Solver};
use solver_peel::Peel;
use solver_tiled::Tiled;

/// It takes `peel` 134,922 nodes.
const HARD_FOR_PEEL: &str = "11020/02303/21023/02311/11020";

#[test]
fn it_agrees_with_the_definition_wherever_it_switches() {
    for auto in [Auto::default(), Auto::with_switch(0, Tiled::default())] {
        assert_right(&auto, Wanted::Any, small_cases().chain(cases(3, 3, 2).step_by(5)));
    }
}

#[test]
fn the_hardest_judge_input_needs_only_peel() {
    assert_eq!(
        report(&Auto::default(), "010/131/010", 9),
        report(&Peel::default(), "010/131/010", 9)
    );
}

#[test]
fn tiled_takes_over_after_sixteen_nodes_for_each_cell() {
    let [auto, tiled] = [&Auto::default() as &dyn Solver, &Tiled::default()]
        .map(|solver| report(solver, HARD_FOR_PEEL, 9));
    assert_eq!((auto.outcome, auto.nodes), (tiled.outcome, 16 * 25 + tiled.nodes));
}

#[test]
fn a_grid_that_is_too_large_for_peel_goes_straight_to_tiled() {
    let strip = format!("1x65 1{}", " 0".repeat(64));
    assert_eq!(report(&Auto::default(), &strip, 9), report(&Tiled::default(), &strip, 9));
    let is_prompt = |columns| Auto::is_prompt_on(Shape::new(1, columns).unwrap());
    assert_eq!([is_prompt(64), is_prompt(65)], [true, false]);
}

#[test]
fn it_honours_budgets_across_the_switch() {
    assert_eq!(Auto::default().name(), "auto");
    assert_honours_budgets(&Auto::default(), "010/131/010");
    assert_honours_budgets(&Auto::default(), HARD_FOR_PEEL);
}

#[test]
fn a_clock_that_is_running_is_not_started_again() {
    let budget = Budget::default().with_time(Duration::from_millis(20)).started();
    std::thread::sleep(Duration::from_millis(20));
    let report = Auto::default().solve_within(&HARD_FOR_PEEL.parse().unwrap(), &budget);
    assert_eq!(report.outcome, Outcome::Unknown(GiveUp::TimeLimit));
}
