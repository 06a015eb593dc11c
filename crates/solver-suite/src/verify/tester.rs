//! The ways to try one strategy on one puzzle.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use shtirlits_puzzles::Specimen;
use solver_core::{Budget, GiveUp, Outcome, Report, Solver, check};

use super::disagreement::{Disagreement, MOST_CELLS_TO_PRINT};
use super::fault::Fault;
use super::shrink::shrink;
use super::watchdog;
use super::witness::witness;
use crate::list::wait_until_idle;
use crate::threads::on_three_threads;

/// How long a strategy runs before it is interrupted.
const HEAD_START: Duration = Duration::from_millis(10);

/// How long a strategy may go on after it is told to stop.
const GRACE: Duration = Duration::from_millis(200);

/// A busy machine can make any one run late, so only this many late runs in a row are a fault.
const CHANCES: usize = 3;

/// A further run on the same puzzle, after the first plain one.
#[derive(Clone, Copy)]
pub(super) enum Probe {
    /// Stopped for each reason, at points that are the same on every run.
    Stop,
    /// With a time limit or a cancel flag that is spent from the start.
    Spent,
    /// The same again, on one thread and on several.
    Repeat,
    /// Stopped by a real clock, and by another thread, to see that it returns promptly.
    Interrupt,
}

impl Probe {
    /// The probes that do not have to wait for a clock.
    pub(super) const QUICK: &[Self] = &[Self::Stop, Self::Spent, Self::Repeat];
    pub(super) const ALL: &[Self] = &[Self::Stop, Self::Spent, Self::Repeat, Self::Interrupt];
}

/// What one run may take. Most runs are bounded by nodes. The time limit is there for a strategy
/// that does much work for each node.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

impl Limits {
    /// For a puzzle that is too large to wait for.
    pub(super) const BRIEF: Self = Self { nodes: u64::MAX, time: HEAD_START };

    fn budget(self) -> Budget {
        Budget::default().with_nodes(self.nodes).with_time(self.time)
    }
}

pub(super) struct Run {
    pub(super) report: Report,
    pub(super) time: Duration,
}

/// A run in which all went well, or else what did not.
pub(super) type Tested<Error = Fault> = Result<Run, Error>;

/// Tries one strategy. Call it from a pool of one thread, where node counts repeat exactly.
pub(super) struct Tester<'a> {
    pub(super) solver: &'a dyn Solver,
    /// A strategy that may refute a `NoSolution` where `auto` cannot.
    pub(super) second_witness: Option<&'a dyn Solver>,
}

