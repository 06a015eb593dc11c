//! The stored clauses, with *two watched literals*.
//!
//! Invariant: a clause of two literals or more is watched on its first two, and on no other. When a
//! watched literal turns false the watch moves to one that is not, and if there is none the clause
//! is unit. Retraction out of order can leave a unit clause unnoticed. That may cost a conflict but
//! never an answer, since a learnt clause only repeats what the rules imply.

use crate::facts::{Facts, Literal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseId(pub(super) u32);

#[derive(Clone, Copy)]
struct Watch {
    literal: Literal,
    /// Another literal of the clause. While it holds, the clause need not be read.
    blocker: Literal,
    clause: ClauseId,
}

#[derive(Clone, Copy, Default)]
struct Watched {
    /// The facts that may falsify a watched literal of the cell.
    triggers: Facts,
    /// Its place in `lists`. Most cells have none and share place 0, which stays empty.
    list: u32,
}

pub(super) struct Clauses {
    /// A free slot has no literals.
    slots: Vec<Box<[Literal]>>,
    /// So many of the first clauses were given and not learnt, and are never dropped.
    pub(super) given: usize,
    free: Vec<ClauseId>,
    cells: Vec<Watched>,
    lists: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(super) fn new(cells: usize) -> Self {
        let cells = vec![Watched::default(); cells];
        Self { slots: Vec::new(), given: 0, free: Vec::new(), cells, lists: vec![Vec::new()] }
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(super) fn literals(&self, clause: ClauseId) -> &[Literal] {
        &self.slots[clause.0 as usize]
    }

    pub(super) fn add(&mut self, literals: &[Literal]) -> ClauseId {
        let clause = self.free_slot();
        self.slots[clause.0 as usize] = literals.into();
        if let [first, second, ..] = *literals {
            self.watch(Watch { literal: first, blocker: second, clause });
            self.watch(Watch { literal: second, blocker: first, clause });
        }
        clause
    }

    fn free_slot(&mut self) -> ClauseId {
        if let Some(clause) = self.free.pop() {
            return clause;
        }
        self.slots.push(Box::default());
        ClauseId(self.slots.len() as u32 - 1)
    }

    /// Drops the longer half of the learnt clauses that are not `reasons` for a fact.
    pub(super) fn reduce(&mut self, reasons: impl Iterator<Item = ClauseId>) {
        let mut may_go: Vec<bool> =
            self.slots.iter().map(|literals| !literals.is_empty()).collect();
        for clause in reasons {
            may_go[clause.0 as usize] = false;
        }
        let mut ranked: Vec<usize> =
            (self.given..may_go.len()).filter(|&slot| may_go[slot]).collect();
        ranked.sort_by_key(|&slot| self.slots[slot].len());
        for &slot in &ranked[ranked.len() / 2..] {
            self.slots[slot] = Box::default();
            self.free.push(ClauseId(slot as u32));
        }
        for list in &mut self.lists {
            list.retain(|watch| !self.slots[watch.clause.0 as usize].is_empty());
            list.shrink_to(2 * list.len());
        }
    }

    /// Whether a cell's new facts may falsify a watched literal.
    #[inline]
    pub(super) fn watches(&self, cell: usize, news: Facts) -> bool {
        self.cells[cell].triggers & news != 0
    }

    /// The next clause that the cell's `news` leave with only its first literal not known false.
    /// `next` is how far the calls have come in the cell's watches.
    pub(super) fn next_unit(
        &mut self,
        cell: usize,
        news: Facts,
        next: &mut usize,
        facts: &[Facts],
    ) -> Option<ClauseId> {
        let list = self.cells[cell].list as usize;
        while let Some(&Watch { literal, blocker, clause }) = self.lists[list].get(*next) {
            *next += 1;
            if news & (!literal).fact() == 0 || blocker.holds(facts) {
                continue;
            }
            let literals = &mut self.slots[clause.0 as usize];
            if literals[0] == literal {
                literals.swap(0, 1);
            }
            if literals[0].holds(facts) {
                self.lists[list][*next - 1].blocker = literals[0];
                continue;
            }
            let Some(spare) = (2..literals.len()).find(|&i| !literals[i].is_false(facts)) else {
                return Some(clause);
            };
            literals.swap(1, spare);
            let moved = Watch { literal: literals[1], blocker: literals[0], clause };
            *next -= 1;
            self.lists[list].swap_remove(*next);
            self.watch(moved);
        }
        None
    }

    fn watch(&mut self, watch: Watch) {
        let cell = &mut self.cells[watch.literal.cell()];
        if cell.list == 0 {
            cell.list = self.lists.len() as u32;
            self.lists.push(Vec::new());
        }
        cell.triggers |= (!watch.literal).fact();
        self.lists[cell.list as usize].push(watch);
    }

    /// Panics unless the invariant holds.
    pub(super) fn check_invariant(&self) {
        let mut watches = 0;
        for &Watch { literal, clause, .. } in self.lists.iter().flatten() {
            assert!(self.literals(clause)[..2].contains(&literal));
            assert!(self.watches(literal.cell(), (!literal).fact()));
            watches += 1;
        }
        let long = self.slots.iter().filter(|literals| literals.len() > 1);
        assert_eq!(watches, 2 * long.count());
    }
}
