//! Which way to decide a cell.

use std::hint::select_unpredictable;

use solver_core::{GiveUp, Meter};

use super::beliefs::{self, Odds};
use crate::board::{Board, NO_CLUE};
use crate::facts::{Facts, LARGER, Literal, Side, high, low, undecided};
use crate::tuning::{
    Fitting, HIGH_WEIGHT, LEAST_ODDS, LOW_WEIGHT, MEAN_CLUE, SMOOTHING_DIVISOR, SMOOTHING_PASSES,
};

/// In all but `Textbook`, a conflict takes back only the decision levels that it went through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    /// Guesses that the neighbour among lower clues is the larger, which suits rough ground.
    Depth,
    /// Guesses that an army is as large as it can be, which suits few levels and steep slopes.
    Top,
    /// Guesses by belief propagation, the surest comparisons first, which suits smooth ground.
    Beliefs,
    /// Decides the armies in recent conflicts, backjumps and restarts, which suits long proofs.
    Textbook,
}

pub(super) struct Guess<'a> {
    board: &'a Board,
    pub(super) mode: Mode,
    depths: Vec<i16>,
    /// For each cell, the facts that are guessed first.
    pub(super) phases: Vec<Facts>,
    /// For each cell, or empty until the mode needs them.
    odds: Vec<Odds>,
    /// How the beliefs are to be formed before the next guess, if they are due.
    pub(super) due_fitting: Option<Fitting>,
}

impl<'a> Guess<'a> {
    pub(super) fn new(board: &'a Board, phases: Vec<Facts>) -> Self {
        Self {
            board,
            mode: Mode::Depth,
            depths: depths(board),
            phases,
            odds: Vec::new(),
            due_fitting: None,
        }
    }

    pub(super) fn has_beliefs(&self) -> bool {
        !self.odds.is_empty()
    }

    /// Forms the beliefs if they are due. That is after the preferences, so that they agree with those.
    #[inline]
    pub(super) fn prepare(&mut self, facts: &[Facts], meter: &mut Meter) -> Result<(), GiveUp> {
        if self.mode == Mode::Beliefs
            && let Some(fitting) = self.due_fitting
        {
            self.odds = beliefs::odds(self.board, facts, fitting, meter)?;
            self.due_fitting = None;
        }
        Ok(())
    }

    /// A guess towards the comparisons of a cell. `None` if they are all known, or if it is too
    /// unsure while so many passes are still to come.
    #[inline(always)]
    pub(super) fn at(&self, cell: usize, facts: &[Facts], later_passes: usize) -> Option<Literal> {
        let sides = undecided(facts[cell]);
        if sides == 0 || self.board.clues[cell] == NO_CLUE {
            None
        } else if self.mode == Mode::Top {
            let neighbours = Side::each(sides).map(|side| self.board.neighbour(cell, side));
            [cell].into_iter().chain(neighbours).find_map(|cell| self.top_army(cell, facts))
        } else if self.phases[cell] & sides != 0 {
            Some(Literal::new(cell, self.phases[cell] & sides))
        } else if self.has_beliefs() {
            self.surest(cell, sides, LEAST_ODDS[later_passes])
        } else {
            self.shallowest(cell, sides, facts)
        }
    }

    /// That a cell has the largest army that it can, unless its saved phase says otherwise. `None`
    /// if its army is known.
    pub(super) fn top_army(&self, cell: usize, facts: &[Facts]) -> Option<Literal> {
        let at_top = Literal::at_least(cell, high(facts[cell]));
        let guess = if at_top.is_false(&self.phases) { !at_top } else { at_top };
        (low(facts[cell]) < high(facts[cell])).then_some(guess)
    }

    /// The comparison among these sides that has the best odds, unless those are too low.
    fn surest(&self, cell: usize, sides: Facts, least_odds: f32) -> Option<Literal> {
        let likelier = |side: Side| match self.odds[cell][side as usize] {
            odds if odds > 1.0 => (odds, side.larger()),
            odds => (odds.recip().max(1.0), side.not_larger()),
        };
        // Odds are never negative, so their bits sort as they do.
        let (odds, fact) =
            Side::each(sides).map(likelier).max_by_key(|(odds, _)| odds.to_bits())?;
        (odds >= least_odds).then(|| Literal::new(cell, fact))
    }

    /// That the neighbour among these sides which looks the least deep is larger.
    #[inline]
    fn shallowest(&self, cell: usize, sides: Facts, facts: &[Facts]) -> Option<Literal> {
        // Which sides are undecided is a coin toss, so all four are weighed without a branch.
        let neighbours = self.board.neighbours(cell);
        let key = |side: Side| {
            let other = neighbours[side as usize];
            let [low, high] = [low(facts[other]), high(facts[other])].map(i16::from);
            let depth = self.depths[other] - LOW_WEIGHT * low - HIGH_WEIGHT * high;
            // The low bits say which side it is.
            let key = i32::from(depth) << 4 | side.larger() as i32;
            select_unpredictable(sides & side.larger() != 0, key, i32::MAX)
        };
        let shallowest = Side::ALL.into_iter().map(key).min()?;
        Some(Literal::new(cell, shallowest as Facts & LARGER))
    }
}

/// A high clue says that a cell lies below its neighbours, and lower still if they lie low themselves,
/// so each pass adds a part of their depths. On noise that leaves a fifth of the conflicts that bare
/// clues give.
fn depths(board: &Board) -> Vec<i16> {
    let own = |&clue: &u8| if clue == NO_CLUE { 0 } else { 100 * i16::from(clue) - MEAN_CLUE };
    let mut depths: Vec<i16> = board.clues.iter().map(own).collect();
    let mut next = depths.clone();
    for _ in 0..SMOOTHING_PASSES {
        let cells = next[board.inside()].iter_mut().zip(&board.clues[board.inside()]);
        for ((depth, clue), around) in cells.zip(board.around(&depths)) {
            let smoothed = own(clue) + around.iter().sum::<i16>() / SMOOTHING_DIVISOR;
            *depth = if *clue == NO_CLUE { 0 } else { smoothed };
        }
        std::mem::swap(&mut depths, &mut next);
    }
    depths
}
