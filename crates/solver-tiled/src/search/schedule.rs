//! No one way to guess suits all ground, so a search takes several in turn.
//!
//! Every change of mode is a restart, and keeps the learnt clauses. Turns go by nodes and conflicts,
//! never by time, so the answer is the same on every machine.

use solver_core::{GiveUp, Meter};

use super::engine::{Search, Status};
use super::guess::Mode;

/// All but `Laps` have to keep pace with their sweep, so that a wrong mode is soon left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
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

    /// For a board of which nothing is known.
    pub(crate) const USUAL: &[Self] = &[Self::Quick, Self::Depth, Self::ENDLESS];
}

impl Search<'_> {
    /// Takes these turns until one gives a verdict.
    pub(crate) fn run(&mut self, turns: &[Turn], meter: &mut Meter) -> Result<Status, GiveUp> {
        let mut statuses = turns.iter().map(|&turn| self.take(turn, meter));
        let verdict = statuses.find(|status| *status != Ok(Status::Open));
        if let Some(counters) = meter.counters() {
            counters.add("conflicts", self.statistics.conflicts);
            counters.add("textbook conflicts", self.statistics.textbook_conflicts);
            counters.add("decisions", self.statistics.decisions);
            counters.add("restarts", self.statistics.restarts);
        }
        verdict.unwrap_or(Ok(Status::Open))
    }

    /// Refutes a board that has no solution, and returns cells whose clues were enough for that.
    ///
    /// With a record of every fact, the analysis of the conflicts asks each step of the proof for its
    /// reason. So only clues that it was given as reasons can matter.
    pub(crate) fn needed_clues(mut self, meter: &mut Meter) -> Result<Vec<usize>, GiveUp> {
        self.knowledge.trail.keep_records();
        self.run(&[Turn::Depth, Turn::ENDLESS], meter)?;
        let is_used = self.knowledge.is_clue_used;
        Ok((0..is_used.len()).filter(|&cell| is_used[cell].get()).collect())
    }

    fn take(&mut self, turn: Turn, meter: &mut Meter) -> Result<Status, GiveUp> {
        match turn {
            Turn::Quick => return self.keep_pace(self.tuning.quick_nodes, meter),
            Turn::Laps(count) => return self.run_laps(count, meter),
            Turn::Depth => self.restart(Mode::Depth),
            Turn::Top => self.restart(Mode::Top),
        }
        self.keep_pace(self.tuning.turn_nodes, meter)
    }

    /// Allows so many nodes for each cell that is swept, with half of the board as a head start.
    fn keep_pace(&mut self, nodes_per_cell: u64, meter: &mut Meter) -> Result<Status, GiveUp> {
        let (start, head_start) = (self.knowledge.nodes, self.facts().len() / 2);
        self.search_while(meter, |search| {
            let cells = head_start + search.decider.cells_swept();
            search.knowledge.nodes - start < nodes_per_cell * cells as u64
        })
    }

    fn run_laps(&mut self, count: u64, meter: &mut Meter) -> Result<Status, GiveUp> {
        let first_turn = self.tuning.turn_nodes * self.facts().len() as u64;
        for lap in 1..=count {
            for (mode, turns) in [(Mode::Beliefs, 2), (Mode::Top, 1)] {
                self.restart(mode);
                let end = self.knowledge.nodes + lap * turns * first_turn;
                match self.search_while(meter, |search| search.knowledge.nodes < end)? {
                    Status::Open => {}
                    verdict => return Ok(verdict),
                }
            }
            let end = self.knowledge.nodes + lap * lap * (first_turn + self.tuning.textbook_nodes);
            while self.knowledge.nodes < end {
                self.restart(Mode::Textbook);
                let end = self.statistics.conflicts + self.tuning.shortest_run * lap;
                match self.search_while(meter, |search| search.statistics.conflicts < end)? {
                    Status::Open => {}
                    verdict => return Ok(verdict),
                }
            }
        }
        Ok(Status::Open)
    }
}
