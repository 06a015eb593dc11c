//! `dp`'s counts, dressed as a strategy so that a wrong count is cut down like any other fault.

use solver_suite::{Armies, Budget, Dp, GiveUp, Meter, Puzzle, Report, Solver, check};

/// Panics if `dp` and brute force count differently, and otherwise gives up.
pub(crate) struct Counting;

impl Solver for Counting {
    fn name(&self) -> &'static str {
        "counting"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |_| {
            if let Some(count) = count_by_brute_force(puzzle) {
                assert_eq!(Dp::default().count(puzzle, &Budget::default()), Ok(count.into()));
            }
            Err(GiveUp::TooLarge)
        })
    }
}

/// `None` if that would take long, or the grid is too wide for `dp`.
fn count_by_brute_force(puzzle: &Puzzle) -> Option<usize> {
    let (shape, levels) = (puzzle.shape(), u32::from(puzzle.max_army()) + 1);
    let grids = levels.checked_pow(shape.cells() as u32).filter(|&grids| grids <= 512)?;
    let fits = |number: &u32| {
        let values =
            (0..shape.cells() as u32).map(|cell| (number / levels.pow(cell) % levels) as u8);
        let armies = Armies::new(shape.rows(), shape.columns(), values.collect::<Vec<_>>());
        check(puzzle, &armies.unwrap()).is_ok()
    };
    (Dp::most_cells(shape.rows().min(shape.columns()), puzzle.max_army()) > 0)
        .then(|| (0..grids).filter(fits).count())
}
