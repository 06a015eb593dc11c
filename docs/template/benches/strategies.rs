//! `cargo bench`, or with criterion's timings too `cargo bench --features criterion`

fn main() {
    solver_suite::bench(&solver_suite::strategies_with(my_strategy::Mine));
}
