//! The strategies against each other, `dp`'s counts against brute force, and `auto` against stalls.
//!
//! The first byte picks the strategies, the second their thresholds, and the rest is the puzzle.
#![no_main]

use shtirlits_fuzz::Lineup;

libfuzzer_sys::fuzz_target!(
    // libFuzzer's hook would abort at a panic, before the puzzle is cut down.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| {
        if let [choice, knob, puzzle @ ..] = bytes {
            Lineup::new(*choice, *knob).run(puzzle).unwrap();
        }
    }
);
