//! Every strategy against every other, and `dp`'s counts against brute force.
#![no_main]

use shtirlits_fuzz::Case;
use solver_suite::{Armies, Budget, Dp, Puzzle, check, strategies};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(case) = Case::new(bytes, 9) else { return };
    case.assert_agreement(strategies(), 10_000);
    if let Some(count) = count_by_brute_force(&case.puzzle) {
        assert_eq!(Dp::default().count(&case.puzzle, &Budget::default()), Ok(count.into()));
    }
});

/// `None` if that would take long, or the grid is too wide for `dp`.
fn count_by_brute_force(puzzle: &Puzzle) -> Option<usize> {
    let (shape, levels) = (puzzle.shape(), u32::from(puzzle.max_army()) + 1);
    let grids = levels.checked_pow(shape.cells() as u32).filter(|&grids| grids <= 4096)?;
    let fits = |number: &u32| {
        let values =
            (0..shape.cells() as u32).map(|cell| (number / levels.pow(cell) % levels) as u8);
        let armies = Armies::new(shape.rows(), shape.columns(), values.collect::<Vec<_>>());
        check(puzzle, &armies.unwrap()).is_ok()
    };
    (shape.rows().min(shape.columns()) <= 5).then(|| (0..grids).filter(fits).count())
}
