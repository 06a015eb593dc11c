//! The loop of one search: propagate, learn from a conflict, or else decide.
//!
//! Invariant: the decision levels of the assumptions come first, and are a textbook stack. So no fact
//! in them is ever stale, and an assumption that is not met has a nogood that says why.

use solver_core::{GiveUp, Meter};

use super::analysis::{Analysis, Derived};
use super::decider::{Decider, Next};
use super::guess::{Guess, Mode};
use super::hints::{Assumption, Hints, Nogood};
use super::knowledge::{Conflict, Knowledge};
use super::odometer::Odometer;
use super::preferences::Preferences;
use super::trail::{Cause, DecisionLevel};
use crate::board::Board;
use crate::facts::{Facts, Literal};
use crate::tuning::{Tuning, with_room_for_clauses};

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Solved,
    Refuted,
    Open,
}

pub(crate) struct Search<'a> {
    pub(super) tuning: Tuning,
    pub(super) knowledge: Knowledge<'a>,
    pub(super) decider: Decider<'a>,
    pub(super) conflicts: u64,
    pub(super) decisions: u64,
    analysis: Analysis,
    assumptions: Vec<Assumption>,
    /// The last decision level of the assumptions, once they are all decided.
    assumptions_end: Option<DecisionLevel>,
    odometer: Option<&'a Odometer>,
    /// So many of its nodes are on the odometer.
    reported_nodes: u64,
    /// Every clause that was learnt.
    #[cfg(test)]
    pub(super) lemmas: Vec<Vec<Literal>>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(board: &'a Board, mut hints: Hints, tuning: Tuning) -> Self {
        hints.preferred.resize(board.len(), 0);
        hints.phases.resize(board.len(), 0);
        let preferences = Preferences::new(hints.preferred, tuning.preference_conflicts);
        Self {
            tuning,
            knowledge: Knowledge::new(board),
            decider: Decider::new(board.len(), preferences, Guess::new(board, hints.phases)),
            conflicts: 0,
            decisions: 0,
            analysis: Analysis::default(),
            assumptions: hints.assumptions,
            assumptions_end: None,
            odometer: None,
            reported_nodes: 0,
            #[cfg(test)]
            lemmas: Vec::new(),
        }
    }

    /// It adds its nodes to this odometer as it goes.
    pub(crate) fn with_odometer(self, odometer: &'a Odometer) -> Self {
        Self { odometer: Some(odometer), ..self }
    }

    pub(super) fn report_nodes(&mut self) {
        if let Some(odometer) = self.odometer {
            odometer.advance(self.knowledge.nodes - self.reported_nodes);
            self.reported_nodes = self.knowledge.nodes;
        }
    }

    /// For each cell. Once it is solved, the middles of the bounds are a solution.
    pub(crate) fn facts(&self) -> &[Facts] {
        self.knowledge.facts()
    }

    /// Whether it came as far as belief propagation.
    pub(crate) fn was_hard(&self) -> bool {
        self.decider.guess.has_beliefs()
    }

    /// Whether its bounds are little more than what its comparisons imply, as it guesses no armies.
    pub(crate) fn has_plain_bounds(&self) -> bool {
        matches!(self.decider.guess.mode, Mode::Depth | Mode::Beliefs)
    }

    /// Rules out a nogood. For before the search starts.
    pub(crate) fn forbid(&mut self, nogood: impl IntoIterator<Item = Literal>) {
        let clause: Vec<Literal> = nogood.into_iter().map(|fact| !fact).collect();
        self.knowledge.add_clause(&clause);
        self.knowledge.clauses.given += 1;
    }

    /// For each assumption that the solution does not meet, a nogood among the assumed cells.
    pub(crate) fn nogoods(&mut self, meter: &mut Meter) -> Result<Vec<Nogood>, GiveUp> {
        let mut nogoods = Vec::new();
        for assumption in &self.assumptions {
            let Some(obstacle) = assumption.obstacle(self.knowledge.facts()) else { continue };
            let mut nogood = self.analysis.decisions_behind(obstacle, &self.knowledge, meter)?;
            nogood.push(!obstacle);
            nogoods.push(nogood);
        }
        Ok(nogoods)
    }

    /// Searches up to a verdict, or to a conflict at which `goes_on` is false.
    pub(super) fn search_while(
        &mut self,
        meter: &mut Meter,
        goes_on: impl Fn(&Self) -> bool,
    ) -> Result<Status, GiveUp> {
        loop {
            if let Some(Conflict) = self.knowledge.propagate(meter)? {
                self.report_nodes();
                if self.learn() == Derived::Empty {
                    return Ok(Status::Refuted);
                } else if !goes_on(self) {
                    return Ok(Status::Open);
                }
            } else if let Some(literal) = self.next_decision(meter)? {
                self.decisions += 1;
                self.knowledge.decide(literal);
            } else {
                self.knowledge.check_invariants();
                return Ok(Status::Solved);
            }
        }
    }

    /// Takes back all decisions but the assumptions, and goes on in this mode with the rank rule.
    pub(super) fn restart(&mut self, mode: Mode, meter: &Meter) {
        meter.count("restarts", 1);
        if let Some(end) = self.assumptions_end {
            self.backjump(end);
        }
        self.knowledge.use_rank();
        self.decider.restart(mode);
        self.knowledge.check_invariants();
    }

    #[inline]
    fn next_decision(&mut self, meter: &mut Meter) -> Next {
        if self.assumptions_end.is_none() {
            for assumption in &self.assumptions {
                if let Some(literal) = assumption.next_decision(self.facts()) {
                    return Ok(Some(literal));
                }
            }
            self.assumptions_end = Some(self.knowledge.trail.last_decision_level());
        }
        self.knowledge.trail.tidy();
        self.decider.next(self.knowledge.facts(), meter)
    }

    fn learn(&mut self) -> Derived {
        let is_textbook = self.decider.guess.mode == Mode::Textbook;
        self.conflicts += 1;
        let derived = self.analysis.run(&self.knowledge, |cell| self.decider.bump(cell));
        self.decider.activity.end_conflict();
        let has_opened_assumption =
            self.analysis.opened.iter().any(|&level| self.is_assumed(level));
        match derived {
            Derived::Empty => {}
            Derived::Stale => self.retract_opened(),
            Derived::Clause if is_textbook || has_opened_assumption => {
                self.backjump(*self.analysis.supports.first().unwrap_or(&DecisionLevel::ROOT));
                self.keep_clause();
            }
            Derived::Clause => {
                self.retract_opened();
                self.retract_guesses_if_many();
                self.keep_clause();
            }
        }
        derived
    }

    /// Whether a decision level is one of those of the assumptions.
    fn is_assumed(&self, level: DecisionLevel) -> bool {
        self.assumptions_end.is_none_or(|end| level <= end)
    }

    fn keep_clause(&mut self) {
        self.knowledge.add_clause(&self.analysis.clause);
        #[cfg(test)]
        self.lemmas.push(self.analysis.clause.clone());
        if self.knowledge.clauses.len() > self.tuning.most_clauses {
            self.knowledge.drop_long_clauses();
            // Clauses that are reasons cannot go, and must not set off a drop at every conflict.
            let with_room = with_room_for_clauses(self.knowledge.clauses.len());
            self.tuning.most_clauses = self.tuning.most_clauses.max(with_room);
            self.knowledge.check_invariants();
        }
    }

    fn retract_opened(&mut self) {
        for &opened in &self.analysis.opened {
            self.knowledge.retract(opened, |cell, lost| self.decider.reopen(cell, lost));
        }
    }

    /// A clause that rests on many guesses suggests that an early one was bad, so they all go.
    fn retract_guesses_if_many(&mut self) {
        let is_guess = |support: &DecisionLevel| {
            let first = self.knowledge.trail.record(support.start());
            let is_preferred = first.cause == Cause::Decision
                && self.decider.preferences.include(first.cell(), first.facts);
            !self.is_assumed(*support) && !is_preferred
        };
        let guesses: Vec<_> = self.analysis.supports.iter().copied().filter(is_guess).collect();
        if guesses.len() > self.tuning.most_guesses_in_clause {
            for guess in guesses {
                self.knowledge.retract(guess, |cell, lost| self.decider.reopen(cell, lost));
            }
        }
    }

    /// Takes back every decision level after `kept`, as a textbook solver does.
    fn backjump(&mut self, kept: DecisionLevel) {
        let last_kept = kept.max(self.knowledge.trail.floor);
        if self.assumptions_end.is_some_and(|end| last_kept < end) {
            self.assumptions_end = None;
        }
        self.knowledge.backjump(kept, |cell, lost| self.decider.rewind(cell, lost));
    }
}
