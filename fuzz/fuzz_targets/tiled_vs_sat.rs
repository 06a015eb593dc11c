//! `tiled` against `sat`, on grids that no other strategy can finish.
#![no_main]

use shtirlits_fuzz::{Tireless, tiny_tiles};
use solver_suite::{Fuzzer, Tiled, strategy};

libfuzzer_sys::fuzz_target!(
    // libFuzzer's hook would abort at a panic, before the puzzle is cut down.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| {
        let [knob, puzzle @ ..] = bytes else { return };
        let (sat, tiny) = (strategy("sat").unwrap(), tiny_tiles(*knob));
        let fuzzer = Fuzzer::default().with_longest_side(20).with_nodes(1_000_000);
        fuzzer.run(&[&*sat, &Tiled::default(), &*tiny, &Tireless], puzzle).unwrap();
    }
);
