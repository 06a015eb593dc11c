//! What a search knows, and all that follows from it (*propagation*).
//!
//! Invariant: every rule holds round each cell that is not waiting for a visit.

use std::cell::Cell;

use solver_core::{GiveUp, Meter};

use super::bulk::{self, Passes};
use super::clauses::{ClauseId, Clauses};
use super::queue::Queue;
use super::trail::{Cause, DecisionLevel, Place, Trail};
use crate::board::Board;
use crate::facts::{
    ABSENT, BOUNDS, COMPARISONS, Facts, LARGER, Literal, Side, negated, strongest, undecided,
};
use crate::four::{CORNERS, map};
use crate::rules::{Lanes, Rule, Why, block, border, clue, occupied, rank};

/// Some facts cannot hold together. It carries nothing, as it is passed up from the innermost loop:
/// [`Knowledge::clash`] says which.
pub(super) struct Conflict;

/// The conflict at which it stopped, if there is one.
type Propagation = Result<Option<Conflict>, GiveUp>;

/// The facts that are new to a cell.
type Gain = Result<Facts, Conflict>;

pub(super) struct Knowledge<'a> {
    pub(super) board: &'a Board,
    pub(super) trail: Trail,
    pub(super) clauses: Clauses,
    /// The cells whose facts changed since their last visit.
    waiting: Queue,
    /// For each cell, the facts that it had at its last visit. The next looks only at what is new.
    seen: Vec<Facts>,
    /// Clauses that may be unit with no watch to say so.
    unchecked: Vec<ClauseId>,
    /// It may be set before the start. Later, [`Self::use_rank`] sets it.
    pub(super) uses_rank: bool,
    /// How many visits there have been.
    pub(super) nodes: u64,
    /// The facts of the latest conflict. They all hold, and cannot hold together.
    pub(super) clash: Vec<Literal>,
    /// For each cell, whether its clue has been given as a reason.
    pub(super) is_clue_used: Vec<Cell<bool>>,
}

impl<'a> Knowledge<'a> {
    /// It has the root facts, and has yet to [start](Self::start).
    pub(super) fn new(board: &'a Board) -> Self {
        Self {
            board,
            trail: Trail::new(board.facts.clone()),
            clauses: Clauses::new(board.len()),
            waiting: Queue::new(board.len()),
            seen: vec![0; board.len()],
            unchecked: Vec::new(),
            uses_rank: false,
            nodes: 0,
            clash: Vec::new(),
            is_clue_used: vec![Cell::new(false); board.len()],
        }
    }

    /// Lets every cell wait for its first visit.
    pub(super) fn start(&mut self) {
        self.revisit_all();
    }

    /// Starts by passes in bulk, after which only a few cells wait. Those passes keep no records and
    /// know no clauses. Their conflict has no [`Self::clash`], and refutes the board.
    pub(super) fn start_in_bulk(&mut self, meter: &mut Meter) -> Propagation {
        let Passes { facts, is_refuted, before_last, nodes } =
            bulk::passes(self.board, self.uses_rank, meter)?;
        self.nodes += nodes;
        if is_refuted {
            return Ok(Some(Conflict));
        }
        for cell in self.board.inside() {
            if facts[cell] != before_last[cell] {
                self.waiting.push(cell);
            }
        }
        self.seen = before_last;
        self.trail.replace_root(facts);
        Ok(None)
    }

    pub(super) fn facts(&self) -> &[Facts] {
        self.trail.facts()
    }

    /// Turns on the rank rule, which doubles the cost of ground so easy that it is not needed.
    pub(super) fn use_rank(&mut self) {
        if !self.uses_rank {
            self.uses_rank = true;
            self.revisit_all();
        }
    }

    fn revisit_all(&mut self) {
        for cell in self.board.inside() {
            if self.trail.facts()[cell] != ABSENT {
                self.waiting.push(cell);
            }
        }
    }

    /// Starts a decision level with a literal that is not known either way.
    #[inline]
    pub(super) fn decide(&mut self, literal: Literal) {
        debug_assert!(!literal.holds(self.facts()) && !literal.is_false(self.facts()));
        self.trail.open_decision_level();
        self.trail.add(literal.cell(), literal.implied(), Cause::Decision);
        self.waiting.push(literal.cell());
    }

    /// Removes one decision level, and tells `lose` of each cell and what it no longer has.
    pub(super) fn retract(&mut self, which: DecisionLevel, mut lose: impl FnMut(usize, Facts)) {
        self.trail.retract(which, |record, lost| {
            let cell = record.cell();
            // The block rule gives a comparison back only if the others count as new.
            let unseen = if lost & COMPARISONS == 0 { lost } else { lost | COMPARISONS };
            self.seen[cell] &= !unseen;
            self.waiting.push(cell);
            if let Cause::Clause(clause) = record.cause {
                self.unchecked.push(clause);
            }
            lose(cell, lost);
        });
        self.trail.open_decision_level();
    }

