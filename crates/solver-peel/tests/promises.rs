//! What `peel` promises.

use shtirlits_contract::{
    Wanted, assert_honours_budgets, assert_right, cases, report, small_cases,
};
use solver_peel::{Armies, GiveUp, Outcome, Peel, Puzzle, Solver, check};

#[test]
fn it_agrees_with_the_definition_on_any_shape() {
    let all = small_cases().chain(cases(2, 4, 3)).chain(cases(1, 9, 2));
    assert_eq!(assert_right(&Peel::default(), Wanted::Any, all), 126_417);
}

#[test]
fn it_agrees_with_the_definition_on_the_judges_size() {
    let nodes = [1, 3].map(|cap| assert_right(&Peel::default(), Wanted::Any, cases(3, 3, cap)));
    assert_eq!(nodes, [343_726, 295_099]);
}

#[test]
fn it_lifts_the_top_level_first() {
    assert_eq!(report(&Peel::default(), "01/10", 9).outcome.to_string(), "9 8\n8 8\n");
    let sample = report(&Peel::default(), "121/121/110", 9);
    assert_eq!((sample.outcome.to_string(), sample.nodes), ("5 6 7\n5 7 8\n5 8 9\n".into(), 7));
}

#[test]
fn clues_that_ask_for_too_much_need_no_search() {
    // A corner with three larger neighbours, two pits side by side, and more clues than borders.
    for text in ["300/000/000", "230/000/000", "121/232/121", "1x2 2 0", "1x3 1 1 1"] {
        let report = report(&Peel::default(), text, 9);
        assert_eq!((report.outcome, report.nodes), (Outcome::NoSolution, 0), "{text}");
    }
}

#[test]
fn it_takes_any_shape_of_up_to_64_cells_and_no_more() {
    let wavy = |rows: usize, columns: usize| {
        let armies = (0..rows * columns).map(|cell| (cell * cell / 3 % 10) as u8);
        Puzzle::from(&Armies::new(rows, columns, Vec::from_iter(armies)).unwrap())
    };
    for puzzle in [wavy(1, 64), wavy(64, 1), wavy(8, 8), wavy(2, 32), wavy(7, 9), wavy(9, 1)] {
        let outcome = report(&Peel::default(), &puzzle.to_string(), 9).outcome;
        assert_eq!(check(&puzzle, outcome.armies().unwrap()), Ok(()));
    }
    assert_eq!(Peel::default().solve(&wavy(5, 13)), Outcome::Unknown(GiveUp::TooLarge));
}

#[test]
fn it_honours_budgets() {
    assert_eq!(Peel::default().name(), "peel");
    assert_honours_budgets(&Peel::default(), "010/131/010");
    assert_honours_budgets(&Peel::default(), "0101/1321/2101/1330");
}
