//! The README's table of limits is true.

use solver_dp::{BigUint, Budget, Dp, Puzzle};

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
    assert_eq!(Dp::default().count(&zigzag, &Budget::default()), Ok(ways.iter().sum()));
}
