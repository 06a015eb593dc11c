//! `cargo test` compiles and runs the Rust example of each README, and those of earlier releases. This
//! crate is never packaged, so it can reach files outside its folder. `solver-sat` needs a C++ compiler, so
//! it tests its own.

#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../crates/solver-auto/README.md")]
#[doc = include_str!("../../crates/solver-core/README.md")]
#[doc = include_str!("../../crates/solver-dp/README.md")]
#[doc = include_str!("../../crates/solver-naive/README.md")]
#[doc = include_str!("../../crates/solver-parallel/README.md")]
#[doc = include_str!("../../crates/solver-peel/README.md")]
#[doc = include_str!("../../crates/solver-pruned/README.md")]
#[doc = include_str!("../../crates/solver-suite/README.md")]
#[doc = include_str!("../../crates/solver-tiled/README.md")]
struct Readmes;

#[doc = include_str!("../released/588d77b.md")]
#[doc = include_str!("../released/28de86f.md")]
#[doc = include_str!("../released/45302e2.md")]
#[doc = include_str!("../released/407d23d.md")]
struct Released;
