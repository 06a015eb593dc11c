//! The search of one board: *conflict-driven clause learning*. See what follows; on a conflict learn
//! a clause and take something back; otherwise decide.
//!
//! | module | job |
//! | --- | --- |
//! | `knowledge` | what is known and what follows, kept in `trail`, `cause`, `clauses` and `queue` |
//! | `analysis` | from a conflict to a clause |
//! | `decider` | what to decide next, with `activity` and `guess` |
//! | `gears` | how much a conflict takes back, and when to restart |
//!
//! # Why it ends
//!
//! In the textbook gear the trail is a stack, and nothing is stale. A conflict there leaves the earlier
//! segments as they are and makes one of them longer, so their lengths grow in dictionary order. There
//! are only so many facts, so a run without a restart ends within some number of conflicts. Every other
//! gear ends after a set number of conflicts, and the textbook gear comes back with ever longer runs.

mod activity;
mod analysis;
mod cause;
mod clauses;
mod decider;
mod gears;
mod guess;
mod knowledge;
mod queue;
#[cfg(test)]
mod tests;
mod trail;

use solver_core::{GiveUp, Meter};

use crate::board::Board;
use crate::facts::{BOUNDS, Facts, Literal, between, high, low};
use crate::tuning::SearchTuning;
use analysis::{Analysis, Lesson};
use cause::Cause;
use clauses::Glue;
use decider::Decider;
pub(crate) use gears::Gear;
use gears::Gears;
use knowledge::{Conflict, Knowledge};
use trail::Place;

/// Facts that cannot all hold.
pub(crate) type Nogood = Vec<Literal>;

/// An army that a cell is to have if it can, or else the nearest that it can.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    pub(crate) cell: usize,
    pub(crate) army: u8,
}

/// What a search starts from.
pub(crate) struct Brief {
    /// For each cell, its root facts.
    pub(crate) facts: Vec<Facts>,
    /// For each cell, the sides to try as larger first.
    pub(crate) hints: Vec<Facts>,
    /// Wishes that are met strictly in this order, and whose failure can be explained.
    pub(crate) pins: Vec<Wish>,
    /// Wishes that come after the pins, and are put off to the end if they cost too much.
    pub(crate) wishes: Vec<Wish>,
    pub(crate) first_gear: Gear,
}

impl Brief {
    /// The same with every pin met from the start.
    fn with_pins_as_facts(&self) -> Self {
        let mut facts = self.facts.clone();
        for &Wish { cell, army } in &self.pins {
            facts[cell] |= between(army, army);
        }
        let (hints, wishes) = (self.hints.clone(), self.wishes.clone());
        Self { facts, hints, pins: Vec::new(), wishes, first_gear: self.first_gear }
    }
}

/// The board has no solution.
pub(crate) struct Refuted;

pub(crate) struct Search<'a> {
    tuning: SearchTuning,
    knowledge: Knowledge<'a>,
    analysis: Analysis,
    decider: Decider<'a>,
    gears: Gears,
    /// Where the pins' segments end, once all are decided. In any gear they are taken back only as
    /// a stack, so that none of their facts is stale.
    pins_end: Option<Place>,
    most_clauses: usize,
    patience: Patience,
}

/// What is still put up with for the sake of the wishes.
struct Patience {
    /// Conflicts among them.
    conflicts: u64,
    /// Records taken back by any conflict.
    losses: usize,
}

impl Patience {
    fn is_spent(&self) -> bool {
        self.conflicts == 0 || self.losses == 0
    }
}

impl<'a> Search<'a> {
    pub(crate) fn new(board: &'a Board, brief: Brief, tuning: SearchTuning) -> Self {
        let Brief { facts, hints, pins, wishes, first_gear } = brief;
        Self {
            tuning,
            knowledge: Knowledge::new(board, facts),
            analysis: Analysis::default(),
            decider: Decider::new(board, hints, pins, wishes),
            gears: Gears::new(first_gear, board.len(), tuning),
            pins_end: None,
            patience: Patience {
                conflicts: tuning.most_wish_conflicts,
                losses: tuning.most_wish_losses * board.len(),
            },
            most_clauses: tuning.most_clauses(board.len()),
        }
    }

