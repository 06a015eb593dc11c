//! Everything known about a board, in the order in which it became known.
//!
//! The trail is a row of *decision levels*, always named in full, as "level" alone is a size of
//! army. Each starts with a decision, or else with whatever followed after a retraction. Facts that
//! need no decision are *root* facts, and have no record.
//!
//! A textbook trail is a stack: to take back one decision it takes back all later ones. On a grid
//! most of those are far away and have nothing to do with it, so here any one decision level can be
//! retracted alone. A later fact may then have lost its reason. It is *stale*, and stays as a guess
//! until a conflict runs into it.
//!
//! Invariant: a cell's facts are its root facts and those of its live records, which are chained from
//! the latest to the earliest.

use solver_core::GiveUp;

use super::clauses::ClauseId;
use crate::facts::{Facts, Literal};
use crate::rules::Rule;
use crate::tuning::{FIRST_RECORDS_PER_CELL, MOST_FIRST_RECORDS, SPARE_RECORDS, is_time_to_tidy};

/// A place on the trail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(u32);

impl Place {
    /// Where root facts are said to be, and the end of each cell's chain.
    pub(super) const ROOT: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// It goes by the place of its first record, so later ones are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DecisionLevel(Place);

impl DecisionLevel {
    pub(super) const ROOT: Self = Self(Place::ROOT);

    pub(super) fn start(self) -> Place {
        self.0
    }
}

/// Why a fact is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Cause {
    #[default]
    Decision,
    Rule(Rule),
    Clause(ClauseId),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    cell: u32,
    /// None once it is retracted.
    pub(super) facts: Facts,
    pub(super) cause: Cause,
    pub(super) decision_level: DecisionLevel,
    earlier_in_cell: Place,
}

impl Record {
    pub(super) fn cell(&self) -> usize {
        self.cell as usize
    }
}

#[derive(Clone, Copy)]
struct History {
    root: Facts,
    latest: Place,
}

pub(super) struct Trail {
    facts: Vec<Facts>,
    histories: Vec<History>,
    records: Vec<Record>,
    /// The decision level that takes new facts.
    current: DecisionLevel,
    /// The lowest decision level that may take facts, which is the root unless all get records.
    pub(super) floor: DecisionLevel,
    /// Retracted records stay in their places until there are enough to clear out.
    retracted: usize,
}

impl Trail {
    /// Starts from these root facts.
    pub(super) fn new(facts: Vec<Facts>) -> Self {
        let room =
            (FIRST_RECORDS_PER_CELL * facts.len()).clamp(2 * SPARE_RECORDS, MOST_FIRST_RECORDS);
        let mut records = Vec::with_capacity(room);
        records.push(Record::default());
        let histories = facts.iter().map(|&root| History { root, latest: Place::ROOT }).collect();
        let root = DecisionLevel::ROOT;
        Self { facts, histories, records, current: root, floor: root, retracted: 0 }
    }

    /// For a trail that has no records yet.
    pub(super) fn replace_root(&mut self, facts: Vec<Facts>) {
        for (history, &root) in self.histories.iter_mut().zip(&facts) {
            history.root = root;
        }
        self.facts = facts;
    }

    /// From now on even the facts that need no decision get records, in a decision level that stays.
    /// Its first record says what the first cell, of the frame, has already.
    pub(super) fn keep_records(&mut self) {
        self.open_decision_level();
        self.floor = self.current;
        self.add(0, self.facts[0], Cause::Rule(Rule::Clue));
    }

    pub(super) fn keeps_all_records(&self) -> bool {
        self.floor != DecisionLevel::ROOT
    }

    pub(super) fn facts(&self) -> &[Facts] {
        &self.facts
    }

    pub(super) fn record(&self, place: Place) -> &Record {
        &self.records[place.index()]
    }

