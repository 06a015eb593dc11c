//! `tiled` against `sat`, on grids that no other strategy can finish.
#![no_main]

use shtirlits_fuzz::{Tireless, tiny_tiles};
use solver_suite::{Fuzzer, Tiled, strategy};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(&knob) = bytes.first() else { return };
    let sat = strategy("sat").expect("the target needs the feature");
    let tiny = tiny_tiles(knob);
    // That is more than one of the usual tiles, and `sat` needs 16 KB for each cell.
    let fuzzer = Fuzzer::default().with_longest_side(150);
    fuzzer.run(&[&*sat, &Tiled::default(), &*tiny, &Tireless], bytes).unwrap();
});
