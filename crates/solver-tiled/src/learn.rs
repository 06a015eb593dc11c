//! From a conflict to a clause that rules it out, and to the levels that have to go.
//!
//! The search ends. Each clause adds a fact to an earlier level than the one retracted and leaves
//! the levels before as they are, so the sizes of the levels grow in dictionary order. Two things
//! interrupt that. A level that has lost its reasons is dropped with no clause; but that can cost only
//! later levels theirs, so such levels run out. And local restarts die out as the clauses mount up.

use std::collections::BinaryHeap;

use crate::facts::{COMPARISONS, Facts, Literal, strongest};
use crate::ledger::{Cause, Ledger, Place, ROOT};
use crate::reasons::Reasons;
use crate::search::{Conflict, Search};

/// A clause over more levels than this is a sign of a bad early guess nearby, which to flip the
/// latest one would never reach. All its levels are retracted: a restart of just that spot.
const RESTART_LEVELS: usize = 7;

/// That bound rises by one for every so many clauses a cell.
const CLAUSES_PER_CELL: usize = 64;

/// Facts of one record that take part in the conflict. They sort by level, then by place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suspect {
    level: Place,
    place: Place,
    facts: Facts,
}

struct Suspects(BinaryHeap<Suspect>);

impl Suspects {
    fn add(&mut self, literals: impl Iterator<Item = Literal>, ledger: &Ledger) {
        for literal in literals {
            let place = ledger.source(literal);
            if place != ROOT {
                self.0.push(Suspect {
                    level: ledger.record(place).level,
                    place,
                    facts: literal.fact(),
                });
            }
        }
    }

    fn pop_latest(&mut self) -> Option<Suspect> {
        let mut latest = self.0.pop()?;
        while self.0.peek().is_some_and(|next| next.place == latest.place) {
            latest.facts |= self.0.pop()?.facts;
        }
        Some(Suspect { facts: strongest(latest.facts), ..latest })
    }
}

impl Search<'_> {
    /// Resolves the conflict in `self.literals`. It fails if that needs no decision at all.
    pub(crate) fn learn(&mut self) -> Result<(), Conflict> {
        self.level = None;
        loop {
            // Replace the latest fact by its reason, until one fact alone is of the latest level.
            let mut suspects = Suspects(BinaryHeap::with_capacity(32));
            let (level, culprit) = loop {
                suspects.add(self.literals.drain(..), &self.ledger);
                let Suspect { level, place, facts } = suspects.pop_latest().ok_or(Conflict)?;
                let record = self.ledger.record(place);
                let cell = record.cell as usize;
                if facts.is_power_of_two()
                    && suspects.0.peek().is_none_or(|next| next.level < level)
                {
                    break (level, Literal::new(cell, facts));
                }
                let known = |cell| self.ledger.known_to(place, cell);
                let reasons = Reasons { window: self.window, clauses: &self.clauses, known };
                if Literal::each(cell, facts)
                    .any(|fact| reasons.explain(fact, record.cause, &mut self.literals).is_err())
                {
                    // The level rests on one that is gone, so there is nothing to learn from it.
                    self.retract(level);
                    return Ok(());
                }
            };

            let mut levels = vec![level];
            self.literals.push(!culprit);
            while let Some(Suspect { level, place, facts }) = suspects.pop_latest() {
                let facts = Literal::each(self.ledger.record(place).cell as usize, facts);
                self.literals
                    .extend(facts.filter(|&fact| !culprit.implies(fact)).map(|fact| !fact));
                levels.push(level);
            }
            levels.dedup();
            let clause = self.clauses.add(&self.literals);

            if levels.len()
                > RESTART_LEVELS + self.clauses.len() / (CLAUSES_PER_CELL * self.seen.len())
            {
                levels.into_iter().for_each(|level| self.retract(level));
                return Ok(());
            }
            self.retract(level);
            // A later level may hold the culprit too, which is the next conflict.
            if self.derive(culprit.cell(), (!culprit).implied(), Cause::Clause(clause)).is_ok() {
                return Ok(());
            }
        }
    }

    fn retract(&mut self, level: Place) {
        self.ledger.retract(level, |cell, lost| {
            // What is lost may follow again by another rule.
            self.changed.push(cell);
            self.seen[cell] &= !lost;
            if lost & COMPARISONS != 0 {
                self.seen[cell] &= !COMPARISONS;
                self.decider.reopened.push(cell);
            }
        });
    }
}
