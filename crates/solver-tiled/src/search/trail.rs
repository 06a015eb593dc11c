//! Everything known about a board, in the order in which it became known.
//!
//! The trail is a row of *segments*. One that starts with a decision is what the field calls a
//! decision level; "level" is kept here for a size of army. Facts that need no decision are *root*
//! facts, and are on no segment.
//!
//! A textbook trail is a stack: to take back one decision it takes back all later ones. On a grid
//! most of those are far away and have nothing to do with it, so here any one segment can be
//! retracted alone. A later fact may then have lost its reason. It is *stale*, and stays as a guess
//! until a conflict runs into it.
//!
//! Invariant: a cell's facts are its root facts and those of its live records, which are chained from
//! the latest to the earliest.

use super::cause::{Cause, PackedCause};
use crate::facts::{Facts, Literal};

/// A place on the trail. A segment goes by the place of its first record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(u32);

impl Place {
    /// Where root facts are said to be, and the end of each cell's chain.
    pub(super) const ROOT: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    cell: u32,
    /// None once it is retracted.
    pub(super) facts: Facts,
    cause: PackedCause,
    pub(super) segment: Place,
    earlier_in_cell: Place,
}

impl Record {
    pub(super) fn cell(&self) -> usize {
        self.cell as usize
    }

    pub(super) fn cause(&self) -> Cause {
        self.cause.unpacked()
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
    /// The segment that takes new facts.
    current: Place,
    /// Retracted records stay in their places until there are enough to sweep out.
    retracted: usize,
}

impl Trail {
    /// Starts from these root facts.
    pub(super) fn new(facts: Vec<Facts>) -> Self {
        let (segment, earlier_in_cell) = (Place::ROOT, Place::ROOT);
        let mut records = Vec::with_capacity((4 * facts.len()).min(1 << 17));
        records.push(Record {
            cell: 0,
            facts: 0,
            cause: Cause::Decision.packed(),
            segment,
            earlier_in_cell,
        });
        let histories = facts.iter().map(|&root| History { root, latest: Place::ROOT }).collect();
        Self { facts, histories, records, current: Place::ROOT, retracted: 0 }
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

    /// The segment of the latest record.
    pub(super) fn last_segment(&self) -> Place {
        self.segment_before(self.end())
    }

    /// The segment of the record just before a place.
    pub(super) fn segment_before(&self, place: Place) -> Place {
        self.records[place.index() - 1].segment
    }

    /// New facts start a segment of their own.
    pub(super) fn open_segment(&mut self) {
        self.current = self.end();
    }

    /// New facts join the last segment, or the root if there is none.
    pub(super) fn extend_last_segment(&mut self) {
        self.current = self.last_segment();
    }

    #[inline(always)]
    pub(super) fn add(&mut self, cell: usize, facts: Facts, cause: Cause) {
        self.facts[cell] |= facts;
        let (place, segment, history) = (self.end(), self.current, &mut self.histories[cell]);
        if segment == Place::ROOT {
            history.root |= facts;
        } else {
            let earlier_in_cell = std::mem::replace(&mut history.latest, place);
            let (cell, cause) = (cell as u32, cause.packed());
            self.records.push(Record { cell, facts, cause, segment, earlier_in_cell });
        }
    }

    /// Removes one segment, and tells `lose` of each record and of what its cell no longer has.
    pub(super) fn retract(&mut self, segment: Place, mut lose: impl FnMut(&Record, Facts)) {
        let members =
            self.records[segment.index()..].iter().take_while(|record| record.segment == segment);
        for place in (segment.0..segment.0 + members.count() as u32).rev().map(Place) {
            let record = *self.record(place);
            self.records[place.index()].facts = 0;
            self.retracted += 1;
            lose(&record, self.unchain(record.cell(), place));
        }
        while self.records.len() > 1 && self.records.pop_if(|record| record.facts == 0).is_some() {
            self.retracted -= 1;
        }
    }

    /// Takes a record out of its cell's chain, and returns the facts that the cell loses by that.
    fn unchain(&mut self, cell: usize, place: Place) -> Facts {
        let earlier = self.record(place).earlier_in_cell;
        let later = self.chain(cell).take_while(|&later| later != place).last();
        match later {
            Some(later) => self.records[later.index()].earlier_in_cell = earlier,
            None => self.histories[cell].latest = earlier,
        }
        let kept = self.known_before(self.end(), cell);
        std::mem::replace(&mut self.facts[cell], kept) & !kept
    }

    /// The first record of a literal that holds, or the root.
    #[inline]
    pub(super) fn source(&self, literal: Literal) -> Place {
        debug_assert!(literal.holds(&self.facts));
        if self.histories[literal.cell()].root & literal.fact() != 0 {
            return Place::ROOT;
        }
        let has_it = |place| self.record(place).facts & literal.fact() != 0;
        self.chain(literal.cell())
            .fold(Place::ROOT, |first, place| if has_it(place) { place } else { first })
    }

    /// The facts of `cell` that the record at `place` may rest on.
    #[inline]
    pub(super) fn known_before(&self, place: Place, cell: usize) -> Facts {
        let earlier = self.chain(cell).filter(|&other| other < place);
        earlier.fold(self.histories[cell].root, |known, other| known | self.record(other).facts)
    }

    /// Sweeps out the retracted records if they are a third of the trail. That moves the records
    /// after them.
    #[inline]
    pub(super) fn tidy(&mut self) {
        if self.retracted > self.records.len() / 3 + self.facts.len() / 4 {
            self.compact();
        }
    }

    #[cold]
    fn compact(&mut self) {
        let is_kept = |record: &Record| record.facts != 0 || record.segment == Place::ROOT;
        let mut new_places = Vec::with_capacity(self.records.len() + 1);
        new_places.push(Place::ROOT);
        for record in &self.records {
            new_places.push(Place(new_places[new_places.len() - 1].0 + u32::from(is_kept(record))));
        }
        let renumber = |place: &mut Place| *place = new_places[place.index()];
        self.records.retain(is_kept);
        for record in &mut self.records {
            renumber(&mut record.segment);
            renumber(&mut record.earlier_in_cell);
        }
        self.histories.iter_mut().for_each(|history| renumber(&mut history.latest));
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
