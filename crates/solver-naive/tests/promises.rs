//! What `naive` promises.

use shtirlits_contract::{Wanted, assert_honours_budgets, assert_right, report, small_cases};
use solver_naive::{Naive, Solver};

#[test]
fn it_finds_the_first_solution_in_dictionary_order() {
    assert_right(&Naive::default(), Wanted::First, small_cases());
}

#[test]
fn a_node_is_one_cell_held_against_its_clue() {
    // `0 0` fails at its first cell, and `0 1` passes both.
    assert_eq!(report(&Naive::default(), "1x2 1 0", 9).nodes, 3);
    // Each of the hundred grids fails at its first cell.
    assert_eq!(report(&Naive::default(), "1x2 2 0", 9).nodes, 100);
}

#[test]
fn it_honours_budgets() {
    assert_eq!(Naive::default().name(), "naive");
    assert_honours_budgets(&Naive::default(), "01/21");
}

#[test]
fn it_shows_a_watcher_the_cell_of_each_node() {
    shtirlits_contract::assert_shows_its_search(&Naive::default(), "01/21");
}
