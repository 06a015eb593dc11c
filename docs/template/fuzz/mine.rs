//! `cargo fuzz run -s none mine`
#![no_main]

libfuzzer_sys::fuzz_target!(
    // libFuzzer's hook would abort at a panic, before the puzzle is cut down.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| solver_suite::fuzz(&my_strategy::Mine, bytes).unwrap()
);
