//! What a search is told beyond its root facts. None of it can change the verdict.

use crate::facts::{Facts, Literal, between, high, low, open_among};

/// Facts that no solution has all together.
pub(crate) type Nogood = Vec<Literal>;

/// The default has none.
#[derive(Default)]
pub(crate) struct Hints {
    /// These are decided first. Each is met as nearly as the clues and the earlier ones allow.
    pub(crate) assumptions: Vec<Assumption>,
    /// For the first cells or all, facts that are decided next, until they have been in too many conflicts.
    pub(crate) preferred: Vec<Facts>,
    /// For the first cells or all, the facts to guess as long as no conflict takes them back.
    pub(crate) phases: Vec<Facts>,
}

/// That a cell has this army.
#[derive(Clone, Copy)]
pub(crate) struct Assumption {
    pub(crate) cell: usize,
    pub(crate) army: u8,
}

impl Assumption {
    /// A bound that brings the cell nearer to that army. `None` once its army is known.
    pub(super) fn next_decision(self, facts: &[Facts]) -> Option<Literal> {
        let open = open_among(between(self.army, self.army), facts[self.cell]);
        Literal::each(self.cell, open).next()
    }

    /// The bound that keeps the cell from that army, if there is one.
    pub(super) fn obstacle(self, facts: &[Facts]) -> Option<Literal> {
        let low = low(facts[self.cell]);
        let high = high(facts[self.cell]);
        if high < self.army {
            Some(Literal::at_most(self.cell, high))
        } else if low > self.army {
            Some(Literal::at_least(self.cell, low))
        } else {
            None
        }
    }
}
