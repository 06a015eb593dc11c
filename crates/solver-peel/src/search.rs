//! The choice, at each level, of which groups of zeros to lift and which to let wait.

use solver_core::{Cut, Event, Found, GiveUp, Meter, Puzzle};

use crate::board::{Board, Cells, Start};
use crate::words::{ALL_WAIT, NO_ARMY_LEFT, NO_NEW_ZERO, TOO_MANY};

#[derive(Clone, Copy)]
struct Position<Owed> {
    owed: Owed,
    /// The cells not lifted yet.
    left: Cells,
    /// The cells that were zeros when this level began.
    zeros: Cells,
    /// The army that this level's cells get.
    level: u8,
    /// How many more times a group may wait. Each time takes up one of the ties.
    waits: usize,
}

struct Search<'a, 'b, B, const IS_WATCHED: bool> {
    board: B,
    meter: &'a mut Meter<'b>,
}

#[inline]
pub(crate) fn solve<B: Board, const IS_WATCHED: bool>(
    puzzle: &Puzzle,
    start: Result<Start<B>, Cut>,
    meter: &mut Meter,
) -> Found {
    let Start { board, owed, ties } = match start {
        Ok(start) => start,
        Err(cut) => {
            if IS_WATCHED {
                meter.show(Event::Cut(cut));
            }
            return Ok(None);
        }
    };
    let zeros = board.all() & board.zeros(owed);
    let start = Position { owed, left: board.all(), zeros, level: puzzle.max_army(), waits: ties };
    let mut search = Search::<B, IS_WATCHED> { board, meter };
    let is_solved = search.peel(&start, zeros)?;
    Ok(is_solved.then(|| puzzle.answer(search.board.armies())))
}

impl<B: Board, const IS_WATCHED: bool> Search<'_, '_, B, IS_WATCHED> {
    /// Whether every cell can be lifted, when each group in `open` may go now or wait. It first tries
    /// lifting them all, because that is usually right and does not need the groups to be told apart.
    fn peel(&mut self, at: &Position<B::Owed>, open: Cells) -> Result<bool, GiveUp> {
        self.meter.tick()?;
        self.show_move(at, open);
        match self.lift(at, open) {
            Ok(next) => {
                if self.peel_lower_levels(next)? {
                    self.board.paint(at.zeros & !next.left, at.level);
                    return Ok(true);
                }
            }
            Err(negative) => self.show_cut(TOO_MANY.at(B::cell(negative.trailing_zeros()))),
        }
        Ok(at.waits > 0 && open != 0 && self.peel_with_a_wait(at, open)?)
    }

    /// Whether the cells that are left can be lifted, once this level's have gone.
    #[inline(always)]
    fn peel_lower_levels(&mut self, at: Position<B::Owed>) -> Result<bool, GiveUp> {
        let zeros = at.left & self.board.zeros(at.owed);
        let fresh = zeros & !at.zeros;
        if fresh == 0 || at.level == 0 {
            if at.left != 0 {
                self.show_cut(if fresh == 0 { NO_NEW_ZERO } else { NO_ARMY_LEFT });
            }
            return Ok(at.left == 0);
        }
        let below = Position { zeros, level: at.level - 1, ..at };
        self.peel(&below, self.board.flood(fresh, zeros))
    }

    /// As [`Self::peel`], but at least one group of `open` has to wait. It tries lifting the first
    /// group so that a later one waits, and then letting the first wait. Each nested call uses up a
    /// group or a level, so the stack stays shallow.
    fn peel_with_a_wait(&mut self, at: &Position<B::Owed>, open: Cells) -> Result<bool, GiveUp> {
        let first = self.board.flood(open & open.wrapping_neg(), open);
        let rest = open & !first;
        if rest != 0
            && let Ok(next) = self.lift(at, first)
            && self.peel_with_a_wait(&next, rest)?
        {
            return Ok(true);
        }
        self.peel(&Position { waits: at.waits - 1, ..*at }, rest)
    }

    /// The error is the cells that would have a larger neighbour too many.
    #[inline(always)]
    fn lift(&self, at: &Position<B::Owed>, cells: Cells) -> Result<Position<B::Owed>, Cells> {
        let left = at.left & !cells;
        let owed = self.board.pay(at.owed, cells, left)?;
        Ok(Position { owed, left, ..*at })
    }

    /// Shows the node that lifts the cells of `open`.
    #[inline(always)]
    fn show_move(&self, at: &Position<B::Owed>, open: Cells) {
        if !IS_WATCHED {
            return;
        }
        let left = at.left & !open;
        let lifted = at.zeros & !left;
        let cells =
            |set: Cells| (0..Cells::BITS).filter(move |bit| set >> bit & 1 == 1).map(B::cell);
        for cell in cells(left) {
            self.meter.show(Event::Clear(cell));
        }
        for cell in cells(lifted) {
            self.meter.show(Event::Put { cell, army: at.level });
        }
        if lifted == 0 {
            self.meter.show(Event::Say(ALL_WAIT));
        }
    }

    #[inline(always)]
    fn show_cut(&self, cut: Cut) {
        if IS_WATCHED {
            self.meter.show(Event::Cut(cut));
        }
    }
}
