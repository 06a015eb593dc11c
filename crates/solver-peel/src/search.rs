//! The choice, for each group of zeros, between lifting it and letting it wait.

use solver_core::{Armies, GiveUp, Meter, Puzzle};

use crate::bitboard::{Cells, Counts, Frame};

#[derive(Clone, Copy)]
struct Position {
    /// For each cell, the larger neighbours that are not lifted yet.
    owed: Counts,
    /// The cells not lifted yet.
    left: Cells,
    /// The cells that were zeros when this level began.
    zeros: Cells,
    /// The groups among `zeros` for which the choice is still open.
    open: Cells,
    /// The army that this level's cells get.
    level: u8,
}

struct Search<'a, 'b> {
    frame: Frame,
    meter: &'a mut Meter<'b>,
    armies: [u8; 64],
}

#[inline]
pub(crate) fn solve(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Armies>, GiveUp> {
    let (shape, clues) = (puzzle.shape(), puzzle.clues());
    let frame = Frame::new(shape).ok_or(GiveUp::TooLarge)?;
    // A border counts towards one clue at most.
    let borders = 2 * shape.cells() - shape.rows() - shape.columns();
    if clues.iter().map(|&clue| usize::from(clue)).sum::<usize>() > borders {
        return Ok(None);
    }
    let level = puzzle.max_army() + 1;
    let start = Position { owed: Counts::new(clues), left: frame.all, zeros: 0, open: 0, level };
    let mut search = Search { frame, meter, armies: [0; 64] };
    Ok(search.peel(start)?.then(|| puzzle.answer(search.armies[..clues.len()].to_vec())))
}

impl Search<'_, '_> {
    /// Whether every cell can be lifted. Each call lifts one at least, so calls nest 64 deep at most.
    fn peel(&mut self, mut at: Position) -> Result<bool, GiveUp> {
        loop {
            if at.open == 0 {
                let zeros = at.left & !at.owed.nonzero();
                let fresh = zeros & !at.zeros;
                if fresh == 0 || at.level == 0 {
                    return Ok(at.left == 0);
                }
                (at.zeros, at.open, at.level) =
                    (zeros, self.frame.flood(fresh, zeros), at.level - 1);
            }
            self.meter.tick()?;
            let mut group = self.frame.flood(at.open & at.open.wrapping_neg(), at.open);
            at.open &= !group;
            let left = at.left & !group;
            if let Some(owed) = at.owed.minus(self.frame.steps(group).map(|cells| cells & left))
                && self.peel(Position { owed, left, ..at })?
            {
                while group != 0 {
                    self.armies[group.trailing_zeros() as usize] = at.level;
                    group &= group - 1;
                }
                return Ok(true);
            }
        }
    }
}
