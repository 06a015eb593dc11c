//! The search of one board: *conflict-driven clause learning*. See what follows; on a conflict learn
//! a clause and take something back; otherwise decide.
//!
//! | module | job |
//! | --- | --- |
//! | `knowledge` | what is known and what follows, kept in `trail`, `cause`, `clauses`, `queue` and `visit` |
//! | `analysis` | from a conflict to a clause |
//! | `decider` | what to decide next, with `decision`, `activity`, `guess` and `beliefs` |
//! | `modes` | how to guess, how much a conflict takes back, and when to restart |
//! | `proof` | which clues a refutation needed |
//!
//! # Why it ends
//!
//! In the textbook mode the trail is a stack, so no fact outlives its reason. A conflict there leaves
//! the earlier decision levels as they are and makes one of them longer, so their lengths grow in
//! dictionary order. There are only so many facts, so a run without a restart ends within some
//! number of conflicts. Every other mode ends after a set number of nodes, and the textbook
//! mode comes back with ever longer runs.

mod activity;
mod analysis;
mod beliefs;
mod cause;
mod clauses;
mod decider;
mod decision;
mod guess;
mod knowledge;
mod modes;
mod proof;
mod queue;
mod statistics;
#[cfg(test)]
mod tests;
mod trail;
mod visit;

use solver_core::{GiveUp, Meter};
use statistics::Statistics;

use crate::board::Board;
use crate::facts::{Facts, Literal, between, high, low};
use crate::memory::need_room;
use crate::tuning::{
    BOARD_BYTES_PER_CELL, CONFLICT_BYTES, CONFLICTS_PER_ROOM_CHECK, SearchTuning, first_records,
    most_clauses_after_drop,
};
use analysis::{Analysis, Lesson};
use clauses::Glue;
use decider::Decider;
pub(crate) use decision::{Assumption, Preference};
use decision::{Decision, Motive};
use knowledge::{Conflict, Knowledge};
pub(crate) use modes::{Mode, Plan, Stage};
use modes::{Modes, Work};
pub(crate) use proof::needed_clues;
use trail::{DecisionLevel, Place, Record};

/// Facts that cannot all hold.
pub(crate) type Nogood = Vec<Literal>;

/// What a search starts from.
pub(crate) struct Brief {
    /// For each cell, its root facts.
    pub(crate) facts: Vec<Facts>,
    /// For each cell, the sides to try as larger first.
    pub(crate) initial_phases: Vec<Facts>,
    /// They are met strictly in this order.
    pub(crate) assumptions: Vec<Assumption>,
    /// They come after the assumptions, and are put off to the end if they cost too much.
    pub(crate) preferences: Vec<Preference>,
    pub(crate) plan: Plan,
}

impl Brief {
    /// With nothing assumed, preferred or remembered.
    pub(crate) fn new(facts: Vec<Facts>, plan: Plan) -> Self {
        let initial_phases = vec![0; facts.len()];
        Self { facts, initial_phases, assumptions: Vec::new(), preferences: Vec::new(), plan }
    }

    /// The same with every assumption met from the start.
    fn with_assumptions_as_facts(&self) -> Self {
        let mut facts = self.facts.clone();
        for &Assumption { cell, army } in &self.assumptions {
            facts[cell] |= between(army, army);
        }
        let (initial_phases, preferences) = (self.initial_phases.clone(), self.preferences.clone());
        Self { facts, initial_phases, assumptions: Vec::new(), preferences, plan: self.plan }
    }
}

/// The board has no solution.
pub(crate) struct Refuted;

/// What the opening of a plan came to.
pub(crate) enum Opening {
    Solved,
    Refuted,
    Stalled,
}

/// Whether the rules alone show that a board has no solution.
pub(crate) fn is_plainly_refuted(
    board: &Board,
    facts: Vec<Facts>,
    meter: &mut Meter,
) -> Result<bool, GiveUp> {
    let mut knowledge = Knowledge::new(board, facts);
    knowledge.use_rank();
    Ok(knowledge.propagate(meter)?.is_some())
}

