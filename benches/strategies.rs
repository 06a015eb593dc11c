//! `cargo bench`: criterion times each strategy at the judge's sizes, and then the race gives the
//! verdicts against the judge's limit.

fn main() {
    solver_suite::bench(&solver_suite::strategies());
}
