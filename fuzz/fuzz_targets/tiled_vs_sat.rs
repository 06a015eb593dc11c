//! `tiled` against `sat`, on grids that no other strategy can finish.
#![no_main]

use shtirlits_fuzz::{TinyTiles, Tireless};
use solver_suite::{Fuzzer, Tiled, strategy};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sat = strategy("sat").unwrap();
    let fuzzer = Fuzzer::default().with_longest_side(20).with_nodes(1_000_000);
    fuzzer.run(&[&*sat, &Tiled::default(), &TinyTiles, &Tireless], bytes).unwrap();
});
