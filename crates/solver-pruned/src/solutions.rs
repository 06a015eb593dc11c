//! Every solution, by the same walk. It goes on after each, and does without the one cut that spares
//! only the first.

use std::iter::from_fn;

use solver_core::{Armies, Budget, GiveUp, Meter, Puzzle};

use crate::pruned::SpareAll;
use crate::walk::Branch;

/// Every solution, in dictionary order. Each is searched for only when it is asked for.
///
/// It is for small grids, as [`Pruned`](crate::Pruned) is.
///
/// ```
/// let puzzle = solver_pruned::Puzzle::from_rows([[1, 2, 1], [1, 2, 1], [1, 1, 0]])?;
/// let second = solver_pruned::solutions(&puzzle).nth(1).unwrap();
/// assert_eq!(second.to_string(), "0 0 1\n1 1 2\n2 3 5\n");
/// assert_eq!(solver_pruned::solutions(&puzzle).count(), 10_872);
/// # Ok::<(), solver_pruned::GridError>(())
/// ```
pub fn solutions(puzzle: &Puzzle) -> impl Iterator<Item = Armies> + use<> {
    let unlimited = solutions_within(puzzle, &Budget::default());
    unlimited.map(|found| found.expect("with no limit it does not give up"))
}

/// The same under one budget for all of them, whose time runs from this call. If that is spent before the
/// list is complete, the last item says why.
pub fn solutions_within(
    puzzle: &Puzzle,
    budget: &Budget,
) -> impl Iterator<Item = Result<Armies, GiveUp>> + use<> {
    let puzzle = puzzle.clone();
    let budget = budget.started();
    let mut nodes_left = budget.nodes().unwrap_or(u64::MAX);
    let mut rest = (!puzzle.has_oversized_clue()).then(Branch::default);
    from_fn(move || {
        let mut branch = rest.take()?;
        let mut nodes = 0;
        let found = Meter::run(&budget.clone().with_nodes(nodes_left), &mut nodes, |meter| {
            branch.walk(&puzzle, SpareAll, meter)
        });
        nodes_left -= nodes;
        if let Ok(Some(armies)) = &found {
            rest = Some(Branch::after(armies));
        }
        found.transpose()
    })
}
