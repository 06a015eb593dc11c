//! What `pruned` and `row-lag` promise.

use shtirlits_contract::{
    Wanted, assert_honours_budgets, assert_right, assert_shows_its_search, cases, report,
    small_cases,
};
use solver_core::Meter;
use solver_pruned::{
    Branch, Budget, GiveUp, Outcome, Pruned, Puzzle, Report, RowLag, Solver, check, solutions,
    solutions_within,
};

fn nodes(text: &str, cap: u8) -> u64 {
    report(&Pruned::default(), text, cap).nodes
}

#[test]
fn both_find_the_first_solution_in_dictionary_order() {
    let all = || small_cases().chain(cases(3, 3, 2).step_by(7));
    assert_eq!(assert_right(&RowLag::default(), Wanted::First, all()), 9_624_359);
    assert_eq!(assert_right(&Pruned::default(), Wanted::First, all()), 1_090_979);
}

#[test]
fn both_honour_budgets() {
    assert_eq!([Pruned::default().name(), RowLag::default().name()], ["pruned", "row-lag"]);
    assert_honours_budgets(&Pruned::default(), "121/121/110");
    assert_honours_budgets(&RowLag::default(), "01/21");
}

#[test]
fn row_lag_looks_at_the_clock_at_every_node_of_a_long_row() {
    let polls = |columns| {
        let flat = Puzzle::new(1, columns, vec![0; columns]).unwrap();
        let fuse = Budget::default().with_fuse(101, GiveUp::Cancelled);
        100 / RowLag::default().solve_within(&flat, &fuse).nodes
    };
    // Under a fuse the meter itself polls once for each node.
    assert_eq!([polls(1024), polls(1025)], [1, 2]);
}

#[test]
fn a_clue_above_the_number_of_neighbours_needs_no_search() {
    assert_eq!(nodes("000/000/003", 9), 0);
}

#[test]
fn a_larger_neighbour_too_many_is_cut_at_once() {
    // After `0 0` the middle cell cannot get two larger neighbours, and `0 1` is too many for the
    // first. So only `1 0` gets to the last cell, which takes two tries.
    assert_eq!(nodes("1x3 0 2 0", 1), 3 + 2 + 2);
}

#[test]
fn a_cell_that_is_owed_a_larger_neighbour_is_never_the_largest_army() {
    assert_eq!(nodes("1x2 1 0", 0), 1);
}

#[test]
fn a_cell_that_is_owed_more_than_it_can_get_is_cut_at_once() {
    // `0`, `0 0` and `0 1`: in `0 0` the first cell has no empty neighbour left.
    assert_eq!(nodes("1x3 1 0 0", 1), 3 + 2);
}

#[test]
fn an_army_that_could_be_smaller_is_cut() {
    // Nothing fits. Nine first armies get ten second ones each, and the first cell is then finished. It
    // passes only as 0, under one of the eight armies from 1 to 8, and each of those gets ten third ones.
    assert_eq!(nodes("1x3 1 1 1", 9), 10 + 9 * 10 + 8 * 10);
    assert_eq!([nodes("030/303/012", 9), nodes("020/202/032", 9)], [19_850, 199_910]);
}

/// Stops the search after so many nodes, splits what is left so many times, and searches the branches.
fn in_branches(puzzle: &Puzzle, nodes: u64, splits: usize) -> Report {
    let mut whole = Branch::default();
    let budget = Budget::default().with_nodes(nodes);
    let start = Meter::report(&budget, |meter| whole.search(puzzle, meter));
    if start.outcome != Outcome::Unknown(GiveUp::NodeLimit) {
        return start;
    }
    let rest = Meter::report(&budget.with_nodes(1_000_000), |meter| {
        let mut branches = vec![whole];
        for _ in 0..splits {
            let parts = branches.into_iter().map(|branch| branch.split(puzzle, meter));
            branches = parts.collect::<Result<Vec<_>, _>>()?.concat();
        }
        let mut results = branches.iter_mut().map(|own| own.search(puzzle, meter));
        results.find_map(Result::transpose).transpose()
    });
    Report::new(rest.outcome, start.nodes + rest.nodes)
}

#[test]
fn a_search_that_is_stopped_and_split_loses_and_repeats_nothing() {
    for case in cases(2, 3, 3).chain(cases(2, 2, 2)) {
        let whole =
            Pruned::default().solve_within(&case.puzzle, &Budget::default().with_nodes(1 << 20));
        for (nodes, splits) in [(0, 1), (1, 2), (3, 0), (7, 1), (12, 3), (30, 7)] {
            let parts = in_branches(&case.puzzle, nodes, splits);
            assert_eq!(parts.outcome, whole.outcome);
            assert!(parts.nodes == whole.nodes || (case.first.is_some() && splits > 0));
        }
    }
}

#[test]
fn a_split_gives_one_branch_for_each_army_that_passes() {
    // The first cell is owed a larger neighbour, so it cannot be a 9.
    let puzzle = Puzzle::new(1, 2, [1, 0]).unwrap();
    let split = |meter: &mut Meter| Branch::default().split(&puzzle, meter);
    assert_eq!(Meter::run(&Budget::default(), &mut 0, split).unwrap().len(), 9);
}

#[test]
fn the_list_has_every_solution_once_in_dictionary_order() {
    for case in small_cases() {
        let all: Vec<_> = solutions(&case.puzzle).take(2000).collect();
        assert_eq!((all.len() as u64, all.first()), (case.solutions, case.first.as_ref()));
        assert!(all.iter().all(|armies| check(&case.puzzle, armies).is_ok()));
        assert!(all.is_sorted_by(|earlier, later| earlier.values() < later.values()));
    }
}

#[test]
fn one_budget_holds_for_the_whole_list_and_ends_it_with_the_reason() {
    // Each of the ten armies on the one cell takes a node, and is a solution.
    let puzzle = Puzzle::new(1, 1, [0]).unwrap();
    let within = |nodes| -> Vec<_> {
        let list = solutions_within(&puzzle, &Budget::default().with_nodes(nodes));
        list.take(20).map(|found| found.map(|armies| armies.values()[0])).collect()
    };
    assert_eq!(within(2), [Ok(0), Ok(1), Err(GiveUp::NodeLimit)]);
    assert_eq!(within(10), (0..10).map(Ok).collect::<Vec<_>>());
}

#[test]
fn both_show_a_watcher_every_move() {
    assert_shows_its_search(&Pruned::default(), "121/121/110");
    assert_shows_its_search(&RowLag::default(), "01/21");
}
