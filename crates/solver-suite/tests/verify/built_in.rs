//! `verify` passes every built-in strategy.

use solver_suite::{Verified, Verifier, strategies, strategy};

use crate::load::despite_load;

fn passes(name: &str) -> Verified {
    passes_with(&Verifier::default(), name)
}

fn passes_with(verifier: &Verifier, name: &str) -> Verified {
    let verified = despite_load(verifier, &*strategy(name).unwrap()).unwrap();
    assert!(verified.solved > 100 && verified.unsolvable > 100, "{verified}");
    verified
}

/// One test for each strategy, so that `cargo test -p solver-suite passes_peel` runs that one.
const WITH_A_TEST: [&str; 9] =
    ["naive", "row-lag", "pruned", "parallel", "peel", "dp", "tiled", "sat", "auto"];

#[test]
fn passes_any_strategy_without_a_test_of_its_own() {
    let names = strategies().into_iter().map(|solver| solver.name());
    for name in names.filter(|name| !WITH_A_TEST.contains(name)) {
        passes(name);
    }
}

#[test]
fn passes_naive() {
    let verified = passes("naive");
    assert!(verified.gave_up > 1000 && verified.judge_inputs < 1000, "{verified}");
}

#[test]
fn passes_row_lag() {
    passes("row-lag");
}

#[test]
fn passes_pruned() {
    passes("pruned");
}

#[test]
fn passes_parallel() {
    passes("parallel");
}

#[test]
fn passes_peel() {
    let verified = passes("peel");
    assert!(verified.too_large > 1000 && verified.solved > 29_957, "{verified}");
}

#[test]
fn passes_dp() {
    passes("dp");
}

#[test]
fn passes_tiled() {
    passes("tiled");
}

#[test]
fn passes_auto() {
    let verified = passes("auto");
    assert!(verified.too_large == 0 && verified.solved > 29_957, "{verified}");
    assert!(verified.to_string().contains("finished 103,680 of the judge's 103,680"), "{verified}");
}

#[test]
#[cfg(feature = "sat")]
#[ignore = "takes half a minute; CI runs it"]
fn passes_sat() {
    // One of its nodes is a learnt clause, which takes far longer than any other strategy's node.
    passes_with(&Verifier::default().with_effort(0.1), "sat");
}
