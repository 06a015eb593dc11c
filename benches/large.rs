//! `cargo bench --features large --bench large`: grids past the judge's sizes, and the photographs.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use shtirlits_benches::photos::PHOTOS;
use solver_suite::{Family, Generator, Outcome, Shape, Specimen, check, strategy};

/// Each side, with the strategies that are quick on every family there. `sat` needs its feature.
const SIDES: [(usize, &[&str]); 4] = [
    (4, &["pruned", "parallel", "peel", "dp", "tiled", "sat", "auto"]),
    (8, &["tiled", "sat", "auto"]),
    (30, &["tiled", "sat", "auto"]),
    (100, &["tiled", "auto"]),
];

fn families(criterion: &mut Criterion) {
    for (side, names) in SIDES {
        for &family in Family::ALL {
            time_family(criterion, family, side, names);
        }
    }
    time_family(criterion, Family::Uniform, 1000, &["auto"]);
}

fn time_family(criterion: &mut Criterion, family: Family, side: usize, names: &[&str]) {
    let shape = Shape::new(side, side).expect("the size is within the limit");
    let make = || Generator::new(family, shape, 0).specimen();
    time_each(criterion, &format!("{shape}-{family}"), names, make);
}

fn photographs(criterion: &mut Criterion) {
    for photo in PHOTOS {
        time_each(criterion, photo.name(), &["auto"], || photo.puzzle().into());
    }
}

/// The puzzle is made, and the answer checked, only if the filter lets a benchmark run.
fn time_each(
    criterion: &mut Criterion,
    case: &str,
    names: &[&str],
    make: impl FnOnce() -> Specimen,
) {
    let specimen = LazyCell::new(make);
    let mut group = criterion.benchmark_group(case);
    group.sampling_mode(SamplingMode::Flat);
    for solver in names.iter().filter_map(|name| strategy(name)) {
        group.bench_function(solver.name(), |bencher| {
            let puzzle = specimen.puzzle();
            let mut outcome = Outcome::NoSolution;
            bencher.iter(|| outcome = solver.solve(black_box(puzzle)));
            match outcome {
                Outcome::Solved(armies) => check(puzzle, &armies).expect("the armies fit"),
                other => assert!(other == Outcome::NoSolution && specimen.solution().is_none()),
            }
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = Criterion::default().without_plots().sample_size(10);
    targets = families, photographs
}
criterion_main!(benches);
