//! The search of one window: see what follows, learn from a conflict, or else decide.

use solver_core::{GiveUp, Meter};

use crate::clauses::Clauses;
use crate::decide::Decider;
use crate::facts::{Facts, Literal, OUTSIDE};
use crate::ledger::{Cause, Ledger, Place, ROOT};
use crate::queue::Queue;
use crate::window::Window;

/// The facts in [`Search::literals`] all hold, and cannot hold together.
pub(crate) struct Conflict;

pub(crate) struct Search<'a> {
    pub(crate) window: &'a Window,
    pub(crate) ledger: Ledger,
    pub(crate) clauses: Clauses,
    pub(crate) decider: Decider,
    /// The cells whose facts changed since their last visit.
    pub(crate) changed: Queue,
    /// The same for cells deep in a plateau of zeros. A bound can go round them by the plateau's
    /// rim, and may change many times, so they wait until all is decided.
    pub(crate) changed_inland: Queue,
    pub(crate) is_inland: Vec<bool>,
    /// For each cell, the facts that it had at its last visit.
    pub(crate) seen: Vec<Facts>,
    /// The level of all that follows from a decision. After a conflict there is no such one level.
    pub(crate) level: Option<Place>,
    /// The latest conflict, or the reason for the latest fact whose level had to be worked out.
    pub(crate) literals: Vec<Literal>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        window: &'a Window,
        facts: Vec<Facts>,
        meter: &Meter,
    ) -> Result<Self, GiveUp> {
        let cells = facts.len();
        let mut changed = Queue::new(cells);
        window.inside().filter(|&cell| facts[cell] != OUTSIDE).for_each(|cell| changed.push(cell));
        Ok(Self {
            window,
            decider: Decider::new(window, meter)?,
            ledger: Ledger::new(facts),
            clauses: Clauses::new(cells),
            changed,
            changed_inland: Queue::new(cells),
            is_inland: window.inland(),
            seen: vec![0; cells],
            level: Some(ROOT),
            literals: Vec::new(),
        })
    }

    /// Each cell's facts once every comparison is decided, or `None` if there is no solution.
    pub(crate) fn run(mut self, meter: &mut Meter) -> Result<Option<Vec<Facts>>, GiveUp> {
        loop {
            while let Some(cell) = self.changed.front() {
                meter.tick()?;
                if self.visit(cell).is_err() && self.learn().is_err() {
                    return Ok(None);
                }
            }
            if let Some(decision) = self.decider.next(self.window, &self.ledger.facts) {
                let level = self.ledger.new_level();
                self.level = Some(level);
                self.ledger.add(decision.cell(), decision.fact(), Cause::Decision, level);
                self.changed.push(decision.cell());
            } else if let Some(cell) = self.changed_inland.front() {
                self.level = None;
                self.changed_inland.pop();
                self.changed.push(cell);
            } else {
                return Ok(Some(self.ledger.facts));
            }
        }
    }
}