    /// A search that has run to a solution. Most boards can meet all their pins, which as root facts
    /// spread together and leave no records. Only if that fails are they decided one by one.
    pub(crate) fn solved(
        board: &'a Board,
        brief: Brief,
        tuning: SearchTuning,
        meter: &mut Meter,
        keep_going: impl Fn() -> Result<(), GiveUp>,
    ) -> Result<Result<Self, Refuted>, GiveUp> {
        let mut attempt = |brief| {
            let mut search = Self::new(board, brief, tuning);
            Ok(search.run(meter, &keep_going)?.map(|()| search))
        };
        if !brief.pins.is_empty()
            && let Ok(search) = attempt(brief.with_pins_as_facts())?
        {
            return Ok(Ok(search));
        }
        attempt(brief)
    }

    /// After a run that succeeds, every comparison is decided. Then the lower bounds are a solution,
    /// and so are the upper ones and their mean.
    pub(crate) fn facts(&self) -> &[Facts] {
        self.knowledge.facts()
    }

    /// Adds a clause that is never dropped. It is sure to hold only if pins are all that is decided.
    pub(crate) fn forbid(&mut self, nogood: impl Iterator<Item = Literal>) {
        self.knowledge.add_clause(&nogood.map(|fact| !fact).collect::<Vec<_>>(), Glue::GIVEN);
        self.most_clauses += 1;
    }

    /// `keep_going` is asked at each conflict.
    pub(crate) fn run(
        &mut self,
        meter: &mut Meter,
        keep_going: impl Fn() -> Result<(), GiveUp>,
    ) -> Result<Result<(), Refuted>, GiveUp> {
        self.engage(self.gears.gear());
        loop {
            if let Some(Conflict) = self.knowledge.propagate(meter)? {
                keep_going()?;
                if let Err(refuted) = self.learn() {
                    return Ok(Err(refuted));
                }
            } else if self.patience.is_spent() && self.decider.has_wishes() {
                // What is left of wishes that failed by the dozen is a harder puzzle than the board.
                self.decider.put_off_wishes();
                self.restart(self.gears.gear());
            } else if let Some(gear) = self.gears.next_restart(self.decider.cells_swept()) {
                self.restart(gear);
            } else if let Some(decision) = self.decide() {
                self.knowledge.decide(decision);
            } else {
                self.check_invariants();
                return Ok(Ok(()));
            }
        }
    }

    /// After a run that succeeds: for each pin that is not met, a nogood of its army and earlier pins.
    pub(crate) fn explain_unmet_pins(&mut self) -> Vec<Nogood> {
        let mut nogoods = Vec::new();
        for &Wish { cell, army } in self.decider.pins() {
            let facts = self.knowledge.facts()[cell];
            let obstacle = match high(facts) {
                got if got < army => Literal::at_most(cell, got),
                got if got > army => Literal::at_least(cell, low(facts)),
                _ => continue,
            };
            let mut nogood = self.analysis.decisions_behind(obstacle, &self.knowledge);
            nogood.push(!obstacle);
            nogoods.push(nogood);
        }
        nogoods
    }

    #[inline]
    fn decide(&mut self) -> Option<Literal> {
        if self.pins_end.is_none() {
            if let Some(decision) = self.decider.next_pin(self.knowledge.facts()) {
                return Some(decision);
            }
            self.pins_end = Some(self.knowledge.trail().end());
        }
        // The pins' segments have no retracted record, so this leaves them in their places.
        self.knowledge.tidy();
        self.decider.next(self.knowledge.facts())
    }

