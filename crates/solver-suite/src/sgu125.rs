//! What the judge of SGU 125 asks for.

use std::time::Duration;

use solver_core::{Puzzle, Shape};

/// The time that the judge of SGU 125 allows.
pub const JUDGE_TIME_LIMIT: Duration = Duration::from_millis(250);

/// For each strategy, the judge's input that takes it the most nodes, starting with that of
/// `row-lag`. `cargo figures sweep` fails if it finds a harder one.
pub fn hardest_judge_inputs() -> [Puzzle; 6] {
    ["030/303/012", "030/303/031", "020/202/032", "010/131/010", "020/121/110", "010/101/020"]
        .map(|rows| rows.parse().expect("it is a puzzle"))
}

pub(crate) fn is_judge_size(shape: Shape) -> bool {
    shape.rows() == shape.columns() && shape.rows() <= 3
}
