//! Which cell to decide next.
//!
//! The preferences come first, then the cells of recent conflicts, and last all others in reading
//! order, which is the *sweep*.
//!
//! Invariant: the last pass of the sweep has yet to leave any cell with an undecided comparison.

use solver_core::{GiveUp, Meter};

use super::activity::Activity;
use super::guess::{Guess, Mode};
use super::preferences::Preferences;
use crate::facts::{COMPARISONS, Facts, Literal, negated};
use crate::tuning::LEAST_ODDS;

/// A decision, or `None` if every comparison is known.
pub(super) type Next = Result<Option<Literal>, GiveUp>;

pub(super) struct Decider<'a> {
    pub(super) preferences: Preferences,
    pub(super) guess: Guess<'a>,
    pub(super) activity: Activity,
    /// How many passes the sweep has to make after this one.
    later_passes: usize,
    /// How far the present pass has come.
    pub(super) sweep: usize,
}

impl<'a> Decider<'a> {
    pub(super) fn new(cells: usize, preferences: Preferences, guess: Guess<'a>) -> Self {
        Self { preferences, guess, activity: Activity::new(cells), later_passes: 0, sweep: 0 }
    }

    /// For when all guesses have been taken back.
    pub(super) fn restart(&mut self, mode: Mode) {
        // The saved phases and the activities hold the mistakes of the last mode.
        if matches!(mode, Mode::Top | Mode::Beliefs) {
            self.guess.phases.fill(0);
            self.activity.clear();
        }
        self.later_passes = if mode == Mode::Beliefs { LEAST_ODDS.len() - 1 } else { 0 };
        self.guess.mode = mode;
        self.sweep = 0;
    }

    #[inline]
    pub(super) fn next(&mut self, facts: &[Facts], meter: &mut Meter) -> Next {
        // A long proof needs the cells of its conflicts even before the preferences.
        if self.guess.mode == Mode::Textbook
            && let Some(literal) = self.activity.find_map(|cell| self.guess.top_army(cell, facts))
        {
            return Ok(Some(literal));
        }
        if let Some(literal) = self.preferences.next_decision(facts) {
            return Ok(Some(literal));
        }
        self.guess.prepare(facts, meter)?;
        Ok(self.next_guess(facts))
    }

    #[inline]
    fn next_guess(&mut self, facts: &[Facts]) -> Option<Literal> {
        if let Some(literal) = self.activity.find_map(|cell| self.guess.at(cell, facts, 0)) {
            return Some(literal);
        }
        loop {
            while self.sweep < facts.len() {
                if let Some(literal) = self.guess.at(self.sweep, facts, self.later_passes) {
                    return Some(literal);
                }
                self.sweep += 1;
            }
            if self.later_passes == 0 {
                return None;
            }
            self.later_passes -= 1;
            self.sweep = 0;
        }
    }

    /// The cell takes part in a conflict.
    pub(super) fn bump(&mut self, cell: usize) {
        self.activity.bump(cell);
        self.preferences.wear(cell);
    }

    /// The cell has lost these facts out of order, and is guessed anew.
    pub(super) fn reopen(&mut self, cell: usize, lost: Facts) {
        if lost & COMPARISONS != 0 {
            self.guess.phases[cell] = 0;
        }
        self.revisit(cell, lost);
    }

    /// The cell has lost these facts in a backjump, and is guessed as it was (*phase saving*).
    pub(super) fn rewind(&mut self, cell: usize, lost: Facts) {
        self.guess.phases[cell] = (self.guess.phases[cell] & !negated(lost)) | lost;
        self.revisit(cell, lost);
    }

    fn revisit(&mut self, cell: usize, lost: Facts) {
        self.preferences.lose(cell, lost);
        if lost & COMPARISONS != 0 {
            self.sweep = self.sweep.min(cell);
        }
        self.activity.list(cell);
    }
}