    /// Removes every decision level after `kept`, which must have been propagated to the end with
    /// nothing retracted before it. Then nothing that is lost can follow again, except by a later
    /// clause.
    pub(super) fn backjump(&mut self, kept: DecisionLevel, mut lose: impl FnMut(usize, Facts)) {
        while self.trail.last_decision_level() > kept.max(self.trail.floor) {
            self.retract(self.trail.last_decision_level(), &mut lose);
            self.waiting.clear();
        }
        self.trail.extend_last_decision_level();
    }

    pub(super) fn add_clause(&mut self, literals: &[Literal]) {
        self.unchecked.push(self.clauses.add(literals));
    }

    pub(super) fn drop_long_clauses(&mut self) {
        let reasons = self.trail.live_records().filter_map(|record| match record.cause {
            Cause::Clause(clause) => Some(clause),
            _ => None,
        });
        self.clauses.reduce(reasons.chain(self.unchecked.iter().copied()));
    }

    /// Applies the clauses and rules until nothing more follows, or else up to a conflict.
    #[inline]
    pub(super) fn propagate(&mut self, meter: &mut Meter) -> Propagation {
        while let Some(&clause) = self.unchecked.last() {
            if let Err(conflict) = self.check_clause(clause) {
                return Ok(Some(conflict));
            }
            self.unchecked.pop();
        }
        if self.uses_rank { self.visit_all::<true>(meter) } else { self.visit_all::<false>(meter) }
    }

    /// The loop is compiled twice, so that the rank rule costs nothing while it is off.
    #[inline(never)]
    fn visit_all<const RANK: bool>(&mut self, meter: &mut Meter) -> Propagation {
        while let Some(cell) = self.waiting.front() {
            self.board.tick(cell, meter)?;
            self.nodes += 1;
            self.trail.make_room()?;
            if let Err(conflict) = self.visit::<RANK>(cell) {
                return Ok(Some(conflict));
            }
        }
        Ok(None)
    }

    /// Visits the cell at the front of the queue. After a conflict it is still there.
    #[inline(always)]
    fn visit<const RANK: bool>(&mut self, cell: usize) -> Result<(), Conflict> {
        let neighbours = self.board.neighbours(cell);
        let clue = self.board.clues[cell];
        let around = self.lanes(neighbours);
        let mut own = self.facts()[cell];
        loop {
            own |= self.apply(Rule::Clue, cell, clue::follows(clue, own), own)?;
            let inward = border::inward(own, around);
            if let Some(side) = Side::each(occupied(inward & !Lanes::splat(own))).next() {
                let facts = inward.as_array()[side as usize];
                own |= self.apply(Rule::Border(side), cell, facts, own)?;
                continue;
            }
            if RANK && undecided(own) != 0 {
                let follows = rank::follows(clue.into(), own, around.to_array());
                let ranked = self.apply(Rule::Rank, cell, follows, own)?;
                own |= ranked;
                if ranked != 0 {
                    continue;
                }
            }
            break;
        }

        let outward = border::outward(own, around);
        for side in Side::each(occupied(outward & !around)) {
            let facts = outward.as_array()[side as usize];
            let cause = Cause::Rule(Rule::Border(side.opposite()));
            self.derive(neighbours[side as usize], facts, cause)?;
        }

        let news = own & !self.seen[cell];
        // The rank rule adds nothing at a cell whose comparisons are all decided.
        let open_sides = !(around | around >> 16u32) & Lanes::splat(LARGER);
        if RANK && news & BOUNDS != 0 && occupied(open_sides) != 0 {
            self.rank_neighbours(neighbours)?;
        }
        if news & COMPARISONS != 0 {
            self.check_blocks(cell)?;
        }
        if self.clauses.watches(cell, news) {
            self.check_watches(cell, news)?;
        }
        self.seen[cell] = own;
        self.waiting.pop();
        if self.facts()[cell] != own {
            self.waiting.push(cell);
        }
        Ok(())
    }

    #[inline(always)]
    fn lanes(&self, cells: [usize; 4]) -> Lanes {
        Lanes::new(map(cells, |cell| self.facts()[cell]))
    }

    #[inline(always)]
    fn rank_neighbours(&mut self, cells: [usize; 4]) -> Result<(), Conflict> {
        let own = self.lanes(cells);
        let clues = Lanes::new(map(cells, |cell| self.board.clues[cell].into()));
        // As a closure for `map`, this would be left as a call.
        let mut around = [Lanes::ZERO; 4];
        for side in Side::ALL {
            around[side as usize] = self.lanes(map(cells, |cell| self.board.neighbour(cell, side)));
        }
        let follows = rank::follows(clues, own, around);
        for side in Side::each(occupied(follows & !own)) {
            let facts = follows.as_array()[side as usize];
            self.derive(cells[side as usize], facts, Cause::Rule(Rule::Rank))?;
        }
        Ok(())
    }

