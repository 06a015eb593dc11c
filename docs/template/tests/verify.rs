//! `cargo test -- --nocapture`

use my_strategy::Mine;
use solver_suite::{Disagreement, verify};

#[test]
fn mine_is_right() -> Result<(), Disagreement> {
    println!("{}", verify(&Mine)?);
    Ok(())
}
