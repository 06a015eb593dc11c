//! What to decide next: the pins, the wishes, the cells of recent conflicts, the rest in reading
//! order, and last the wishes that were put off.

use super::Wish;
use super::activity::Activity;
use super::gears::Gear;
use super::guess::Guess;
use super::queue::Queue;
use crate::board::Board;
use crate::facts::{COMPARISONS, Facts, Literal, high, low};

/// Wishes, and how many of them are known to be settled.
struct WishList {
    wishes: Vec<Wish>,
    settled: usize,
}

impl WishList {
    /// A bound that brings the first unsettled cell nearer to its wish.
    #[inline]
    fn next(&mut self, facts: &[Facts]) -> Option<Literal> {
        loop {
            let Wish { cell, army } = *self.wishes.get(self.settled)?;
            let (low, high) = (low(facts[cell]), high(facts[cell]));
            match army.clamp(low, high) {
                nearest if nearest < high => return Some(Literal::at_most(cell, nearest)),
                nearest if nearest > low => return Some(Literal::at_least(cell, nearest)),
                _ => self.settled += 1,
            }
        }
    }
}

pub(super) struct Decider<'a> {
    pins: WishList,
    wishes: WishList,
    /// Once every comparison is decided, any army within its bounds can be had with no conflict.
    put_off: WishList,
    activity: Activity,
    /// Cells that lost a comparison out of order. They go early, so that the spot is settled at once.
    reopened: Queue,
    /// Every open cell before this one is in `reopened`.
    sweep: usize,
    gear: Gear,
    guess: Guess<'a>,
}

impl<'a> Decider<'a> {
    pub(super) fn new(
        board: &'a Board,
        hints: Vec<Facts>,
        pins: Vec<Wish>,
        wishes: Vec<Wish>,
    ) -> Self {
        Self {
            pins: WishList { wishes: pins, settled: 0 },
            wishes: WishList { wishes, settled: 0 },
            put_off: WishList { wishes: Vec::new(), settled: 0 },
            activity: Activity::new(board.len()),
            reopened: Queue::new(board.len()),
            sweep: 0,
            gear: Gear::Quick,
            guess: Guess::new(board, hints),
        }
    }

    pub(super) fn pins(&self) -> &[Wish] {
        &self.pins.wishes
    }

    pub(super) fn cells_swept(&self) -> usize {
        self.sweep
    }

    pub(super) fn set_gear(&mut self, gear: Gear) {
        self.gear = gear;
        self.guess.set_gear(gear);
    }

    pub(super) fn next_pin(&mut self, facts: &[Facts]) -> Option<Literal> {
        self.pins.next(facts)
    }

    /// `None` if every comparison is decided, and every wish settled.
    #[inline]
    pub(super) fn next(&mut self, facts: &[Facts]) -> Option<Literal> {
        let guess = |cell| self.guess.comparison(cell, facts);
        // Hard proofs are several times shorter in armies than in comparisons.
        let in_conflict = |cell| match self.gear {
            Gear::Textbook => self.guess.top_army(cell, facts),
            Gear::Quick | Gear::Local => guess(cell),
        };
        if let Some(decision) =
            self.wishes.next(facts).or_else(|| self.activity.find_map(in_conflict))
        {
            return Some(decision);
        }
        while let Some(cell) = self.reopened.front() {
            if let Some(decision) = guess(cell) {
                return Some(decision);
            }
            self.reopened.pop();
        }
        while self.sweep < facts.len() {
            if let Some(decision) = guess(self.sweep) {
                return Some(decision);
            }
            self.sweep += 1;
        }
        self.put_off.next(facts)
    }

    pub(super) fn pin_again(&mut self) {
        self.pins.settled = 0;
    }

    pub(super) fn wish_again(&mut self) {
        self.wishes.settled = 0;
    }

    pub(super) fn has_wishes(&self) -> bool {
        !self.wishes.wishes.is_empty()
    }

    pub(super) fn put_off_wishes(&mut self) {
        self.put_off.wishes.append(&mut self.wishes.wishes);
    }

    /// A cell takes part in a conflict.
    pub(super) fn bump(&mut self, cell: usize) {
        self.activity.bump(cell);
    }

    pub(super) fn end_conflict(&mut self) {
        self.activity.end_conflict();
    }

    /// A cell has lost facts to a conflict nearby. They are in doubt, so it is guessed afresh.
    pub(super) fn reopen(&mut self, cell: usize, lost: Facts) {
        if lost & COMPARISONS != 0 {
            self.guess.forget(cell);
            self.activity.list(cell);
            self.reopened.push(cell);
        }
    }

    /// A cell has lost facts to a backjump. Most likely they were right, so they are tried again.
    pub(super) fn rewind(&mut self, cell: usize, lost: Facts) {
        self.guess.remember(cell, lost);
        self.activity.list(cell);
        if lost & COMPARISONS != 0 {
            self.sweep = self.sweep.min(cell);
        }
    }
}
