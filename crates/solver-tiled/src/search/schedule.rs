//! No one way to guess suits all ground, so a search takes several in turn.
//!
//! Every change of mode is a restart, and keeps the learnt clauses. Turns go by nodes and conflicts,
//! never by time, so the answer is the same on every machine.

use std::cell::Cell;

use solver_core::{GiveUp, Meter};

use super::engine::{Search, Status};
use super::guess::Mode;
use crate::tuning::{Fitting, HEAD_START_DIVISOR, LAPS_WITH_PREFERENCES};

/// `Quick`, `Depth` and `Top` have to keep pace with their sweep, so that a wrong mode is soon left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    /// The rules alone, with no guess. It can only come first.
    Rules,
    /// The depth mode without the rank rule, which is all that noise needs. It can only come first.
    Quick,
    /// The depth mode.
    Depth,
    /// The top mode.
    Top,
    /// So many laps of the beliefs, top and textbook modes, each longer than the last. It comes back
    /// from the textbook mode because one hard spot should not slow the rest of a large board.
    Laps(u64),
}

impl Turn {
    /// Goes on up to a verdict.
    pub(crate) const ENDLESS: Self = Self::Laps(u64::MAX);

    /// For a board that needs more than the quick turn.
    pub(crate) const PAST_QUICK: &[Self] = &[Self::Depth, Self::ENDLESS];

    /// For a board of which nothing is known.
    pub(crate) const USUAL: &[Self] = &[Self::Quick, Self::Depth, Self::ENDLESS];
}

impl Search<'_> {
    /// Takes these turns until one gives a verdict.
    pub(crate) fn run(&mut self, turns: &[Turn], meter: &mut Meter) -> Result<Status, GiveUp> {
        self.knowledge.uses_rank = turns.first() != Some(&Turn::Quick);
        let mut status = self.start(meter);
        for &turn in turns {
            if status != Ok(Status::Open) {
                break;
            }
            status = self.take(turn, meter);
        }
        self.report_nodes();
        meter.count("conflicts", self.conflicts);
        meter.count("decisions", self.decisions);
        status
    }

    /// Refutes a board that has no solution, and says of each cell whether its clue was needed.
    ///
    /// With a record of every fact, the analysis of the conflicts asks each step of the proof for its
    /// reason. So only clues that it was given as reasons can matter.
    pub(crate) fn needed_clues(mut self, meter: &mut Meter) -> Result<Vec<bool>, GiveUp> {
        self.knowledge.trail.keep_records();
        self.run(Turn::PAST_QUICK, meter)?;
        Ok(self.knowledge.is_clue_used.into_iter().map(Cell::into_inner).collect())
    }

    /// Starts in bulk where that can be done and pays, which it does not on a small or hollow board.
    pub(super) fn start(&mut self, meter: &mut Meter) -> Result<Status, GiveUp> {
        let knowledge = &mut self.knowledge;
        let needs_visits = knowledge.clauses.len() > 0 || knowledge.trail.keeps_all_records();
        let present = knowledge.board.count_present();
        if needs_visits || !self.tuning.is_worth_passes(present, knowledge.board.inside().len()) {
            knowledge.start();
            return Ok(Status::Open);
        }
        let conflict = knowledge.start_in_bulk(meter)?;
        Ok(if conflict.is_some() { Status::Refuted } else { Status::Open })
    }

    fn take(&mut self, turn: Turn, meter: &mut Meter) -> Result<Status, GiveUp> {
        match turn {
            Turn::Rules => {
                let conflict = self.knowledge.propagate(meter)?;
                Ok(if conflict.is_some() { Status::Refuted } else { Status::Open })
            }
            Turn::Quick => self.keep_pace(self.tuning.quick_nodes, meter),
            Turn::Depth => {
                self.restart(Mode::Depth, meter);
                self.keep_pace(self.tuning.depth_nodes, meter)
            }
            Turn::Top => {
                self.restart(Mode::Top, meter);
                self.keep_pace(self.tuning.conjecture_nodes, meter)
            }
            Turn::Laps(count) => {
                for lap in 1..=count {
                    let status = self.run_lap(lap, meter)?;
                    if status != Status::Open {
                        return Ok(status);
                    }
                }
                Ok(Status::Open)
            }
        }
    }

    /// Allows so many nodes for each cell that is swept, with a part of the board as a head start.
    fn keep_pace(&mut self, nodes_per_cell: u64, meter: &mut Meter) -> Result<Status, GiveUp> {
        let start = self.knowledge.nodes;
        let head_start = self.facts().len() / HEAD_START_DIVISOR;
        self.search_while(meter, |search| {
            let cells = head_start + search.decider.sweep;
            search.knowledge.nodes - start < nodes_per_cell * cells as u64
        })
    }

    /// Laps are counted from 1.
    fn run_lap(&mut self, number: u64, meter: &mut Meter) -> Result<Status, GiveUp> {
        let lap = self.tuning.lap(number, self.facts().len());
        // Preferences far from any conflict never wear out, and may yet be what keeps the search lost.
        if number > LAPS_WITH_PREFERENCES {
            self.decider.preferences.wear_all_out();
        }
        self.decider.guess.due_fitting = Some(Fitting::of_lap(number));
        for (mode, nodes) in [(Mode::Beliefs, lap.beliefs_nodes), (Mode::Top, lap.top_nodes)] {
            self.restart(mode, meter);
            let end = self.knowledge.nodes + nodes;
            let status = self.search_while(meter, |search| search.knowledge.nodes < end)?;
            if status != Status::Open {
                return Ok(status);
            }
        }

        let end = self.knowledge.nodes + lap.textbook_nodes;
        while self.knowledge.nodes < end {
            self.restart(Mode::Textbook, meter);
            let start = self.conflicts;
            let next_restart = start + lap.conflicts_between_restarts;
            let status = self.search_while(meter, |search| search.conflicts < next_restart);
            meter.count("textbook conflicts", self.conflicts - start);
            if status != Ok(Status::Open) {
                return status;
            }
        }
        Ok(Status::Open)
    }
}
