//! `cargo test -- --nocapture`, and with `--ignored` for every input of the judge.

use my_strategy::Mine;
use solver_suite::{Disagreement, verify, verify_judge_inputs};

#[test]
fn mine_is_right() -> Result<(), Disagreement> {
    println!("{}", verify(&Mine)?);
    Ok(())
}

#[test]
#[ignore = "takes plain backtracking many minutes"]
fn mine_is_right_on_every_judge_input() -> Result<(), Disagreement> {
    let verified = verify_judge_inputs(&Mine, |swept| eprintln!("{swept}"))?;
    println!("{verified}");
    Ok(())
}
