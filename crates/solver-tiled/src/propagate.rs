//! Applies the rules and the learnt clauses round one cell.

use std::array::from_fn;

use crate::facts::{COMPARISONS, Facts, Literal, Side, negated, strongest};
use crate::ledger::{Cause, ROOT};
use crate::reasons::Reasons;
use crate::rules::{by_block, by_border, by_clue};
use crate::search::{Conflict, Search};

impl Search<'_> {
    /// Visits the cell at the front of the queue. After a conflict it is still there.
    #[inline]
    pub(crate) fn visit(&mut self, cell: usize) -> Result<(), Conflict> {
        let neighbours = self.window.neighbours(cell);
        let around = neighbours.map(|other| self.ledger.facts[other]);
        let mut own = self.ledger.facts[cell];
        loop {
            let counted = by_clue(self.window.clues[cell], own) & !own;
            if counted != 0 {
                self.derive(cell, counted, Cause::Clue)?;
                own |= counted;
            }
            let inward: [Facts; 4] = from_fn(|i| by_border(own, Side::ALL[i], around[i]));
            let Some(side) = Side::each(with_news(inward, [own; 4])).next() else { break };
            self.derive(cell, inward[side as usize], Cause::Border(side))?;
            own |= inward[side as usize];
        }

        let outward: [Facts; 4] = from_fn(|i| by_border(around[i], Side::ALL[i].opposite(), own));
        for side in Side::each(with_news(outward, around)) {
            let i = side as usize;
            self.derive(neighbours[i], outward[i], Cause::Border(side.opposite()))?;
        }

        let news = own & !self.seen[cell];
        if news & COMPARISONS != 0 {
            self.check_blocks(cell)?;
        }
        if self.clauses.watches(cell, news) {
            self.check_clauses(cell, news)?;
        }
        self.seen[cell] = own;
        self.changed.pop();
        if self.ledger.facts[cell] != own {
            self.changed.push(cell);
        }
        Ok(())
    }

    #[inline]
    fn check_blocks(&mut self, cell: usize) -> Result<(), Conflict> {
        for place in 0..4 {
            let block = self.window.block(cell, place);
            let known = block.map(|cell| self.ledger.facts[cell]);
            let follows = by_block(known);
            if (0..4).fold(0, |news, corner| news | follows[corner] & !known[corner]) != 0 {
                for corner in (0..4).filter(|&corner| follows[corner] & !known[corner] != 0) {
                    self.derive(
                        block[corner],
                        follows[corner] & !known[corner],
                        Cause::Block(corner as u8),
                    )?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn check_clauses(&mut self, cell: usize, news: Facts) -> Result<(), Conflict> {
        let mut cursor = 0;
        while let Some(clause) = self.clauses.next_unit(cell, news, &mut cursor, &self.ledger) {
            let last = self.clauses.literals(clause)[0];
            self.derive(last.cell(), last.implied(), Cause::Clause(clause))?;
        }
        Ok(())
    }

    /// Records facts that follow by `cause`.
    #[inline(always)]
    pub(crate) fn derive(
        &mut self,
        cell: usize,
        facts: Facts,
        cause: Cause,
    ) -> Result<(), Conflict> {
        self.changed.push(cell);
        match self.level {
            Some(level) if negated(facts) & (self.ledger.facts[cell] | facts) == 0 => {
                self.ledger.add(cell, facts, cause, level);
                Ok(())
            }
            _ => self.derive_with_reasons(cell, facts, cause),
        }
    }

    /// The slow way, fact by fact: the reason gives a fact's level, or else the conflict.
    #[inline(never)]
    fn derive_with_reasons(
        &mut self,
        cell: usize,
        facts: Facts,
        cause: Cause,
    ) -> Result<(), Conflict> {
        for literal in Literal::each(cell, strongest(facts) & !self.ledger.facts[cell]) {
            // Of the bounds that clash, the weakest has the most general reason.
            let denied = strongest(negated(literal.implied()) & self.ledger.facts[cell]);
            let literal = if denied == 0 { literal } else { !Literal::new(cell, denied) };
            self.literals.clear();
            let reasons = Reasons {
                window: self.window,
                clauses: &self.clauses,
                known: |cell| self.ledger.facts[cell],
            };
            reasons.explain(literal, cause, &mut self.literals).expect("the rule has just applied");
            if denied != 0 {
                self.literals.push(!literal);
                return Err(Conflict);
            }
            let levels = self
                .literals
                .iter()
                .map(|&reason| self.ledger.record(self.ledger.source(reason)).level);
            self.ledger.add(cell, literal.implied(), cause, levels.max().unwrap_or(ROOT));
        }
        Ok(())
    }
}

/// The sides on which something follows that is not yet known.
#[inline]
fn with_news(follows: [Facts; 4], known: [Facts; 4]) -> Facts {
    (0..4).fold(0, |sides, i| sides | Facts::from(follows[i] & !known[i] != 0) << i)
}
