//! What `dp` promises.

use shtirlits_contract::{
    Wanted, assert_honours_budgets, assert_right, cases, report, small_cases,
};
use solver_dp::{BigUint, Budget, Dp, GiveUp, Outcome, Puzzle, Solver};

#[test]
fn it_agrees_with_the_definition() {
    let all = small_cases().chain(cases(3, 3, 2).step_by(11));
    assert_eq!(assert_right(&Dp::default(), Wanted::Any, all), 381_232);
    assert_eq!(report(&Dp::default(), "020/121/110", 9).nodes, 14_774);
}

#[test]
fn it_counts_as_the_definition_does() {
    let count =
        |puzzle: &Puzzle| Dp::default().count(puzzle, &Budget::default().with_nodes(1 << 20));
    for case in small_cases().chain(cases(3, 3, 2).step_by(11)) {
        assert_eq!(count(&case.puzzle), Ok(case.solutions.into()), "{:?}", case.puzzle);
    }
    assert_eq!(count(&"030/303/030".parse().unwrap()), Ok(8_459_769u32.into()));
}

#[test]
fn it_honours_budgets() {
    assert_eq!(Dp::default().name(), "dp");
    assert_honours_budgets(&Dp::default(), "121/121/110");
}

#[test]
fn it_gives_up_at_once_past_its_sizes() {
    let (dp, idle) = (Dp::default(), Budget::default().with_nodes(0));
    for (rows, columns, why) in
        [(5, 2000, GiveUp::NodeLimit), (2001, 5, GiveUp::TooLarge), (6, 6, GiveUp::TooLarge)]
    {
        let flat = Puzzle::new(rows, columns, vec![0; rows * columns]).unwrap();
        assert_eq!(dp.solve_within(&flat, &idle).outcome, Outcome::Unknown(why));
        assert_eq!(dp.count(&flat, &idle), Err(why));
    }
}

#[test]
fn the_readme_lists_the_widest_grid_for_each_cap() {
    for (label, cells) in [("1,000,000", 1_000_000), ("100,000", 100_000), ("10,000", 10_000)] {
        let widest = |cap| (1..).take_while(|&side| Dp::most_cells(side, cap) >= cells).count();
        let sides: String = (0..=9).rev().map(|cap| format!(" {} |", widest(cap))).collect();
        let row = format!("| up to {label} cells |{sides}");
        assert!(include_str!("../README.md").lines().any(|line| line == row), "{row}");
    }
}

/// In a row whose clues are `1 0 2 0 2 …`, the armies go up and down in turn.
#[test]
fn a_count_of_many_digits_is_exact() {
    let clue = |cell: usize| if cell == 0 { 1 } else { 2 * u8::from(cell.is_multiple_of(2)) };
    let zigzag = Puzzle::new(1, 1000, Vec::from_iter((0..1000).map(clue))).unwrap();
    let mut ways = vec![BigUint::from(1u8); 10];
    for cell in 1..1000 {
        let may_follow = |army: usize| if cell % 2 == 1 { 0..army } else { army + 1..10 };
        ways = (0..10).map(|army| ways[may_follow(army)].iter().sum()).collect();
    }
    let ample = Budget::default().with_nodes(1 << 20);
    assert_eq!(Dp::default().count(&zigzag, &ample), Ok(ways.iter().sum()));
}

#[test]
fn it_shows_a_watcher_the_cell_of_each_node() {
    shtirlits_contract::assert_shows_its_search(&Dp::default(), "121/121/110");
}
