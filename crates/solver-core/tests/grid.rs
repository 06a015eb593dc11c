//! Grids are valid by construction, and `check` names the first thing wrong.

use solver_core::{Armies, Puzzle, Shape, check};

#[test]
fn bad_grids_are_refused() {
    let refusal =
        |rows, columns, clues: &[u8]| Puzzle::new(rows, columns, clues).unwrap_err().to_string();
    assert_eq!(refusal(0, 3, &[]), "found a size of 0x3, expected 1 to 16777216 cells");
    assert!(refusal(usize::MAX, 2, &[]).ends_with("expected 1 to 16777216 cells"));
    assert_eq!(refusal(1, 2, &[0]), "found 1 numbers, expected 2, one for each cell");
    assert_eq!(refusal(2, 1, &[4, 5]), "found 5 in row 2, column 1, expected 0 to 4");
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
    assert_eq!(fault(2, 2, [0, 6, 2, 6]).unwrap(), "row 1, column 2: army 6 is outside 0 to 5");
    assert_eq!(
        fault(2, 2, [0, 1, 2, 2]).unwrap(),
        "row 2, column 1: the clue is 1, but the number of larger neighbours is 0"
    );
}

#[test]
fn rows_must_make_a_rectangle() {
    let refusal = |rows: &[&[u8]]| Puzzle::from_rows(rows).unwrap_err().to_string();
    assert_eq!(Puzzle::from_rows([[0, 1, 2], [3, 4, 0]]), Puzzle::new(2, 3, [0, 1, 2, 3, 4, 0]));
    assert_eq!(
        refusal(&[&[0, 1], &[0], &[0, 1, 0]]),
        "found 1 numbers in row 2, expected 2 as in row 1"
    );
    assert_eq!(refusal(&[&[0, 1], &[5, 0]]), "found 5 in row 2, column 1, expected 0 to 4");
    assert!(refusal(&[]).starts_with("found a size of 0x0"));
    assert!(refusal(&[&[], &[]]).starts_with("found a size of 1x0"));
    assert!(Armies::from_rows(std::iter::repeat([9; 4096])).is_err());
}

#[test]
#[should_panic = "(0, 3) is outside the 2x3 grid"]
fn a_column_past_the_end_is_not_in_the_next_row() {
    let armies = Armies::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap();
    assert_eq!((armies[(1, 0)], armies.get(0, 3), armies.get(usize::MAX, 0)), (4, None, None));
    let _ = armies[(0, 3)];
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_the_cap_and_validates() {
    use serde_json::{from_str, to_string};
    use solver_core::{GiveUp, Outcome};

    let puzzle = Puzzle::from_rows([[0, 2, 0]]).unwrap().with_max_army(1).unwrap();
    let json = r#"{"clues":[[0,2,0]],"max_army":1}"#;
    assert_eq!((&*to_string(&puzzle).unwrap(), from_str(json).ok()), (json, Some(puzzle)));
    assert_eq!(from_str::<Puzzle>(r#"{"clues":[[0]]}"#).unwrap().max_army(), 9);
    for (bad, cause) in [
        (r#"{"clues":[[5]]}"#, "found 5 in row 1"),
        (r#"{"clues":[[0],[0,0]]}"#, "found 2 numbers in row 2"),
        (r#"{"clues":[]}"#, "found a size of 0x0"),
        (r#"{"clues":[[0]],"max_army":10}"#, "found a largest army of 10"),
        (r#"{"clues":[[0]],"maxArmy":1}"#, "unknown field"),
    ] {
        assert!(from_str::<Puzzle>(bad).unwrap_err().to_string().starts_with(cause), "{bad}");
    }

    for (outcome, json) in [
        (Outcome::Solved(Armies::from_rows([[1], [9]]).unwrap()), r#"{"solved":[[1],[9]]}"#),
        (Outcome::NoSolution, r#""no-solution""#),
        (Outcome::Unknown(GiveUp::TimeLimit), r#"{"unknown":"time-limit"}"#),
    ] {
        assert_eq!((&*to_string(&outcome).unwrap(), from_str(json).ok()), (json, Some(outcome)));
    }
    assert!(from_str::<Armies>("[[10]]").is_err());
}

#[test]
fn both_grids_go_to_and_from_rows_and_are_indexed_alike() {
    let rows = vec![vec![0, 1, 2], vec![3, 4, 1]];
    let (puzzle, armies) =
        (Puzzle::try_from(rows.clone()).unwrap(), Armies::try_from(rows.clone()).unwrap());
    for (row, column) in (0..3).flat_map(|row| (0..4).map(move |column| (row, column))) {
        let value = rows.get(row).and_then(|row| row.get(column)).copied();
        assert_eq!([puzzle.get(row, column), armies.get(row, column)], [value; 2]);
        assert_eq!(std::panic::catch_unwind(|| puzzle[(row, column)]).ok(), value);
        assert_eq!(std::panic::catch_unwind(|| armies[(row, column)]).ok(), value);
    }
    assert_eq!([Vec::from(puzzle), Vec::from(armies)], [rows.clone(), rows]);
    assert!(Puzzle::try_from(vec![vec![5]]).is_err() && Armies::try_from(vec![]).is_err());
}

#[test]
#[cfg(feature = "serde")]
fn a_report_is_stored_and_a_stored_puzzle_is_a_text_that_reads() {
    use solver_core::{Outcome, Report};

    let report = Report::new(Outcome::NoSolution, 7);
    let json = serde_json::to_string(&report).unwrap();
    assert_eq!(json, r#"{"outcome":"no-solution","nodes":7}"#);
    assert_eq!(serde_json::from_str::<Report>(&json).unwrap(), report);

    let puzzle = Puzzle::new(2, 2, [0, 1, 1, 0]).unwrap().with_max_army(3).unwrap();
    for json in [serde_json::to_string(&puzzle), serde_json::to_string_pretty(&puzzle)] {
        assert_eq!(json.unwrap().parse().ok().as_ref(), Some(&puzzle));
    }
}

#[test]
#[should_panic = "(2, 0) is outside the 2x3 grid"]
fn a_row_past_the_end_is_named() {
    let _ = Armies::new(2, 3, [0; 6]).unwrap()[(2, 0)];
}

fn small_shapes() -> impl Iterator<Item = Shape> {
    (1..=4).flat_map(|rows| (1..=4).map(move |columns| Shape::new(rows, columns).unwrap()))
}

#[test]
fn neighbours_are_the_cells_one_step_away() {
    for shape in small_shapes() {
        let steps = |one: usize, other: usize| {
            let columns = shape.columns();
            (one / columns).abs_diff(other / columns) + (one % columns).abs_diff(other % columns)
        };
        for cell in 0..shape.cells() {
            let expected = (0..shape.cells()).filter(|&other| steps(cell, other) == 1);
            assert!(shape.neighbours(cell).eq(expected), "cell {cell} of {shape}");
        }
        assert_eq!(shape.neighbours(shape.cells()).count(), 0);
    }
}

#[test]
fn a_clue_is_oversized_if_it_is_above_its_number_of_neighbours() {
    for shape in small_shapes() {
        for (cell, clue) in (0..shape.cells()).flat_map(|cell| (0..=4).map(move |own| (cell, own)))
        {
            let mut clues = vec![0; shape.cells()];
            clues[cell] = clue;
            let puzzle = Puzzle::new(shape.rows(), shape.columns(), clues).unwrap();
            let expected = usize::from(clue) > shape.neighbours(cell).count();
            assert_eq!(puzzle.has_oversized_clue(), expected, "{puzzle}");
        }
    }
}
