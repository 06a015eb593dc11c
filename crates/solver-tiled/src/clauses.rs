//! The learnt clauses, each watched on its first two literals.
//!
//! When levels are retracted out of order, a watch can miss that its clause has become unit. That
//! may cost a conflict but never an answer, since the clauses only repeat what the rules imply.

use crate::facts::{Facts, Literal};
use crate::ledger::Ledger;

pub(crate) type ClauseId = u32;

#[derive(Clone, Copy)]
struct Watch {
    literal: Literal,
    /// Another literal of the clause. While it holds, the clause need not be read.
    blocker: Literal,
    clause: ClauseId,
}

pub(crate) struct Clauses {
    literals: Vec<Literal>,
    /// Where each clause starts in `literals`, and where the last one ends.
    starts: Vec<usize>,
    /// For each cell, the facts that may falsify a watched literal.
    triggers: Vec<Facts>,
    /// For each cell, its place in `lists`. Most have none and share place 0, which stays empty.
    list_of: Vec<u32>,
    lists: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(crate) fn new(cells: usize) -> Self {
        let (triggers, list_of) = (vec![0; cells], vec![0; cells]);
        Self { literals: Vec::new(), starts: vec![0], triggers, list_of, lists: vec![Vec::new()] }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn literals(&self, clause: ClauseId) -> &[Literal] {
        &self.literals[self.starts[clause as usize]..self.starts[clause as usize + 1]]
    }

    pub(crate) fn add(&mut self, literals: &[Literal]) -> ClauseId {
        let clause = self.len() as ClauseId;
        self.literals.extend(literals);
        self.starts.push(self.literals.len());
        if let [first, second, ..] = *literals {
            self.watch(Watch { literal: first, blocker: second, clause });
            self.watch(Watch { literal: second, blocker: first, clause });
        }
        clause
    }

    #[inline]
    pub(crate) fn watches(&self, cell: usize, news: Facts) -> bool {
        self.triggers[cell] & news != 0
    }

    /// The next clause that the cell's `news` leave with only its first literal not known false.
    pub(crate) fn next_unit(
        &mut self,
        cell: usize,
        news: Facts,
        cursor: &mut usize,
        ledger: &Ledger,
    ) -> Option<ClauseId> {
        let list = self.list_of[cell] as usize;
        while let Some(&Watch { literal, blocker, clause }) = self.lists[list].get(*cursor) {
            *cursor += 1;
            if news & (!literal).fact() == 0 || ledger.holds(blocker) {
                continue;
            }
            let literals =
                &mut self.literals[self.starts[clause as usize]..self.starts[clause as usize + 1]];
            if literals[0] == literal {
                literals.swap(0, 1);
            }
            if ledger.holds(literals[0]) {
                self.lists[list][*cursor - 1].blocker = literals[0];
                continue;
            }
            let Some(spare) = (2..literals.len()).find(|&i| !ledger.holds(!literals[i])) else {
                return Some(clause);
            };
            literals.swap(1, spare);
            let moved = Watch { literal: literals[1], blocker: literals[0], clause };
            *cursor -= 1;
            self.lists[list].swap_remove(*cursor);
            self.watch(moved);
        }
        None
    }

    fn watch(&mut self, watch: Watch) {
        let cell = watch.literal.cell();
        if self.list_of[cell] == 0 {
            self.list_of[cell] = self.lists.len() as u32;
            self.lists.push(Vec::new());
        }
        self.triggers[cell] |= (!watch.literal).fact();
        self.lists[self.list_of[cell] as usize].push(watch);
    }
}
