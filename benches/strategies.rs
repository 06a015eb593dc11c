//! `cargo bench`: criterion times each strategy at the judge's sizes, and then the race gives the
//! verdicts against the judge's limit.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group};
use solver_suite::{Case, strategies};

fn judge_sizes(criterion: &mut Criterion) {
    for case in Case::standard() {
        let mut group = criterion.benchmark_group(&case.name);
        for solver in strategies().iter().filter(|solver| case.admits(solver.as_ref())) {
            group.bench_function(solver.name(), |bencher| {
                bencher.iter(|| {
                    for puzzle in &case.puzzles {
                        black_box(solver.solve(black_box(puzzle)));
                    }
                });
            });
        }
        group.finish();
    }
}

criterion_group! {
    name = benches;
    // These are brief, for a first look. `--measurement-time` and `--sample-size` override them.
    config = Criterion::default()
        .without_plots()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(30))
        .measurement_time(Duration::from_millis(150));
    targets = judge_sizes
}

fn main() {
    benches();
    Criterion::default().without_plots().configure_from_args().final_summary();
    solver_suite::verdicts(&strategies());
}
