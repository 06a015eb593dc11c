//! Guesses at the height of a texture, which are made before it is searched.
//!
//! Ground of few levels could lie at almost any height, and a search that leaves this open picks
//! different heights in different places. A *conjecture* holds all of it to the same levels. A solution
//! under a conjecture is a solution, and a failure proves nothing.

use solver_core::{GiveUp, Meter};

use crate::board::{Board, NO_CLUE};
use crate::four::map;
use crate::tuning::{RARE_PATTERN, Tuning};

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

/// A set of a board's cells.
pub(super) struct Cells(Vec<bool>);

impl Cells {
    /// Those that could lie within so many levels of the top. A zero could be at the top, and any cell
    /// could be just below enough of its neighbours.
    pub(super) fn of_levels(board: &Board, count: u8) -> Self {
        let nowhere = Self(vec![false; board.len()]);
        (0..count).fold(nowhere, |higher, _| higher.next(board, |_, clue, around| around >= clue))
    }

    /// Those whose clue, with the four round it, makes a pattern that is common on the board.
    fn regular(board: &Board) -> Self {
        const KINDS_OF_CLUE: u16 = 6;
        let digit = |clue: u8| u16::from(clue).min(KINDS_OF_CLUE - 1);
        let pattern = |(&own, around): (&u8, [u8; 4])| {
            around.iter().fold(digit(own), |pattern, &clue| KINDS_OF_CLUE * pattern + digit(clue))
        };
        let cells = board.clues[board.inside()].iter().zip(board.around(&board.clues));
        let patterns = Vec::from_iter(cells.map(pattern));
        let mut counts = vec![0; KINDS_OF_CLUE.pow(5).into()];
        patterns.iter().for_each(|&pattern| counts[usize::from(pattern)] += 1);
        let mut cells = vec![true; board.len()];
        for (cell, pattern) in board.inside().zip(patterns) {
            cells[cell] = RARE_PATTERN * counts[usize::from(pattern)] > board.len();
        }
        Self(cells)
    }

    /// Those with a clue that lie more than `rim` steps from any cell outside the set. That
    /// leaves the ground room to meet what is round it.
    pub(super) fn eroded(self, board: &Board, rim: usize, meter: &Meter) -> Result<Self, GiveUp> {
        let is_inner = |is_in: bool, _, around| is_in & (around == 4);
        let erode = |cells: Self, _| meter.poll().map(|()| cells.next(board, is_inner));
        Ok((0..rim).try_fold(self, erode)?.filtered(|cell| board.clues[cell] != NO_CLUE))
    }

    /// The cells without a clue, and those that pass a test. That is told whether the cell is in
    /// this set, its clue, and how many of its neighbours are in this set.
    fn next(&self, board: &Board, passes: impl Fn(bool, u8, u8) -> bool) -> Self {
        let mut next = vec![true; board.len()];
        let cells = self.0[board.inside()].iter().zip(&board.clues[board.inside()]);
        let cells = next[board.inside()].iter_mut().zip(cells).zip(board.around(&self.0));
        for ((next, (&is_in, &clue)), around) in cells {
            *next = (clue == NO_CLUE) | passes(is_in, clue, map(around, u8::from).iter().sum());
        }
        Self(next)
    }

    fn filtered(&self, keeps: impl Fn(usize) -> bool) -> Self {
        Self(self.0.iter().enumerate().map(|(cell, &is_in)| is_in && keeps(cell)).collect())
    }

    /// How many of them have a larger neighbour.
    pub(super) fn busy(&self, board: &Board) -> usize {
        self.0.iter().zip(&board.clues).filter(|&(&is_in, &clue)| is_in & (clue > 0)).count()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self.0[cell])
    }
}
