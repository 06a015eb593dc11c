//! The one list of strategies.

use solver_core::Solver;

/// Every strategy. A line here puts a new one in the tests, benchmarks, fuzzing and command line.
pub fn strategies() -> Vec<Box<dyn Solver>> {
    vec![
        Box::new(solver_naive::Naive::default()),
        Box::new(solver_pruned::RowLag::default()),
        Box::new(solver_pruned::Pruned::default()),
        Box::new(solver_parallel::Parallel::default()),
        Box::new(solver_peel::Peel::default()),
        Box::new(solver_dp::Dp::default()),
        Box::new(solver_tiled::Tiled::default()),
        #[cfg(feature = "sat")]
        Box::new(solver_sat::Sat::default()),
        Box::new(solver_auto::Auto::default()),
    ]
}

/// Waits for the clearing up that a strategy may leave to another thread when it gives up.
pub(crate) fn wait_until_idle() {
    #[cfg(feature = "sat")]
    solver_sat::wait_until_idle();
}

/// Every strategy, and then yours.
pub fn strategies_with(yours: impl Solver + 'static) -> Vec<Box<dyn Solver>> {
    let mut solvers = strategies();
    solvers.push(Box::new(yours));
    solvers
}

/// Whether `shtirlits trace` shows the strategy of this name unasked. It shows those that are easiest to
/// follow step by step, and any that is not built in.
pub fn is_traced_by_default(name: &str) -> bool {
    matches!(name, "naive" | "row-lag" | "pruned" | "peel") || strategy(name).is_none()
}

/// The strategy of this name, if the list has one.
pub fn strategy(name: &str) -> Option<Box<dyn Solver>> {
    strategies().into_iter().find(|solver| solver.name() == name)
}
