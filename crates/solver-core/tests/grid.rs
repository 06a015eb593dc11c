//! Grids are valid by construction, and `check` names the first thing wrong.

use solver_core::{Armies, Puzzle, check};

#[test]
fn bad_grids_are_refused() {
    let refusal =
        |rows, columns, clues: &[u8]| Puzzle::new(rows, columns, clues).unwrap_err().to_string();
    assert_eq!(refusal(0, 3, &[]), "found a size of 0x3, expected 1 to 16777216 cells");
    assert!(refusal(usize::MAX, 2, &[]).ends_with("expected 1 to 16777216 cells"));
    assert_eq!(refusal(1, 2, &[0]), "found 1 numbers, expected 2, one for each cell");
    assert_eq!(refusal(2, 1, &[0, 5]), "found 5 in row 2, column 1, expected 0 to 4");
    assert!(Armies::new(1, 1, [10]).is_err());
    assert!(Puzzle::new(1, 1, [0]).unwrap().with_max_army(10).is_err());
}

#[test]
fn check_names_the_first_fault() {
    let puzzle = Puzzle::new(2, 2, [2, 1, 1, 0]).unwrap().with_max_army(5).unwrap();
    let fault = |rows, columns, values: [u8; 4]| {
        check(&puzzle, &Armies::new(rows, columns, values).unwrap())
            .err()
            .map(|fault| fault.to_string())
    };
    assert_eq!(fault(2, 2, [0, 1, 2, 5]), None);
    assert_eq!(fault(1, 4, [0, 1, 2, 5]).unwrap(), "the armies are 1x4, but the puzzle is 2x2");
    assert_eq!(fault(2, 2, [0, 1, 2, 6]).unwrap(), "row 2, column 2: army 6 is outside 0 to 5");
    assert_eq!(
        fault(2, 2, [0, 1, 2, 2]).unwrap(),
        "row 2, column 1: the clue is 1, but the number of larger neighbours is 0"
    );
}
