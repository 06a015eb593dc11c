//! The stages of `verify`, and the count of how a strategy did in them.

use std::fmt;
use std::time::{Duration, Instant};

use shtirlits_puzzles::Specimen;
use solver_core::{GiveUp, Outcome, Puzzle};

use super::disagreement::Disagreement;
use super::fault::Fault;
use super::puzzles;
use super::tester::{Limits, Probe, Run, Tester, differ, is_answer};
use crate::report::grouped;

/// The sweep of the 3×3 inputs stops after so many nodes, or so long. A fast strategy ends it long before.
const SWEEP_NODES: u64 = 40_000_000;
const SWEEP_TIME: Duration = Duration::from_secs(10);

/// A strategy has to finish this many of the judge's 3×3 inputs. Brute force finishes more.
const FEWEST_JUDGE_INPUTS: u64 = 100;

/// Every fifth puzzle is also solved again, and under tight budgets. The faults that this finds
/// show on most puzzles, so a sample is enough.
const PROBE_EVERY: usize = 5;

/// Every seventeenth puzzle is solved once more at the very end, to see if the answer has changed.
const REVISIT_EVERY: usize = 17;

/// What a strategy did on its way through [`verify`](super::verify()). It displays as one sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// Puzzles for which it found armies.
    pub solved: u64,
    /// Puzzles for which it said that there are none.
    pub unsolvable: u64,
    /// Puzzles on which it ran out of nodes or time.
    pub gave_up: u64,
    /// Puzzles that it declined as too large.
    pub too_large: u64,
    /// How many of the judge's 3×3 inputs it finished, out of the 103,680 in which no clue is above
    /// its cell's number of neighbours. A slow strategy is given only some of them.
    pub judge_inputs: u64,
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [solved, unsolvable, gave_up, too_large] =
            [self.solved, self.unsolvable, self.gave_up, self.too_large].map(grouped);
        write!(f, "right on {solved} solvable and {unsolvable} unsolvable puzzles; ")?;
        write!(f, "gave up on {gave_up}, and found {too_large} too large; ")?;
        let [finished, all] = [self.judge_inputs, puzzles::JUDGE_INPUTS].map(grouped);
        write!(f, "finished {finished} of the judge's {all} 3x3 inputs within the neighbour counts")
    }
}

/// The nodes and time that a strategy may spend on puzzles that it does not finish. Each puzzle is
/// allowed a share of what is left. A fast strategy seldom gives up, so its limits stay ample. Those of
/// a slow one soon shrink, so that it does not hold up the test.
pub(super) const RESERVE: Limits = Limits { nodes: 16_000_000, time: Duration::from_secs(8) };

pub(super) fn share_of(reserve: Limits, puzzle: &Puzzle) -> Limits {
    let nodes = 10_000 + 20 * puzzle.shape().cells() as u64 + reserve.nodes / 16;
    Limits { nodes, time: Duration::from_millis(2) + reserve.time / 8 }
}

pub(super) struct Stages<'a> {
    tester: &'a Tester<'a>,
    reserve: Limits,
    /// Some puzzles with their answers, to be solved again at the end.
    earlier: Vec<(Specimen, Outcome)>,
    tally: Verified,
}

impl<'a> Stages<'a> {
    /// The judge's sizes go first, so that nothing spent on other grids can keep a strategy from them.
    /// A strategy that ignores its budget is also found out before it meets a puzzle that would take
    /// it years.
    pub(super) fn run(tester: &'a Tester<'a>) -> Result<Verified, Disagreement> {
        let (earlier, tally) = Default::default();
        let mut stages = Self { tester, reserve: RESERVE, earlier, tally };
        stages.probe(puzzles::small())?;
        stages.sweep()?;
        stages.reserve = RESERVE;
        stages.probe(puzzles::mixed())?;
        for specimen in puzzles::large() {
            stages.test(&specimen, Probe::QUICK)?;
        }
        for specimen in puzzles::endless() {
            tester.test_and_shrink(&specimen, &[Probe::Interrupt], Limits::BRIEF)?;
        }

        // A strategy that keeps state between calls may answer differently now that it has seen
        // larger grids.
        for (specimen, before) in stages.earlier {
            let limits = share_of(RESERVE, specimen.puzzle());
            if differ(&before, &tester.test_and_shrink(&specimen, &[], limits)?.report.outcome) {
                return Err(tester.report(Fault::Stateful, &specimen));
            }
        }
        if let finished @ ..FEWEST_JUDGE_INPUTS = stages.tally.judge_inputs {
            let fault = Fault::FinishesTooLittle { finished, needed: FEWEST_JUDGE_INPUTS };
            let easiest = puzzles::judge_inputs().next().expect("there is one");
            return Err(tester.report(fault, &easiest));
        }
        Ok(stages.tally)
    }

    fn probe(&mut self, specimens: impl Iterator<Item = Specimen>) -> Result<(), Disagreement> {
        for (number, specimen) in specimens.enumerate() {
            let is_tiny = specimen.puzzle().shape().cells() <= 4;
            let probes = if is_tiny || number % PROBE_EVERY == 0 { Probe::QUICK } else { &[] };
            let outcome = self.test(&specimen, probes)?.report.outcome;
            if number % REVISIT_EVERY == 0 && is_answer(&outcome) {
                self.earlier.push((specimen, outcome));
            }
        }
        Ok(())
    }

    fn sweep(&mut self) -> Result<(), Disagreement> {
        let (start, mut nodes) = (Instant::now(), 0);
        for specimen in puzzles::judge_inputs() {
            let report = self.test(&specimen, &[])?.report;
            nodes += report.nodes;
            self.tally.judge_inputs += u64::from(is_answer(&report.outcome));
            if nodes > SWEEP_NODES || start.elapsed() > SWEEP_TIME {
                break;
            }
        }
        Ok(())
    }

    fn test(&mut self, specimen: &Specimen, probes: &[Probe]) -> Result<Run, Disagreement> {
        let limits = share_of(self.reserve, specimen.puzzle());
        let run = self.tester.test_and_shrink(specimen, probes, limits)?;
        match run.report.outcome {
            Outcome::Solved(_) => self.tally.solved += 1,
            Outcome::NoSolution => self.tally.unsolvable += 1,
            Outcome::Unknown(GiveUp::TooLarge) => self.tally.too_large += 1,
            Outcome::Unknown(why) => {
                self.tally.gave_up += 1;
                self.reserve.nodes = self.reserve.nodes.saturating_sub(run.report.nodes);
                if why == GiveUp::TimeLimit {
                    self.reserve.time = self.reserve.time.saturating_sub(run.time);
                }
            }
        }
        Ok(run)
    }
}