pub(crate) struct Search<'a> {
    tuning: SearchTuning,
    knowledge: Knowledge<'a>,
    analysis: Analysis,
    decider: Decider<'a>,
    modes: Modes,
    /// Where the assumptions' decision levels end, once all are decided. In any mode they are taken
    /// back only as a stack, so that none of their facts is stale.
    assumptions_end: Option<Place>,
    most_clauses: usize,
    /// How many more records conflicts may take back before the preferences are put off.
    patience: usize,
    /// Of the run so far.
    statistics: Statistics,
}

/// What one step of a search came to.
enum Step {
    /// A conflict taught [`Analysis::clause`].
    Learnt,
    /// Something was decided or taken back.
    Moved,
    Solved,
    Refuted,
}

impl<'a> Search<'a> {
    /// Gives up unless there is room for a board of this size, with its brief and a new search.
    pub(crate) fn need_room(rows: usize, columns: usize) -> Result<(), GiveUp> {
        let cells = Board::len_of(rows, columns);
        let trail = first_records(cells) * size_of::<Record>();
        need_room(1, cells.saturating_mul(BOARD_BYTES_PER_CELL).saturating_add(trail))
    }

    pub(crate) fn new(board: &'a Board, brief: Brief, tuning: SearchTuning) -> Self {
        let Brief { facts, initial_phases, assumptions, preferences, plan } = brief;
        let mut search = Self {
            tuning,
            knowledge: Knowledge::new(board, facts),
            analysis: Analysis::default(),
            decider: Decider::new(board, initial_phases, assumptions, preferences),
            modes: Modes::new(plan, board.len(), tuning),
            assumptions_end: None,
            patience: tuning.most_preference_losses * board.len(),
            most_clauses: tuning.most_clauses(board.len()),
            statistics: Statistics::default(),
        };
        search.engage(search.modes.mode());
        search
    }

    /// A search that has run to a solution. Most boards can meet all their assumptions, which as
    /// root facts spread together and leave no records. Only if that fails are they decided one by
    /// one.
    pub(crate) fn solved(
        board: &'a Board,
        brief: Brief,
        tuning: SearchTuning,
        meter: &mut Meter,
        keep_going: impl Fn(Stage) -> Result<(), GiveUp>,
    ) -> Result<Result<Self, Refuted>, GiveUp> {
        let mut attempt = |brief| {
            let mut search = Self::new(board, brief, tuning);
            Ok(search.run(meter, &keep_going)?.map(|()| search))
        };
        if !brief.assumptions.is_empty()
            && let Ok(search) = attempt(brief.with_assumptions_as_facts())?
        {
            return Ok(Ok(search));
        }
        attempt(brief)
    }

    /// After a run that succeeds, every comparison is decided. Then the lower bounds are a solution,
    /// and so are the upper ones and their mean.
    pub(crate) fn facts(&self) -> &[Facts] {
        self.knowledge.facts()
    }

    pub(crate) fn has_used_slope_mode(&self) -> bool {
        self.decider.has_beliefs()
    }

    /// Adds a clause that is never dropped. It is sure to hold only if assumptions are all that is
    /// decided.
    pub(crate) fn forbid(&mut self, nogood: impl Iterator<Item = Literal>) {
        self.knowledge.add_clause(&nogood.map(|fact| !fact).collect::<Vec<_>>(), Glue::GIVEN);
        self.most_clauses += 1;
    }

    /// `keep_going` is asked at each conflict.
    pub(crate) fn run(
        &mut self,
        meter: &mut Meter,
        keep_going: impl Fn(Stage) -> Result<(), GiveUp>,
    ) -> Result<Result<(), Refuted>, GiveUp> {
        let verdict = loop {
            match self.step(meter, &keep_going) {
                Ok(Step::Learnt | Step::Moved) => {}
                Ok(Step::Solved) => break Ok(Ok(())),
                Ok(Step::Refuted) => break Ok(Err(Refuted)),
                Err(why) => break Err(why),
            }
        };
        std::mem::take(&mut self.statistics).add_to(meter);
        verdict
    }