impl Tester<'_> {
    /// One plain run, and then each of the probes.
    pub(super) fn test(&self, on: &Specimen, probes: &[Probe], limits: Limits) -> Tested {
        let first = self.run_within(on, limits)?;
        for probe in probes {
            match probe {
                Probe::Stop => self.stop(on, first.report.nodes, limits),
                Probe::Spent => self.start_spent(on, limits),
                Probe::Repeat => self.repeat(on, &first.report.outcome, limits),
                Probe::Interrupt => self.interrupt(on),
            }?;
        }
        Ok(first)
    }

    /// The same, and a fault is reported on the smallest puzzle that can be found to show one. If that
    /// is still too large to print, a puzzle that a seed can stand for is of more use.
    pub(super) fn test_and_shrink(
        &self,
        on: &Specimen,
        probes: &[Probe],
        limits: Limits,
    ) -> Tested<Disagreement> {
        self.test(on, probes, limits).map_err(|first| {
            let mut last = first.clone();
            let smallest = shrink(self.with_solution(on), |candidate| {
                last = self.test(candidate, probes, limits).err()?;
                Some(self.with_solution(candidate))
            });
            let is_long = smallest.puzzle().shape().cells() > MOST_CELLS_TO_PRINT;
            match on.origin {
                Some(_) if is_long => self.report(first, on),
                _ => self.report(last, &smallest),
            }
        })
    }

    pub(super) fn report(&self, fault: Fault, specimen: &Specimen) -> Disagreement {
        let truth = witness(specimen, self.second_witness);
        Disagreement::new(self.solver.name(), fault, specimen.clone(), truth)
    }

    fn with_solution(&self, specimen: &Specimen) -> Specimen {
        specimen.clone().with_solution(witness(specimen, self.second_witness).into_armies())
    }

    fn repeat(&self, specimen: &Specimen, first: &Outcome, limits: Limits) -> Result<(), Fault> {
        let again = || Ok(differ(first, &self.run_within(specimen, limits)?.report.outcome));
        let is_unsteady = is_answer(first) && (again()? || on_three_threads(again)?);
        if is_unsteady { Err(Fault::Unsteady) } else { Ok(()) }
    }

    /// The points do not depend on the limits, so a test under higher ones tries them all again. A
    /// first run that reached its limit was stopped already, so they stay well below that.
    fn stop(&self, specimen: &Specimen, needed: u64, limits: Limits) -> Result<(), Fault> {
        let points = [0, 1, 8, 64, 512, needed / 2, needed.saturating_sub(1)].into_iter();
        for nodes in points.filter(|&nodes| nodes < needed.clamp(1, 1 + limits.nodes / 16)) {
            for stop in [GiveUp::NodeLimit, GiveUp::TimeLimit, GiveUp::Cancelled] {
                let budget = match stop {
                    GiveUp::NodeLimit => limits.budget().with_nodes(nodes),
                    _ => limits.budget().with_fuse(1 + nodes, stop),
                };
                self.run(specimen, &budget).map_err(|fault| stopped(stop, nodes, fault))?;
            }
        }
        Ok(())
    }

    fn start_spent(&self, specimen: &Specimen, limits: Limits) -> Result<(), Fault> {
        let late = limits.budget().with_time(Duration::ZERO);
        let cancelled = limits.budget().with_cancel(Arc::new(AtomicBool::new(true)));
        for (stop, budget) in [(GiveUp::TimeLimit, late), (GiveUp::Cancelled, cancelled)] {
            let report = self.run(specimen, &budget).map_err(|it| stopped(stop, 0, it))?.report;
            // A strategy may look at the clues before its budget. That can show that the grid is flat,
            // or that there is no solution, and does not count as a search.
            let has_searched = match report.outcome {
                Outcome::Solved(_) => specimen.puzzle().clues().iter().any(|&clue| clue != 0),
                Outcome::NoSolution => report.nodes > 0,
                Outcome::Unknown(_) => false,
            };
            if has_searched {
                return Err(Fault::Heedless(stop));
            }
        }
        Ok(())
    }

    fn interrupt(&self, specimen: &Specimen) -> Result<(), Fault> {
        self.run_within(specimen, Limits::BRIEF)?;
        promptly(GiveUp::Cancelled, HEAD_START, || self.run_and_cancel(specimen)).map(drop)
    }

    fn run_and_cancel(&self, specimen: &Specimen) -> Tested {
        let flag = Arc::new(AtomicBool::new(false));
        // The time limit ends a run that takes no notice of the flag.
        let budget = Budget::default().with_time(2 * GRACE).with_cancel(flag.clone());
        let (_until_done, done) = mpsc::channel::<()>();
        let theirs = flag.clone();
        let cancel = move || {
            theirs.store(done.recv_timeout(HEAD_START) == Err(RecvTimeoutError::Timeout), Relaxed);
        };
        if thread::Builder::new().spawn(cancel).is_err() {
            flag.store(true, Relaxed);
        }
        self.run(specimen, &budget)
    }

    fn run_within(&self, specimen: &Specimen, limits: Limits) -> Tested {
        promptly(GiveUp::TimeLimit, limits.time, || self.run(specimen, &limits.budget()))
    }

    /// One call of the strategy, with all that can be checked of any call.
    fn run(&self, specimen: &Specimen, budget: &Budget) -> Tested {
        let start = Instant::now();
        let (report, time) = (watchdog::solve(self.solver, specimen, budget)?, start.elapsed());
        wait_until_idle();
        match &report.outcome {
            Outcome::Solved(armies) => check(specimen.puzzle(), armies).map_err(Fault::Misfit)?,
            Outcome::NoSolution if witness(specimen, self.second_witness).armies().is_some() => {
                return Err(Fault::Denial);
            }
            _ => {}
        }
        match budget.nodes().filter(|&limit| report.nodes > limit) {
            Some(limit) => Err(Fault::OverNodes { nodes: report.nodes, limit }),
            None => Ok(Run { report, time }),
        }
    }
}

fn stopped(stop: GiveUp, nodes: u64, fault: Fault) -> Fault {
    if !fault.is_in_the_answer() {
        return fault;
    }
    Fault::Stopped { stop, nodes, fault: fault.into() }
}

/// Repeats `run` until one ends within [`GRACE`] of being `due`, and returns that one.
fn promptly(stop: GiveUp, due: Duration, run: impl Fn() -> Tested) -> Tested {
    let mut by = Duration::MAX;
    for _ in 0..CHANCES {
        let run = run()?;
        by = by.min(run.time.saturating_sub(due));
        if by <= GRACE {
            return Ok(run);
        }
    }
    Err(Fault::Late { stop, by })
}

/// Giving up is not an answer.
pub(super) fn is_answer(outcome: &Outcome) -> bool {
    !matches!(outcome, Outcome::Unknown(_))
}

/// Whether both are answers, and not the same one.
pub(super) fn differ(one: &Outcome, other: &Outcome) -> bool {
    is_answer(one) && is_answer(other) && one != other
}
