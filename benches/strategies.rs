//! `cargo bench`: every strategy on the standard cases and the photographs.

use shtirlits_benches::cases::PHOTOS;
use shtirlits_benches::ratios;
use solver_suite::{Bench, strategies};

fn main() {
    let appendix =
        || format!("Ratios\n\n{}\n{}", ratios::to_the_classic().plain(), ratios::growth().plain());
    let mut bench = Bench::default().with_appendix(appendix);
    for photo in PHOTOS {
        bench = bench.with_case(photo.name(), photo.shape(), move || vec![photo.puzzle()]);
    }
    bench.run(&strategies());
}
