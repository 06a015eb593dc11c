//! Everything known about a window, with where each fact came from.
//!
//! A textbook solver keeps a stack, and to take back one decision it takes back all later ones. On
//! a grid most of those are far away and have nothing to do with it. Here each decision heads a
//! *level* (a decision level, not a size of army): the list of the facts that need it and no later decision, and any one level can be
//! retracted alone. A fact of a later level may then have lost its reason. It stays, as a guess,
//! until a conflict shows that it has to go.

use crate::clauses::ClauseId;
use crate::facts::{Facts, Literal, Side};

/// A place in the ledger. Later records have higher ones, and a level goes by its decision's.
pub(crate) type Place = u32;

/// The level of the facts that need no decision, and the end of a list.
pub(crate) const ROOT: Place = 0;

/// The rule that gave a fact.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Decision,
    Clue,
    Border(Side),
    /// The 2×2 block of which the cell is this corner, in reading order.
    Block(u8),
    Clause(ClauseId),
}

#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) cell: u32,
    pub(crate) facts: Facts,
    pub(crate) level: Place,
    pub(crate) cause: Cause,
    earlier_in_cell: Place,
    next_in_level: Place,
}

pub(crate) struct Ledger {
    /// For each cell, its root facts and those of its records.
    pub(crate) facts: Vec<Facts>,
    root: Vec<Facts>,
    latest: Vec<Place>,
    /// A retracted record stays, with no facts, until there are enough such to sweep out.
    records: Vec<Record>,
    retracted: usize,
}

impl Ledger {
    /// `facts` are taken as certain.
    pub(crate) fn new(facts: Vec<Facts>) -> Self {
        // Enough for most tiles. A window that has grown far is mostly plateau, and needs few.
        let mut records = Vec::with_capacity((4 * facts.len()).min(1 << 17));
        let cause = Cause::Decision;
        records.push(Record {
            cell: 0,
            facts: 0,
            level: ROOT,
            cause,
            earlier_in_cell: ROOT,
            next_in_level: ROOT,
        });
        Self { root: facts.clone(), latest: vec![ROOT; facts.len()], facts, records, retracted: 0 }
    }

    /// The level for a decision that is added next. Places from before this call are void.
    #[inline]
    pub(crate) fn new_level(&mut self) -> Place {
        if self.retracted > self.records.len() / 2 + self.facts.len() {
            self.compact();
        }
        self.records.len() as Place
    }

    pub(crate) fn record(&self, place: Place) -> &Record {
        &self.records[place as usize]
    }

    pub(crate) fn holds(&self, literal: Literal) -> bool {
        self.facts[literal.cell()] & literal.fact() != 0
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, cell: usize, facts: Facts, cause: Cause, level: Place) {
        self.facts[cell] |= facts;
        if level == ROOT {
            self.root[cell] |= facts;
            return;
        }
        let place = self.records.len() as Place;
        let earlier_in_cell = std::mem::replace(&mut self.latest[cell], place);
        let head = self.records.get_mut(level as usize);
        let next_in_level =
            head.map_or(ROOT, |head| std::mem::replace(&mut head.next_in_level, place));
        self.records.push(Record {
            cell: cell as u32,
            facts,
            level,
            cause,
            earlier_in_cell,
            next_in_level,
        });
    }

    /// Removes the records of one level, and tells `lost` of each cell and what it no longer has.
    pub(crate) fn retract(&mut self, level: Place, mut lost: impl FnMut(usize, Facts)) {
        let mut place = level;
        while place != ROOT {
            let Record { cell, facts, earlier_in_cell, next_in_level, .. } = *self.record(place);
            let cell = cell as usize;
            let later =
                self.places(cell).find(|&later| self.record(later).earlier_in_cell == place);
            match later {
                Some(later) => self.records[later as usize].earlier_in_cell = earlier_in_cell,
                None => self.latest[cell] = earlier_in_cell,
            }
            self.records[place as usize].facts = 0;
            self.retracted += 1;
            let kept = self.places(cell).map(|place| self.record(place).facts);
            self.facts[cell] = kept.fold(self.root[cell], |all, facts| all | facts);
            lost(cell, facts & !self.facts[cell]);
            place = next_in_level;
        }
    }

    /// The first record of a literal that holds, or [`ROOT`].
    #[inline]
    pub(crate) fn source(&self, literal: Literal) -> Place {
        if self.root[literal.cell()] & literal.fact() != 0 {
            return ROOT;
        }
        let places = self.places(literal.cell());
        places.fold(ROOT, |first, place| {
            if self.record(place).facts & literal.fact() != 0 { place } else { first }
        })
    }

    /// The facts of `cell` that the record at `place` may rest on: earlier, and of no later level.
    pub(crate) fn known_to(&self, place: Place, cell: usize) -> Facts {
        let level = self.record(place).level;
        let earlier =
            self.places(cell).filter(|&other| other < place).map(|other| self.record(other));
        // A fact goes by its first record, and that one comes last here.
        let known = earlier.fold(0, |known, record| {
            if record.level <= level { known | record.facts } else { known & !record.facts }
        });
        known | self.root[cell]
    }

    #[cold]
    fn compact(&mut self) {
        let mut count = 0;
        let renumber = |record: &Record| {
            count += Place::from(record.facts != 0);
            count
        };
        let new_places: Vec<Place> = self.records.iter().map(renumber).collect();
        let renumber = |place: &mut Place| *place = new_places[*place as usize];
        self.records.retain_mut(|record| {
            let is_kept = record.facts != 0 || record.level == ROOT;
            [&mut record.level, &mut record.earlier_in_cell, &mut record.next_in_level]
                .into_iter()
                .for_each(renumber);
            is_kept
        });
        self.latest.iter_mut().for_each(renumber);
        self.retracted = 0;
    }

    /// The records of a cell, the latest first.
    #[inline]
    fn places(&self, cell: usize) -> impl Iterator<Item = Place> {
        let mut next = self.latest[cell];
        std::iter::from_fn(move || {
            let place = (next != ROOT).then_some(next)?;
            next = self.record(place).earlier_in_cell;
            Some(place)
        })
    }
}
