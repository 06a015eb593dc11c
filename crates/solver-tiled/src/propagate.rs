//! Applies the rules and the learnt clauses round one cell.

use std::array::from_fn;

use crate::facts::{COMPARISONS, Facts, Literal, Side, negated, strongest};
use crate::ledger::{Cause, ROOT};
use crate::reasons::Reasons;
use crate::rules::{Lanes, by_block, by_border, by_clue, occupied};
use crate::search::{Conflict, Search};

impl Search<'_> {
    /// Visits the cell at the front of the queue. After a conflict it is still there.
    #[inline]
    pub(crate) fn visit(&mut self, cell: usize) -> Result<(), Conflict> {
        let neighbours = self.window.neighbours(cell);
        let around = Lanes::from_array(neighbours.map(|other| self.ledger.facts[other]));
        let towards = Lanes::from_array(Side::ALL.map(Side::larger));
        let back = Lanes::from_array(Side::ALL.map(|side| side.opposite().larger()));

        let mut own = self.ledger.facts[cell];
        loop {
            let counted = by_clue(self.window.clues[cell], own) & !own;
            if counted != 0 {
                self.derive(cell, counted, Cause::Clue)?;
                own |= counted;
            }
            let inward = by_border(Lanes::splat(own), towards, around, back);
            let Some(side) = Side::each(occupied(inward & !Lanes::splat(own))).next() else {
                break;
            };
            let facts = inward.as_array()[side as usize];
            self.derive(cell, facts, Cause::Border(side))?;
            own |= facts;
        }

        let outward = by_border(around, back, Lanes::splat(own), towards);
        for side in Side::each(occupied(outward & !around)) {
            let facts = outward.as_array()[side as usize];
            self.derive(neighbours[side as usize], facts, Cause::Border(side.opposite()))?;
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

    /// The four blocks round a cell, one in each lane. Their first corners make a block, as do
    /// their second corners, and so on.
    #[inline]
    fn check_blocks(&mut self, cell: usize) -> Result<(), Conflict> {
        let corners = |corner: usize| self.window.block(cell, 3 - corner);
        let known = from_fn(|corner| {
            Lanes::from_array(corners(corner).map(|cell| self.ledger.facts[cell]))
        });
        let follows = by_block(known);
        let news: [Lanes; 4] = from_fn(|corner| follows[corner] & !known[corner]);
        if occupied(news[0] | news[1] | news[2] | news[3]) != 0 {
            for (corner, news) in news.into_iter().enumerate() {
                for (cell, facts) in corners(corner).into_iter().zip(news.to_array()) {
                    if facts & !self.ledger.facts[cell] != 0 {
                        self.derive(cell, facts, Cause::Block(corner as u8))?;
                    }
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
        if self.is_inland[cell] {
            self.changed_inland.push(cell)
        } else {
            self.changed.push(cell)
        }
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
