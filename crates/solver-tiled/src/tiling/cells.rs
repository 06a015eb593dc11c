//! Sets of a board's cells, by the kind of ground that they lie on.

use solver_core::{GiveUp, Meter};

use crate::board::{Board, NO_CLUE};
use crate::four::map;
use crate::tuning::RARE_PATTERN;

/// The five clues, and none.
const KINDS_OF_CLUE: u16 = 6;

/// For each cell, 1 if it is in the set and 0 if not, so that neighbours are counted many at a time.
pub(super) struct Cells(Vec<u8>);

/// What decides whether a cell is in the next set.
#[derive(Clone, Copy)]
struct Spot {
    is_in: bool,
    clue: u8,
    neighbours_in: u8,
}

impl Cells {
    /// Those that could lie within so many levels of the top. A zero could be at the top, and any cell
    /// could be just below enough of its neighbours.
    pub(super) fn of_levels(board: &Board, count: u8) -> Self {
        let mut cells = Self(vec![0; board.len()]);
        for _ in 0..count {
            cells = cells.next(board, |spot| spot.neighbours_in >= spot.clue);
        }
        cells
    }

    /// Those whose clue, with the four round it, makes a pattern that is common on the board.
    pub(super) fn regular(board: &Board) -> Self {
        let clues = board.clues[board.inside()].iter().zip(board.around(&board.clues));
        let patterns: Vec<u16> = clues.map(|(&own, around)| pattern(own, around)).collect();
        let mut counts = vec![0; KINDS_OF_CLUE.pow(5).into()];
        for &pattern in &patterns {
            counts[usize::from(pattern)] += 1;
        }
        let mut cells = vec![1; board.len()];
        for (cell, pattern) in board.inside().zip(patterns) {
            cells[cell] = u8::from(
                RARE_PATTERN * counts[usize::from(pattern)] > board.rows() * board.columns(),
            );
        }
        Self(cells)
    }

    /// Those with a clue that lie more than `rim` steps from any cell outside the set. That
    /// leaves the ground room to meet what is round it.
    pub(super) fn eroded(
        mut self,
        board: &Board,
        rim: usize,
        meter: &Meter,
    ) -> Result<Self, GiveUp> {
        for _ in 0..rim {
            meter.poll()?;
            self = self.next(board, |spot| spot.is_in & (spot.neighbours_in == 4));
        }
        for (is_in, &clue) in self.0.iter_mut().zip(&board.clues) {
            *is_in &= u8::from(clue != NO_CLUE);
        }
        Ok(self)
    }

    /// The cells without a clue, and those that pass a test.
    fn next(&self, board: &Board, passes: impl Fn(Spot) -> bool) -> Self {
        let inside = board.inside();
        let from = |first: usize| &self.0[first..][..inside.len()];
        let own = from(inside.start);
        let [up, left, right, down] = map(board.neighbours(inside.start), from);
        let clues = &board.clues[inside.start..][..inside.len()];

        let mut next = vec![1; board.len()];
        let is_in_next = &mut next[inside.start..][..inside.len()];
        for i in 0..inside.len() {
            let neighbours_in = up[i] + left[i] + right[i] + down[i];
            let spot = Spot { is_in: own[i] != 0, clue: clues[i], neighbours_in };
            is_in_next[i] = u8::from((spot.clue == NO_CLUE) | passes(spot));
        }
        Self(next)
    }

    pub(super) fn filtered(&self, keeps: impl Fn(usize) -> bool) -> Self {
        let is_kept = |cell: usize| self.0[cell] != 0 && keeps(cell);
        Self((0..self.0.len()).map(is_kept).map(u8::from).collect())
    }

    /// How many of them have a larger neighbour.
    pub(super) fn busy(&self, board: &Board) -> usize {
        let cells = self.0.iter().zip(&board.clues);
        cells.filter(|&(&is_in, &clue)| (is_in != 0) & (clue > 0)).count()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self.0[cell] != 0)
    }
}

/// The five clues as the digits of one number.
fn pattern(own: u8, around: [u8; 4]) -> u16 {
    let digit = |clue: u8| u16::from(clue).min(KINDS_OF_CLUE - 1);
    let mut pattern = digit(own);
    for clue in around {
        pattern = KINDS_OF_CLUE * pattern + digit(clue);
    }
    pattern
}