    /// The four blocks round a cell, one in each lane. Their first corners make a block, as do
    /// their second corners, and so on.
    #[inline(always)]
    fn check_blocks(&mut self, cell: usize) -> Result<(), Conflict> {
        let board = self.board;
        let corners = |corner: usize| board.block(cell, 3 - corner);
        let known = map(CORNERS, |corner| self.lanes(corners(corner)));
        let follows = block::follows(known);
        let news = map(CORNERS, |corner| follows[corner] & !known[corner]);
        if occupied(news[0] | news[1] | news[2] | news[3]) != 0 {
            for (corner, news) in news.into_iter().enumerate() {
                for (cell, facts) in corners(corner).into_iter().zip(news.to_array()) {
                    self.apply(Rule::Block(corner as u8), cell, facts, self.facts()[cell])?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn check_watches(&mut self, cell: usize, news: Facts) -> Result<(), Conflict> {
        let mut next = 0;
        while let Some(clause) = self.clauses.next_unit(cell, news, &mut next, self.trail.facts()) {
            let last = self.clauses.literals(clause)[0];
            self.derive(last.cell(), last.implied(), Cause::Clause(clause))?;
        }
        Ok(())
    }

    fn check_clause(&mut self, clause: ClauseId) -> Result<(), Conflict> {
        let literals = self.clauses.literals(clause);
        let facts = self.trail.facts();
        let mut open = literals.iter().filter(|literal| !literal.is_false(facts));
        // If all are false, to derive any of them gives the conflict.
        let last = *open.next().unwrap_or(&literals[0]);
        if open.next().is_none() && !last.holds(facts) {
            self.derive(last.cell(), last.implied(), Cause::Clause(clause))?;
        }
        Ok(())
    }

    /// Records what a rule gives if any of it is new to a cell that has `own`, and returns the new.
    #[inline(always)]
    fn apply(&mut self, rule: Rule, cell: usize, facts: Facts, own: Facts) -> Gain {
        if facts & !own != 0 {
            self.derive(cell, facts & !(own & COMPARISONS), Cause::Rule(rule))?;
        }
        Ok(facts & !own)
    }

    #[inline(always)]
    fn derive(&mut self, cell: usize, facts: Facts, cause: Cause) -> Result<(), Conflict> {
        if negated(facts) & (self.facts()[cell] | facts) != 0 {
            return Err(self.fail(cell, facts, cause));
        }
        self.trail.add(cell, facts, cause);
        self.waiting.push(cell);
        Ok(())
    }

    /// Works out the conflict where a cause asks for facts that a cell cannot have.
    #[cold]
    fn fail(&mut self, cell: usize, facts: Facts, cause: Cause) -> Conflict {
        let mut conflict = std::mem::take(&mut self.clash);
        conflict.clear();
        let mut explain = |literal| {
            let known = |cell| self.facts()[cell];
            let why = Why { literal, board: self.board, known, out: &mut conflict };
            self.reason(cause, why).expect("the cause has just applied");
        };
        // Of the bounds that clash, the weakest has the most general reason.
        match strongest(negated(facts) & self.facts()[cell]) {
            0 => {
                let both_ways = Literal::new(cell, negated(facts) & facts);
                explain(both_ways);
                explain(!both_ways);
            }
            denied => {
                explain(!Literal::new(cell, denied));
                conflict.push(Literal::new(cell, denied));
            }
        }
        self.clash = conflict;
        Conflict
    }

    /// Appends to `out` earlier facts that imply `literal`, which was recorded `at` this place. `None`
    /// if it was decided, or is stale.
    #[inline]
    pub(super) fn why(&self, literal: Literal, at: Place, out: &mut Vec<Literal>) -> Option<()> {
        let known = |cell| self.trail.known_before(at, cell);
        self.reason(self.trail.record(at).cause, Why { literal, board: self.board, known, out })
    }

    #[inline]
    fn reason(&self, cause: Cause, why: Why<impl Fn(usize) -> Facts>) -> Option<()> {
        match cause {
            Cause::Decision => None,
            Cause::Rule(rule) => {
                if matches!(rule, Rule::Clue | Rule::Rank) {
                    self.is_clue_used[why.literal.cell()].set(true);
                }
                rule.reason(why)
            }
            Cause::Clause(clause) => {
                for &other in self.clauses.literals(clause) {
                    if other.implies(why.literal) {
                        continue;
                    }
                    let negation = !other;
                    if (why.known)(negation.cell()) & negation.fact() == 0 {
                        return None;
                    }
                    why.out.push(negation);
                }
                Some(())
            }
        }
    }

    /// Does nothing in a release build.
    pub(super) fn check_invariants(&self) {
        if cfg!(debug_assertions) {
            self.trail.check_invariant();
            self.clauses.check_invariant();
        }
    }
}