    fn learn(&mut self) -> Result<(), Refuted> {
        let lesson = self.analysis.run(&mut self.knowledge, |cell| self.decider.bump(cell));
        self.decider.end_conflict();
        self.gears.count_conflict();
        match lesson {
            Lesson::Refuted => return Err(Refuted),
            Lesson::Stale => self.retract_opened(),
            Lesson::Clause => {
                let flipped =
                    *self.analysis.opened().last().expect("it holds the implication point");
                let reaches_pins = self.is_pinned(flipped);
                if !reaches_pins && self.is_wished(flipped) {
                    self.patience.conflicts = self.patience.conflicts.saturating_sub(1);
                }
                if self.gears.gear() == Gear::Textbook || reaches_pins {
                    self.backjump(self.analysis.supports().first().copied().unwrap_or(Place::ROOT));
                } else {
                    self.retract_opened();
                    self.restart_locally();
                }
                let glue = Glue::joining(1 + self.analysis.supports().len());
                self.knowledge.add_clause(self.analysis.clause(), glue);
            }
        }
        if self.knowledge.clauses().len() > self.most_clauses {
            self.knowledge.drop_idle_clauses();
            // Clauses that are reasons cannot go, and must not set off a sweep at every conflict.
            self.most_clauses = self.most_clauses.max(self.knowledge.clauses().len() * 5 / 4);
            self.check_invariants();
        }
        Ok(())
    }

    /// The last segment of the pins, or the root, once all are decided.
    fn last_pinned(&self) -> Option<Place> {
        self.pins_end.map(|end| self.knowledge.trail().segment_before(end))
    }

    fn is_pinned(&self, segment: Place) -> bool {
        self.pins_end.is_none_or(|end| segment < end)
    }

    /// Only wishes and pins decide bounds, but for the textbook gear, which puts the wishes off.
    fn is_wished(&self, segment: Place) -> bool {
        let head = self.knowledge.trail().record(segment);
        head.cause() == Cause::Decision && head.facts & BOUNDS != 0
    }

    fn retract_opened(&mut self) {
        for index in 0..self.analysis.opened().len() {
            self.retract_alone(self.analysis.opened()[index]);
        }
    }

    /// A clause over many guesses is a sign of a bad early one, which to flip the latest would never
    /// reach. So all of them go: a restart of just that spot.
    fn restart_locally(&mut self) {
        let mut guesses = self.analysis.supports().to_vec();
        guesses.retain(|&segment| !self.is_wished(segment));
        if guesses.len() > self.tuning.most_guesses_in_clause {
            guesses.into_iter().for_each(|segment| self.retract_alone(segment));
        }
    }

    fn retract_alone(&mut self, segment: Place) {
        if self.is_wished(segment) {
            self.decider.wish_again();
        }
        self.knowledge.retract(segment, |cell, lost| {
            self.patience.losses = self.patience.losses.saturating_sub(1);
            self.decider.reopen(cell, lost);
        });
    }

    /// Takes back every segment after `kept`, as a textbook solver does.
    fn backjump(&mut self, kept: Place) {
        let has_lost_pins = self.last_pinned().is_none_or(|last| kept < last);
        self.knowledge.backjump(kept, |cell, lost| self.decider.rewind(cell, lost));
        self.decider.wish_again();
        if has_lost_pins {
            self.pins_end = None;
            self.decider.pin_again();
        }
    }

    fn restart(&mut self, gear: Gear) {
        if let Some(last) = self.last_pinned() {
            self.backjump(last);
        }
        self.engage(gear);
        self.check_invariants();
    }

    fn engage(&mut self, gear: Gear) {
        if gear != Gear::Quick {
            self.knowledge.use_rank();
        }
        if gear == Gear::Textbook {
            // To prove that a wish cannot be met may take far longer than to do without it.
            self.decider.put_off_wishes();
        }
        self.decider.set_gear(gear);
    }

    fn check_invariants(&self) {
        if cfg!(debug_assertions) {
            self.knowledge.check_invariants();
        }
    }
}
