//! The rules read backwards: from a fact and its cause to the facts that it follows from.
//!
//! Reasons are worked out only when a conflict asks for them, as few facts ever meet one.

use crate::clauses::{ClauseId, Clauses};
use crate::facts::{AT_LEAST, BELOW, Facts, LARGER, Literal, NOT_LARGER, Side, lowest, negated};
use crate::ledger::Cause;
use crate::rules::ROUNDS;
use crate::window::Window;

/// The fact is a decision, or what it followed from has been retracted.
#[derive(Debug)]
pub(crate) struct NoReason;

pub(crate) struct Reasons<'a, Known> {
    pub(crate) window: &'a Window,
    pub(crate) clauses: &'a Clauses,
    /// For a cell, the facts that a reason may use.
    pub(crate) known: Known,
}

impl<Known: Fn(usize) -> Facts> Reasons<'_, Known> {
    /// Appends to `out` known facts that imply `literal`.
    pub(crate) fn explain(
        &self,
        literal: Literal,
        cause: Cause,
        out: &mut Vec<Literal>,
    ) -> Result<(), NoReason> {
        match cause {
            Cause::Decision => None,
            Cause::Clue => self.by_clue(literal, out),
            Cause::Border(side) => self.by_border(literal, side, out),
            Cause::Block(corner) => self.by_block(literal, corner.into(), out),
            Cause::Clause(clause) => self.by_clause(literal, clause, out),
        }
        .ok_or(NoReason)
    }

    fn by_clue(&self, literal: Literal, out: &mut Vec<Literal>) -> Option<()> {
        let (cell, fact) = (literal.cell(), literal.fact());
        let clue = usize::from(self.window.clues[cell]);
        let (others, needed) =
            if fact & LARGER != 0 { (NOT_LARGER, 4 - clue) } else { (LARGER, clue) };
        let end = out.len() + needed;
        out.extend(Literal::each(cell, (self.known)(cell) & others & !negated(fact)).take(needed));
        (out.len() == end).then_some(())
    }

    fn by_border(&self, literal: Literal, side: Side, out: &mut Vec<Literal>) -> Option<()> {
        let (cell, fact, back) = (literal.cell(), literal.fact(), side.opposite());
        let neighbour = self.window.neighbour(cell, side);
        let (own, other) = ((self.known)(cell), (self.known)(neighbour));
        let mut from = |of_own: Facts, of_other: Facts| {
            let is_known = of_other != 0 && own & of_own == of_own && other & of_other == of_other;
            is_known.then(|| {
                out.extend(Literal::each(cell, of_own).chain(Literal::each(neighbour, of_other)))
            })
        };
        if fact & AT_LEAST != 0 {
            from(0, back.larger() | fact >> 1).or_else(|| from(side.not_larger(), fact))
        } else if fact & BELOW != 0 {
            from(side.larger(), fact << 1).or_else(|| from(0, back.not_larger() | fact))
        } else if fact & LARGER != 0 {
            let between = lowest(other & AT_LEAST & own >> 16);
            from(between << 16, between)
        } else {
            let between = lowest((other & BELOW) >> 17 & own & AT_LEAST);
            from(0, back.larger()).or_else(|| from(between, between << 17))
        }
    }

    fn by_block(&self, literal: Literal, corner: usize, out: &mut Vec<Literal>) -> Option<()> {
        let block = self.window.block(literal.cell(), corner);
        let known = block.map(&self.known);
        // The steps of one way round leave by four different sides, so they fit in one word.
        let round = |way: usize| {
            (0..4).fold(0, |steps, corner| steps | known[corner] & ROUNDS[way][corner].either())
        };
        let way = usize::from(ROUNDS[0][corner].either() & literal.fact() == 0);
        let (side, this, back) = (ROUNDS[way][corner], round(way), round(1 - way));
        let (of_this, of_back) = if literal.fact() & LARGER != 0 {
            (NOT_LARGER & !side.not_larger(), lowest(back & LARGER))
        } else {
            (0, NOT_LARGER & !side.opposite().not_larger())
        };
        (of_back != 0 && this & of_this == of_this && back & of_back == of_back).then(|| {
            for (corner, cell) in block.into_iter().enumerate() {
                let steps = |way: usize| ROUNDS[way][corner].either();
                out.extend(Literal::each(cell, of_this & steps(way) | of_back & steps(1 - way)));
            }
        })
    }

    fn by_clause(&self, literal: Literal, clause: ClauseId, out: &mut Vec<Literal>) -> Option<()> {
        for &other in self.clauses.literals(clause).iter().filter(|other| !other.implies(literal)) {
            if (self.known)(other.cell()) & (!other).fact() == 0 {
                return None;
            }
            out.push(!other);
        }
        Some(())
    }
}
