//! The stages of `verify`.
//!
//! Nodes alone choose what a strategy is given. The deadline can only end the test, with an error.

use std::time::Duration;

use shtirlits_puzzles::Specimen;
use solver_core::{GiveUp, Outcome, Report, Solver};

use super::deadline::Deadline;
use super::disagreement::Disagreement;
use super::effort::{Effort, Reserve};
use super::fault::Fault;
use super::finding::{report, test_and_shrink};
use super::probes::{Plan, Probe, test};
use super::puzzles;
use super::subject::{Subject, differ, is_answer};
use super::verified::Verified;

/// At the usual effort, no more 3×3 inputs are given once they have taken so many nodes. A fast
/// strategy has finished them all long before.
const JUDGE_INPUT_NODES: u64 = 40_000_000;

/// A strategy has to finish this many of the judge's 3×3 inputs. Brute force finishes more.
const FEWEST_JUDGE_INPUTS: u64 = 100;

/// Every fifth puzzle is also solved again, and under tight budgets. The faults that this finds
/// show on most puzzles, so a sample is enough.
const PROBE_EVERY: usize = 5;

/// So is every puzzle of up to so many cells, where it costs little.
const MOST_CELLS_ALWAYS_PROBED: usize = 4;

/// Every seventeenth puzzle is solved once more at the very end, to see if the answer has changed.
const REVISIT_EVERY: usize = 17;

/// A puzzle with the answer that it got.
struct Answered {
    specimen: Specimen,
    outcome: Outcome,
}

/// One strategy on its way through the stages.
pub(super) struct Stages<'a> {
    subject: Subject<'a>,
    effort: Effort,
    time_limit: Duration,
    reserve: Reserve,
    to_revisit: Vec<Answered>,
    tally: Verified,
}

impl<'a> Stages<'a> {
    /// The time runs from now.
    pub(super) fn new(solver: &'a dyn Solver, effort: Effort, time_limit: Duration) -> Self {
        Self {
            subject: Subject::new(solver, Deadline::after(time_limit)),
            effort,
            time_limit,
            reserve: Reserve::full(effort),
            to_revisit: Vec::new(),
            tally: Verified::default(),
        }
    }

    /// The judge's sizes go first, so that nothing spent on other grids can keep a strategy from them.
    /// A strategy that ignores its budget is also found out before it meets a puzzle that would take
    /// it years.
    pub(super) fn run(mut self) -> Result<Verified, Disagreement> {
        self.try_and_probe(puzzles::small(self.effort))?;
        self.try_judge_inputs()?;

        self.reserve = Reserve::full(self.effort);
        for round in 0..self.effort.rounds() {
            self.try_and_probe(puzzles::mixed(self.effort, round))?;
            for specimen in puzzles::large(self.effort, round) {
                self.test_and_count(&specimen, Probe::QUICK)?;
            }
        }
        // These are too large to wait for, so their plain run gets no nodes.
        for specimen in puzzles::endless() {
            self.test(specimen, Plan { nodes: 0, probes: &[Probe::Interrupt] })?;
        }

        self.revisit()?;
        self.check_enough_is_finished()?;
        Ok(self.tally)
    }

    /// In place of the stages, tries one puzzle in every way, and does not shrink it.
    pub(super) fn run_on(self, specimen: &Specimen) -> Result<(), Disagreement> {
        let plan = Plan { nodes: self.reserve.node_limit(specimen.puzzle()), probes: Probe::ALL };
        test(self.subject, specimen, plan).map_err(|fault| self.report(fault, specimen))?;
        self.check_time(specimen)
    }

    /// Past the deadline the latest runs may have been cut off, so to go on would pass the strategy on
    /// less.
    fn check_time(&self, latest: &Specimen) -> Result<(), Disagreement> {
        if !self.subject.deadline.has_passed() {
            return Ok(());
        }
        let fault = Fault::TooSlow { time_limit: self.time_limit, effort: self.effort };
        let truth = Outcome::Unknown(GiveUp::TimeLimit);
        Err(Disagreement::new(self.subject.solver.name(), fault, latest.clone(), truth))
    }

    fn try_and_probe(
        &mut self,
        specimens: impl IntoIterator<Item = Specimen>,
    ) -> Result<(), Disagreement> {
        for (number, specimen) in specimens.into_iter().enumerate() {
            let is_tiny = specimen.puzzle().shape().cells() <= MOST_CELLS_ALWAYS_PROBED;
            let is_probed = is_tiny || number.is_multiple_of(PROBE_EVERY);
            let probes = if is_probed { Probe::QUICK } else { Probe::NONE };
            let outcome = self.test_and_count(&specimen, probes)?.outcome;
            if number.is_multiple_of(REVISIT_EVERY) && is_answer(&outcome) {
                self.to_revisit.push(Answered { specimen, outcome });
            }
        }
        Ok(())
    }

    fn try_judge_inputs(&mut self) -> Result<(), Disagreement> {
        let most_nodes = self.effort.scale(JUDGE_INPUT_NODES);
        let mut nodes = 0;
        for specimen in puzzles::judge_inputs(self.effort) {
            let report = self.test_and_count(&specimen, Probe::NONE)?;
            if is_answer(&report.outcome) {
                self.tally.judge_inputs += 1;
            }
            nodes += report.nodes;
            if nodes > most_nodes {
                break;
            }
        }
        Ok(())
    }

    /// A strategy that keeps state between calls may answer differently now that it has seen larger
    /// grids.
    fn revisit(&self) -> Result<(), Disagreement> {
        for Answered { specimen, outcome } in &self.to_revisit {
            let nodes = Reserve::full(self.effort).node_limit(specimen.puzzle());
            let now = self.test(specimen, Plan { nodes, probes: Probe::NONE })?;
            if differ(outcome, &now.outcome) {
                return Err(self.report(Fault::Stateful, specimen));
            }
        }
        Ok(())
    }

    fn check_enough_is_finished(&self) -> Result<(), Disagreement> {
        let finished = self.tally.judge_inputs;
        if finished >= FEWEST_JUDGE_INPUTS {
            return Ok(());
        }
        let fault = Fault::FinishesTooLittle { finished, needed: FEWEST_JUDGE_INPUTS };
        let first = puzzles::judge_inputs(self.effort).next().expect("any effort takes some");
        Err(self.report(fault, &first))
    }

    fn test_and_count(
        &mut self,
        specimen: &Specimen,
        probes: &'static [Probe],
    ) -> Result<Report, Disagreement> {
        let nodes = self.reserve.node_limit(specimen.puzzle());
        let report = self.test(specimen, Plan { nodes, probes })?;
        self.tally.count(&report.outcome);
        if !is_answer(&report.outcome) {
            self.reserve.spend(report.nodes);
        }
        Ok(report)
    }

    fn test(&self, specimen: &Specimen, plan: Plan) -> Result<Report, Disagreement> {
        let report = test_and_shrink(self.subject, specimen, plan)?;
        self.check_time(specimen)?;
        Ok(report)
    }

    fn report(&self, fault: Fault, specimen: &Specimen) -> Disagreement {
        report(self.subject, fault, specimen).with_effort(self.effort)
    }
}
