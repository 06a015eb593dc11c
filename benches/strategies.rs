//! `cargo bench`: every strategy on the standard cases and the photographs.

use shtirlits_benches::cases::{SMALL_PHOTOS, photo};
use shtirlits_benches::ratios;
use solver_suite::{Bench, Shape, strategies};

fn main() {
    let mut bench =
        Bench::default().with_appendix(|| format!("Ratios\n\n{}", ratios::table().plain()));
    for name in SMALL_PHOTOS {
        let shape = Shape::new(100, 100).expect("a small shape");
        bench = bench.with_case(name, shape, move || vec![photo(name)]);
    }
    bench.run(&strategies());
}
