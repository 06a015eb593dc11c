//! Every strategy against every other, `dp`'s counts against brute force, and `auto` against stalls.
#![no_main]

use shtirlits_fuzz::{Counting, TinyTiles, Tireless};
use solver_suite::{Fuzzer, Solver, strategies};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let listed = strategies();
    let mut solvers: Vec<&dyn Solver> = listed.iter().map(|solver| &**solver).collect();
    solvers.extend([&TinyTiles as &dyn Solver, &Counting, &Tireless]);
    Fuzzer::default().run(&solvers, bytes).unwrap();
});
