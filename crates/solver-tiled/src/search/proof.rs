//! Which clues a refutation needed.
//!
//! A search keeps no record of why a root fact or a learnt clause holds, as that would slow every
//! solve. So its clauses, the *lemmas*, are played again with a record of everything. Each lemma is
//! checked by *reverse unit propagation*: its literals are denied, and what follows must end in a
//! conflict. Last the lemmas together end in one. Going back from there through the reasons, and
//! through just the lemmas that those use, leads to the clues.

use std::collections::BTreeSet;

use solver_core::{GiveUp, Meter};

use super::clauses::{ClauseId, Origin};
use super::engine::Search;
use super::hints::Hints;
use super::knowledge::{Conflict, Knowledge};
use super::schedule::Turn;
use super::trail::{Cause, Place};
use crate::board::Board;
use crate::facts::{Facts, Literal};
use crate::rules::Rule;
use crate::tuning::Tuning;

/// Premises traced between two looks at the clock.
const PREMISES_PER_POLL: usize = 1 << 10;

type Lemma = Vec<Literal>;

/// Something that a step of the proof rests on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Premise {
    Clue { cell: usize },
    Lemma(ClauseId),
    Fact(Literal),
}

impl Premise {
    /// What a cause at this cell takes for granted, beyond facts.
    fn behind(cause: Cause, cell: usize) -> Option<Self> {
        match cause {
            Cause::Rule(Rule::Clue | Rule::Rank) => Some(Self::Clue { cell }),
            Cause::Clause(lemma) => Some(Self::Lemma(lemma)),
            Cause::Rule(Rule::Border(_) | Rule::Block(_)) | Cause::Decision => None,
        }
    }
}

/// Cells, in order, whose clues alone leave the board no solution under these root facts. `None` if
/// it has one, or if its refutation is too long to play again.
pub(crate) fn needed_clues(
    board: &Board,
    facts: Vec<Facts>,
    tuning: Tuning,
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>, GiveUp> {
    let mut search = Search::new(board, facts.clone(), Hints::none(board), tuning);
    search.most_lemmas = 2 * tuning.most_clauses;
    search.run(&[Turn::Depth, Turn::ENDLESS], meter)?;
    let mut lemmas = search.lemmas.into_iter();
    let mut replay = Replay { knowledge: Knowledge::new(board, facts), premises: Vec::new() };
    replay.knowledge.use_rank();
    replay.knowledge.keep_records();
    while replay.knowledge.propagate(meter)?.is_none() {
        let Some(lemma) = lemmas.next() else { return Ok(None) };
        replay.add(lemma, meter)?;
    }
    let is_derived = |premise| !matches!(premise, Premise::Clue { .. });
    let grounds = replay.grounds(replay.conflict(), is_derived, meter)?;
    let cell = |premise| if let Premise::Clue { cell } = premise { Some(cell) } else { None };
    Ok(Some(grounds.into_iter().filter_map(cell).collect()))
}

/// Invariant: between lemmas nothing is decided, and a fact that is known then keeps its record.
struct Replay<'a> {
    knowledge: Knowledge<'a>,
    /// For each lemma, what it rests on: clues, earlier lemmas, and facts that need no decision.
    premises: Vec<Vec<Premise>>,
}

impl Replay<'_> {
    /// Leaves out a lemma that holds already, or that does not follow.
    fn add(&mut self, mut lemma: Lemma, meter: &mut Meter) -> Result<(), GiveUp> {
        if lemma.iter().any(|literal| literal.holds(self.knowledge.facts())) {
            return Ok(());
        }
        // The first two literals are watched, so those that are false for good go last.
        lemma.sort_by_key(|&literal| (!literal).holds(self.knowledge.facts()));
        let (kept, settled) =
            (self.knowledge.trail().last_decision_level(), self.knowledge.trail().end());
        let premises = match self.deny(&lemma, meter)? {
            Some(clash) => {
                let is_passing = |premise| matches!(premise, Premise::Fact(fact) if self.knowledge.trail().source(fact) >= settled);
                Some(self.grounds(clash, is_passing, meter)?)
            }
            None => None,
        };
        self.knowledge.backjump(kept, |_, _| ());
        self.knowledge.keep_records();
        if let Some(premises) = premises {
            self.knowledge.add_clause(&lemma, Origin::Given);
            self.premises.push(premises);
        }
        Ok(())
    }

    /// Decides each literal false, and returns what is then at odds with that.
    fn deny(
        &mut self,
        lemma: &[Literal],
        meter: &mut Meter,
    ) -> Result<Option<Vec<Premise>>, GiveUp> {
        for &literal in lemma {
            if literal.holds(self.knowledge.facts()) {
                return Ok(Some(vec![Premise::Fact(literal)]));
            } else if !(!literal).holds(self.knowledge.facts()) {
                self.knowledge.decide(!literal);
                if let Some(Conflict) = self.knowledge.propagate(meter)? {
                    return Ok(Some(self.conflict()));
                }
            }
        }
        Ok(None)
    }

    fn conflict(&self) -> Vec<Premise> {
        let clash = self.knowledge.clash();
        let facts = clash.facts.iter().copied().map(Premise::Fact);
        facts.chain(Premise::behind(clash.cause, clash.cell)).collect()
    }

    /// Replaces each premise that `goes` picks by those that it rests on, until none is left.
    fn grounds(
        &self,
        mut pending: Vec<Premise>,
        goes: impl Fn(Premise) -> bool,
        meter: &Meter,
    ) -> Result<Vec<Premise>, GiveUp> {
        let (trail, mut seen, mut reason) = (self.knowledge.trail(), BTreeSet::new(), Vec::new());
        while let Some(premise) = pending.pop() {
            if !seen.insert(premise) {
                continue;
            }
            if seen.len().is_multiple_of(PREMISES_PER_POLL) {
                meter.poll()?;
            }
            match premise {
                Premise::Lemma(ClauseId(number)) if goes(premise) => {
                    pending.extend(&self.premises[number as usize]);
                }
                Premise::Fact(fact) if goes(premise) && trail.source(fact) != Place::ROOT => {
                    let place = trail.source(fact);
                    // A decision has no reason, and nothing here is stale.
                    self.knowledge.explain(fact, place, &mut reason);
                    pending.extend(reason.drain(..).map(Premise::Fact));
                    pending.extend(Premise::behind(trail.record(place).cause, fact.cell()));
                }
                _ => {}
            }
        }
        Ok(seen.into_iter().filter(|&premise| !goes(premise)).collect())
    }
}
