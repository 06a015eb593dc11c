//! `cargo fuzz run -s none --no-trace-compares mine`
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| solver_suite::fuzz(&my_strategy::Mine, bytes).unwrap());
