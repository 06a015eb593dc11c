//! The strategies against each other, and checks of `dp`'s counts, `explain`'s cores and `auto`'s pace.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| shtirlits_fuzz::differential(bytes).unwrap());
