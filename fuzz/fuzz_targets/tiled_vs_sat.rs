//! `tiled` against `sat`, on grids that no other strategy can finish.
#![no_main]

use shtirlits_fuzz::Case;
use solver_suite::strategy;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(case) = Case::new(bytes, 20) else { return };
    case.assert_agreement(["sat", "tiled"].map(|name| strategy(name).unwrap()).into(), 1_000_000);
});
