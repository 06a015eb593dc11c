//! Guesses at the height of a texture, which are made before it is searched.
//!
//! Ground of few levels could lie at almost any height, and a search that leaves this open picks
//! different heights in different places. A *conjecture* holds all of it to the same levels. A solution
//! under a conjecture is a solution, and a failure proves nothing.

use solver_core::{GiveUp, Meter};

use super::cells::Cells;
use crate::board::Board;
use crate::tuning::Tuning;

/// That these cells hold an army from some floor up to `rise` above it.
pub(super) struct Conjecture {
    pub(super) cells: Cells,
    pub(super) rise: u8,
}

/// Those that fit the board, the boldest first.
pub(super) fn all(board: &Board, tuning: Tuning, meter: &Meter) -> Result<Vec<Conjecture>, GiveUp> {
    let regular = Cells::regular(board).eroded(board, tuning.look_ahead / 2, meter)?;
    let two_levels = Cells::of_levels(board, 2).eroded(board, tuning.long_look_ahead, meter)?;
    let three_levels = Cells::of_levels(board, 3).eroded(board, tuning.long_look_ahead, meter)?;
    let covers_most = |cells: &Cells| 2 * cells.busy(board) > three_levels.busy(board);

    let mut conjectures = Vec::new();
    if covers_most(&regular) {
        // The cells with a larger neighbour may be one background. A lattice of dots does not show
        // which of its zeros are part of that, but those fill every other row.
        for flat_rows in 0..2 {
            let is_flat = |cell| board.clues[cell] > 0 || cell / board.stride % 2 == flat_rows;
            conjectures.push(Conjecture { cells: regular.filtered(is_flat), rise: 0 });
        }
    }
    if covers_most(&two_levels) {
        conjectures.push(Conjecture { cells: two_levels, rise: 1 });
    }
    conjectures.push(Conjecture { cells: three_levels, rise: 2 });
    Ok(conjectures)
}
