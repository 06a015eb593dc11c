//! From a conflict to a clause that rules it out.
//!
//! The facts that cannot hold together are the *suspects*. The latest of them is replaced by its
//! reason, again and again, until one alone is left of the latest decision level: the *first unique
//! implication point*. The clause says that not all of the suspects hold.
//!
//! Take the clues `1 1 / 1 0`, with the cells `a b / c d`:
//!
//! ```text
//! root       d ≥ b, d ≥ c                   d's clue is 0
//! decision   b < a
//! clue       b ≥ d                          b has its one larger neighbour
//! border     a ≥ b
//! clue       a < c                          a has no other neighbour left
//! block      conflict                       d ≤ b < a < c ≤ d cannot be
//! ```
//!
//! Root facts are never suspects, so those are "b ≥ d", "b < a" and "a < c". The latest is replaced by
//! "a ≥ b", and that and "b ≥ d" by "b < a", which then stands alone. The clause is "b ≥ a".

use std::collections::BinaryHeap;

use solver_core::{GiveUp, Meter};

use super::knowledge::Knowledge;
use super::trail::{Cause, DecisionLevel, Place, Record, Trail};
use crate::facts::{Facts, Literal, strongest};

/// What a conflict comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Derived {
    /// [`Analysis::clause`] holds, and the decision levels that were opened have to go.
    Clause,
    /// The conflict rests on a stale fact, so the decision levels that were opened just have to go.
    Stale,
    /// The *empty clause*: the conflict rests on no decision, so the board has no solution.
    Empty,
}

/// The facts of one record that take part in a conflict.
struct Suspect {
    place: Place,
    record: Record,
    facts: Facts,
}

/// Its vectors are kept from one conflict to the next only to save allocations.
#[derive(Default)]
pub(super) struct Analysis {
    /// The records that hold suspects.
    suspects: BinaryHeap<Place>,
    /// For each record, its facts that are suspects.
    marks: Vec<Facts>,
    /// A stack of facts that are about to be looked at.
    reasons: Vec<Literal>,
    /// The learnt clause. Its first literal negates the implication point, and the rest go from the
    /// latest to the earliest.
    pub(super) clause: Vec<Literal>,
    /// The decision levels in which facts were replaced or the implication point lies, the latest
    /// first.
    pub(super) opened: Vec<DecisionLevel>,
    /// The decision levels of the clause's other literals, the latest first.
    pub(super) supports: Vec<DecisionLevel>,
}

impl Analysis {
    /// Calls `involve` with the cell of each record that takes part.
    pub(super) fn run(&mut self, knowledge: &Knowledge, mut involve: impl FnMut(usize)) -> Derived {
        let trail = &knowledge.trail;
        self.reset(trail);
        self.reasons.extend(&knowledge.clash);
        while let Some(Suspect { place, record, facts }) = self.pop_latest(trail, &mut involve) {
            if self.opened.last() != Some(&record.decision_level) {
                self.opened.push(record.decision_level);
            }
            // A decision level that no decision heads has nothing to flip, so all of it is
            // replaced.
            let start = record.decision_level.start();
            let are_others_earlier = self.suspects.peek().is_none_or(|&next| next < start);
            let is_alone = facts.is_power_of_two() && are_others_earlier;
            if is_alone && trail.is_decided(record.decision_level) {
                self.write_clause(Literal::new(record.cell(), facts), trail);
                return Derived::Clause;
            }
            for fact in Literal::each(record.cell(), facts) {
                if knowledge.why(fact, place, &mut self.reasons).is_none() {
                    return Derived::Stale;
                }
            }
        }
        Derived::Empty
    }

    /// What a fact needs of the decisions that it follows from. Nothing behind it may be stale.
    pub(super) fn decisions_behind(
        &mut self,
        fact: Literal,
        knowledge: &Knowledge,
        meter: &mut Meter,
    ) -> Result<Vec<Literal>, GiveUp> {
        let trail = &knowledge.trail;
        self.reset(trail);
        self.reasons.push(fact);
        let mut decisions = Vec::new();
        while let Some(Suspect { place, record, facts }) = self.pop_latest(trail, |_| ()) {
            knowledge.board.tick(record.cell(), meter)?;
            for fact in Literal::each(record.cell(), facts) {
                if knowledge.why(fact, place, &mut self.reasons).is_none() {
                    debug_assert!(matches!(record.cause, Cause::Decision));
                    decisions.push(fact);
                }
            }
        }
        Ok(decisions)
    }

    fn reset(&mut self, trail: &Trail) {
        for place in self.suspects.drain() {
            self.marks[place.index()] = 0;
        }
        self.marks.resize(self.marks.len().max(trail.end().index()), 0);
        self.clause.clear();
        self.supports.clear();
        self.reasons.clear();
        self.opened.clear();
    }

    /// Makes suspects of the pending reasons, and takes out those of the latest record.
    #[inline]
    fn pop_latest(&mut self, trail: &Trail, mut involve: impl FnMut(usize)) -> Option<Suspect> {
        while let Some(fact) = self.reasons.pop() {
            let place = trail.source(fact);
            if place != Place::ROOT {
                if self.marks[place.index()] == 0 {
                    self.suspects.push(place);
                    involve(fact.cell());
                }
                self.marks[place.index()] |= fact.fact();
            }
        }
        let place = self.suspects.pop()?;
        let facts = strongest(std::mem::take(&mut self.marks[place.index()]));
        Some(Suspect { place, record: *trail.record(place), facts })
    }

    fn write_clause(&mut self, point: Literal, trail: &Trail) {
        self.clause.push(!point);
        while let Some(Suspect { record, facts, .. }) = self.pop_latest(trail, |_| ()) {
            self.clause.extend(Literal::each(record.cell(), facts).map(|fact| !fact));
            self.supports.push(record.decision_level);
        }
        self.supports.dedup();
    }
}