    /// Runs until the plan's opening is over, at the most.
    pub(crate) fn run_opening(&mut self, meter: &mut Meter) -> Result<Opening, GiveUp> {
        let in_opening =
            |stage| if stage == Stage::Cycle { Err(GiveUp::Cancelled) } else { Ok(()) };
        match self.run(meter, in_opening) {
            Ok(Ok(())) => Ok(Opening::Solved),
            Ok(Err(Refuted)) => Ok(Opening::Refuted),
            Err(_) if self.modes.stage(self.work()) == Stage::Cycle => Ok(Opening::Stalled),
            Err(why) => Err(why),
        }
    }

    /// Propagates, and then learns, restarts or decides.
    #[inline(always)]
    fn step(
        &mut self,
        meter: &mut Meter,
        keep_going: impl Fn(Stage) -> Result<(), GiveUp>,
    ) -> Result<Step, GiveUp> {
        if let Some(Conflict) = self.knowledge.propagate(meter)? {
            if self.statistics.conflicts.is_multiple_of(CONFLICTS_PER_ROOM_CHECK) {
                self.need_room_to_analyse()?;
            }
            let step = self.learn();
            if let Step::Refuted = step {
                return Ok(step);
            }
            let next_mode = self.modes.next_restart(self.work(), self.decider.cells_swept());
            keep_going(self.modes.stage(self.work()))?;
            if let Some(mode) = next_mode {
                self.restart(mode);
            }
            return Ok(step);
        }
        if self.patience == 0 && self.decider.has_preferences() {
            // What is left of preferences that failed by the dozen is a harder puzzle than the
            // board.
            self.decider.put_off_preferences();
            self.restart(self.modes.mode());
        } else if self.decider.lacks_beliefs() {
            self.decider.form_beliefs(self.knowledge.facts(), meter)?;
        } else if let Some(decision) = self.decide() {
            self.statistics.decisions += 1;
            self.knowledge.decide(decision);
        } else {
            self.check_invariants();
            return Ok(Step::Solved);
        }
        Ok(Step::Moved)
    }

    /// After a run that succeeds: for each assumption that is not met, a nogood of its army and
    /// earlier assumptions.
    pub(crate) fn explain_unmet_assumptions(
        &mut self,
        meter: &Meter,
    ) -> Result<Vec<Nogood>, GiveUp> {
        let mut nogoods = Vec::new();
        for &Assumption { cell, army } in self.decider.assumptions() {
            let facts = self.knowledge.facts()[cell];
            let obstacle = match high(facts) {
                got if got < army => Literal::at_most(cell, got),
                got if got > army => Literal::at_least(cell, low(facts)),
                _ => continue,
            };
            if nogoods.is_empty() {
                self.need_room_to_analyse()?;
            }
            let mut nogood = self.analysis.decisions_behind(obstacle, &self.knowledge, meter)?;
            nogood.push(!obstacle);
            nogoods.push(nogood);
        }
        Ok(nogoods)
    }

    #[inline]
    fn decide(&mut self) -> Option<Decision> {
        if self.assumptions_end.is_none() {
            if let Some(decision) = self.decider.next_assumption(self.knowledge.facts()) {
                return Some(decision);
            }
            self.assumptions_end = Some(self.knowledge.trail().end());
        }
        // The assumptions' decision levels have no retracted record, so this leaves them in their
        // places.
        self.knowledge.tidy();
        self.decider.next(self.knowledge.facts())
    }

    fn work(&self) -> Work {
        Work { nodes: self.knowledge.nodes(), conflicts: self.statistics.conflicts }
    }

    fn need_room_to_analyse(&self) -> Result<(), GiveUp> {
        need_room(self.facts().len() + self.knowledge.trail().end().index(), CONFLICT_BYTES)
    }

