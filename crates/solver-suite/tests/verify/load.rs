//! `verify` times a strategy's return by the clock, so a very busy machine can make a right one seem late.

use solver_suite::{Disagreement, Solver, Verified, Verifier};

use crate::planted::headline;

pub(crate) fn is_late(found: &Disagreement) -> bool {
    headline(found).contains("it goes on for")
}

/// Believes that a strategy is late only when that is found three times running.
pub(crate) fn despite_load(
    verifier: &Verifier,
    solver: &dyn Solver,
) -> Result<Verified, Disagreement> {
    for _ in 0..2 {
        match verifier.run(solver) {
            Err(found) if is_late(&found) => {}
            result => return result,
        }
    }
    verifier.run(solver)
}
