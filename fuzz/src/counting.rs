//! `dp`'s counts, dressed as a strategy so that a wrong count is cut down like any other fault.

use solver_suite::{Armies, BigUint, Budget, Dp, GiveUp, Meter, Puzzle, Report, Solver, check};

/// Brute force tries at most so many grids of armies.
const MOST_GRIDS: u32 = 512;

/// Panics if `dp` miscounts. It has no armies to give, so it declines a puzzle that has some.
pub(crate) struct Counting;

impl Solver for Counting {
    fn name(&self) -> &'static str {
        "counting"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let budget = budget.started();
        Meter::report(&budget, |_| {
            let count = Dp::default().count(puzzle, &budget)?;
            if let Some(true_count) = count_by_brute_force(puzzle) {
                assert!(count == true_count.into(), "dp counts {count} of {true_count} solutions");
            }
            // From the other end it meets other frontiers and other sums, so this checks any size.
            let turned = Dp::default().count(&half_turned(puzzle), &budget)?;
            assert!(count == turned, "dp counts {count} solutions, but {turned} after a half turn");
            if count == BigUint::ZERO { Ok(None) } else { Err(GiveUp::TooLarge) }
        })
    }
}

fn half_turned(puzzle: &Puzzle) -> Puzzle {
    let shape = puzzle.shape();
    let mut clues = puzzle.clues().to_vec();
    clues.reverse();
    let turned = Puzzle::new(shape.rows(), shape.columns(), clues).expect("the same clues");
    turned.with_max_army(puzzle.max_army()).expect("the same cap")
}

/// `None` if that would take long.
fn count_by_brute_force(puzzle: &Puzzle) -> Option<usize> {
    let shape = puzzle.shape();
    let cells = shape.cells() as u32;
    let levels = u32::from(puzzle.max_army()) + 1;
    let grids = levels.checked_pow(cells).filter(|&grids| grids <= MOST_GRIDS)?;
    let fits = |&number: &u32| {
        let digit = |cell| (number / levels.pow(cell) % levels) as u8;
        let values: Vec<u8> = (0..cells).map(digit).collect();
        let armies = Armies::new(shape.rows(), shape.columns(), values).expect("digits are armies");
        check(puzzle, &armies).is_ok()
    };
    Some((0..grids).filter(fits).count())
}