    fn learn(&mut self) -> Step {
        let lesson = self.analysis.run(&mut self.knowledge, |cell| self.decider.bump(cell));
        self.decider.end_conflict();
        self.statistics.conflicts += 1;
        self.statistics.textbook_conflicts += u64::from(self.modes.mode() == Mode::Textbook);
        let step = match lesson {
            Lesson::Refuted => return Step::Refuted,
            Lesson::Stale => {
                self.retract_opened();
                Step::Moved
            }
            Lesson::Clause => {
                let flipped =
                    *self.analysis.opened().last().expect("it holds the implication point");
                if self.modes.mode() == Mode::Textbook || self.is_assumed(flipped) {
                    let latest_support = self.analysis.supports().first().copied();
                    self.backjump(latest_support.unwrap_or(DecisionLevel::ROOT));
                } else {
                    self.retract_opened();
                    self.restart_locally();
                }
                let glue = Glue::joining(1 + self.analysis.supports().len());
                self.knowledge.add_clause(self.analysis.clause(), glue);
                Step::Learnt
            }
        };
        if self.knowledge.clauses().len() > self.most_clauses {
            self.knowledge.drop_idle_clauses();
            // Clauses that are reasons cannot go, and must not set off a drop at every conflict.
            let kept = self.knowledge.clauses().len();
            self.most_clauses = self.most_clauses.max(most_clauses_after_drop(kept));
            self.check_invariants();
        }
        step
    }

    /// The last decision level of the assumptions, or the root, once all are decided.
    fn last_assumed(&self) -> Option<DecisionLevel> {
        self.assumptions_end.map(|end| self.knowledge.trail().decision_level_before(end))
    }

    fn is_assumed(&self, decision_level: DecisionLevel) -> bool {
        self.assumptions_end.is_none_or(|end| decision_level.start() < end)
    }

    fn retract_opened(&mut self) {
        for index in 0..self.analysis.opened().len() {
            self.retract_alone(self.analysis.opened()[index]);
        }
    }

    /// A clause over many guesses suggests that an early one was bad, and flipping only the latest
    /// would never reach it. So all of them are taken back, which restarts just that spot. The floor
    /// mode is an exception, since nearly all of its guesses are right.
    fn restart_locally(&mut self) {
        if self.modes.mode() == Mode::Floor {
            return;
        }
        let mut guesses = self.analysis.supports().to_vec();
        guesses.retain(|&support| {
            matches!(self.knowledge.trail().motive(support), None | Some(Motive::Guess))
        });
        if guesses.len() > self.tuning.most_guesses_in_clause {
            guesses.into_iter().for_each(|decision_level| self.retract_alone(decision_level));
        }
    }

    fn retract_alone(&mut self, decision_level: DecisionLevel) {
        if self.knowledge.trail().motive(decision_level) == Some(Motive::Preference) {
            self.decider.prefer_again();
        }
        self.knowledge.retract(decision_level, |cell, lost| {
            self.patience = self.patience.saturating_sub(1);
            self.decider.reopen(cell, lost);
        });
    }

    /// Takes back every decision level after `kept`, as a textbook solver does.
    fn backjump(&mut self, kept: DecisionLevel) {
        let has_lost_assumptions = self.last_assumed().is_none_or(|last| kept < last);
        self.knowledge.backjump(kept, |cell, lost| self.decider.rewind(cell, lost));
        self.decider.prefer_again();
        if has_lost_assumptions {
            self.assumptions_end = None;
            self.decider.assume_again();
        }
    }

    fn restart(&mut self, mode: Mode) {
        self.statistics.restarts += 1;
        if let Some(last) = self.last_assumed() {
            self.backjump(last);
        }
        self.engage(mode);
        self.check_invariants();
    }

    fn engage(&mut self, mode: Mode) {
        if mode != Mode::Quick {
            self.knowledge.use_rank();
        }
        if mode == Mode::Textbook {
            // To prove that a preference cannot be met may take far longer than to do without it.
            self.decider.put_off_preferences();
        }
        self.decider.set_mode(mode);
    }

    fn check_invariants(&self) {
        if cfg!(debug_assertions) {
            self.knowledge.check_invariants();
        }
    }
}