    pub(super) fn live_records(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.facts != 0)
    }

    /// The place that the next record takes.
    pub(super) fn end(&self) -> Place {
        Place(self.records.len() as u32)
    }

    /// The decision level of the latest record.
    pub(super) fn last_decision_level(&self) -> DecisionLevel {
        self.records[self.records.len() - 1].decision_level
    }

    /// Whether a decision starts it.
    pub(super) fn is_decided(&self, decision_level: DecisionLevel) -> bool {
        self.record(decision_level.start()).cause == Cause::Decision
    }

    /// New facts start a decision level of their own.
    pub(super) fn open_decision_level(&mut self) {
        self.current = DecisionLevel(self.end());
    }

    /// New facts join the last decision level, or the root if there is none.
    pub(super) fn extend_last_decision_level(&mut self) {
        self.current = self.last_decision_level();
    }

    /// Makes room for the records of one more visit. The trail is what grows most in a search.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> Result<(), GiveUp> {
        self.records.try_reserve(SPARE_RECORDS).map_err(|_| GiveUp::OutOfMemory)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, cell: usize, facts: Facts, cause: Cause) {
        self.facts[cell] |= facts;
        let decision_level = self.current;
        if decision_level == DecisionLevel::ROOT {
            self.histories[cell].root |= facts;
        } else {
            let earlier_in_cell = self.histories[cell].latest;
            self.histories[cell].latest = self.end();
            let cell = cell as u32;
            self.records.push(Record { cell, facts, cause, decision_level, earlier_in_cell });
        }
    }

    /// Removes one decision level, and tells `lose` of each record and of what its cell no longer
    /// has.
    pub(super) fn retract(&mut self, which: DecisionLevel, mut lose: impl FnMut(&Record, Facts)) {
        let start = which.start();
        let from_start = self.records[start.index()..].iter();
        let members = from_start.take_while(|record| record.decision_level == which).count();
        for place in (start.0..start.0 + members as u32).rev().map(Place) {
            let record = *self.record(place);
            self.records[place.index()].facts = 0;
            self.retracted += 1;
            lose(&record, self.unchain(record.cell(), place));
        }
        while self.records.len() > 1 && self.records[self.records.len() - 1].facts == 0 {
            self.records.pop();
            self.retracted -= 1;
        }
    }

    /// Takes a record out of its cell's chain, and returns the facts that the cell loses by that.
    fn unchain(&mut self, cell: usize, place: Place) -> Facts {
        let earlier = self.record(place).earlier_in_cell;
        let mut kept = self.histories[cell].root;
        let mut later = None;
        for other in self.chain(cell) {
            // The record itself has no facts any more.
            kept |= self.record(other).facts;
            if other > place {
                later = Some(other);
            }
        }
        match later {
            Some(later) => self.records[later.index()].earlier_in_cell = earlier,
            None => self.histories[cell].latest = earlier,
        }
        let lost = self.facts[cell] & !kept;
        self.facts[cell] = kept;
        lost
    }

    /// The first record of a literal that holds, or the root.
    #[inline]
    pub(super) fn source(&self, literal: Literal) -> Place {
        debug_assert!(literal.holds(&self.facts));
        if self.histories[literal.cell()].root & literal.fact() != 0 {
            return Place::ROOT;
        }
        let mut first = Place::ROOT;
        for place in self.chain(literal.cell()) {
            if self.record(place).facts & literal.fact() != 0 {
                first = place;
            }
        }
        first
    }

    /// The facts of `cell` that the record at `place` may rest on.
    #[inline]
    pub(super) fn known_before(&self, place: Place, cell: usize) -> Facts {
        let mut known = self.histories[cell].root;
        for other in self.chain(cell) {
            if other < place {
                known |= self.record(other).facts;
            }
        }
        known
    }

    /// Clears out the retracted records if there are many. That moves the records after them.
    #[inline]
    pub(super) fn tidy(&mut self) {
        if is_time_to_tidy(self.retracted, self.records.len(), self.facts.len()) {
            self.compact();
        }
    }

    #[cold]
    fn compact(&mut self) {
        let is_kept =
            |record: &Record| record.facts != 0 || record.decision_level == DecisionLevel::ROOT;
        let mut new_places = Vec::with_capacity(self.records.len());
        let mut kept = 0;
        for record in &self.records {
            new_places.push(Place(kept));
            kept += u32::from(is_kept(record));
        }
        let renumber = |place: &mut Place| *place = new_places[place.index()];
        self.records.retain(is_kept);
        for record in &mut self.records {
            renumber(&mut record.decision_level.0);
            renumber(&mut record.earlier_in_cell);
        }
        for history in &mut self.histories {
            renumber(&mut history.latest);
        }
        self.retracted = 0;
    }

    /// The records of a cell, the latest first.
    #[inline]
    fn chain(&self, cell: usize) -> impl Iterator<Item = Place> {
        let first = Some(self.histories[cell].latest);
        std::iter::successors(first, |&place| Some(self.record(place).earlier_in_cell))
            .take_while(|&place| place != Place::ROOT)
    }

    /// Panics unless the invariant holds.
    pub(super) fn check_invariant(&self) {
        let mut chained = 0;
        for (cell, &facts) in self.facts.iter().enumerate() {
            assert_eq!(self.known_before(self.end(), cell), facts);
            assert_eq!(facts & crate::facts::negated(facts), 0, "a fact holds with its negation");
            assert!(self.chain(cell).all(|place| self.record(place).cell() == cell));
            chained += self.chain(cell).count();
        }
        assert_eq!(chained, self.live_records().count());
        assert_eq!(chained + self.retracted + 1, self.records.len());
    }
}
