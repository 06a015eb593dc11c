//! The choice, at each level, of which groups of zeros to lift and which to let wait.

use solver_core::{Cut, Event, Fault, Found, GiveUp, Meter, Puzzle};

use crate::board::{Board, Cells, Start};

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

struct Search<'a, 'b, B, W> {
    board: B,
    meter: &'a mut Meter<'b>,
    watch: W,
}

#[inline]
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: Result<Start<impl Board>, Cut>,
    meter: &mut Meter,
    mut watch: impl FnMut(Event),
) -> Found {
    let start = start.inspect_err(|&cut| watch(Event::Refuted(cut)));
    let Ok(Start { board, owed, ties }) = start else { return Ok(None) };
    let (left, zeros) = (board.all(), board.all() & board.zeros(owed));
    let start = Position { owed, left, zeros, level: puzzle.max_army(), waits: ties };
    let mut search = Search { board, meter, watch };
    Ok(search.peel(&start, zeros)?.then(|| puzzle.answer(search.board.armies())))
}

impl<B: Board, W: FnMut(Event)> Search<'_, '_, B, W> {
    /// Whether every cell can be lifted, when each group in `open` may go now or wait. It first tries
    /// lifting them all, because that is usually right and does not need the groups to be told apart.
    fn peel(&mut self, at: &Position<B::Owed>, open: Cells) -> Result<bool, GiveUp> {
        self.meter.tick()?;
        if let Ok(next) = self.lift(at, open).inspect_err(|&cut| self.show(at, open, Err(cut))) {
            let zeros = next.left & self.board.zeros(next.owed);
            let fresh = zeros & !at.zeros;
            let is_solved = if fresh == 0 || at.level == 0 {
                let fault = if fresh == 0 { Fault::NoNewZero } else { Fault::NoArmyLeft };
                self.show(at, open, if next.left == 0 { Ok(()) } else { Err(fault.in_grid()) });
                next.left == 0
            } else {
                self.show(at, open, Ok(()));
                let below = Position { zeros, level: at.level - 1, ..next };
                self.peel(&below, self.board.flood(fresh, zeros))?
            };
            if is_solved {
                self.board.paint(at.zeros & !next.left, at.level);
                return Ok(true);
            }
        }
        Ok(at.waits > 0 && open != 0 && self.peel_with_a_wait(at, open)?)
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

    #[inline(always)]
    fn lift(&self, at: &Position<B::Owed>, cells: Cells) -> Result<Position<B::Owed>, Cut> {
        let left = at.left & !cells;
        match self.board.pay(at.owed, cells, left) {
            Ok(owed) => Ok(Position { owed, left, ..*at }),
            Err(negative) => Err(Fault::TooMany.at(B::cell(negative.trailing_zeros()))),
        }
    }

    /// Tells the watcher of a node, which lifts the cells of `open`.
    #[inline(always)]
    fn show(&mut self, at: &Position<B::Owed>, open: Cells, verdict: Result<(), Cut>) {
        for bit in 0..Cells::BITS {
            if (at.left & !open) >> bit & 1 == 1 {
                (self.watch)(Event::Clear(B::cell(bit)));
            } else if at.zeros >> bit & 1 == 1 {
                (self.watch)(Event::Put { cell: B::cell(bit), army: at.level });
            }
        }
        (self.watch)(Event::Node(verdict));
    }
}
