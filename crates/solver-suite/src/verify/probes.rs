//! The calls that test one strategy on one puzzle.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use shtirlits_puzzles::Specimen;
use solver_core::{Budget, GiveUp, Outcome, Report};

use super::fault::Fault;
use super::subject::{Subject, Timed, differ, is_answer};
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
    pub(super) const NONE: &[Self] = &[];
    /// The probes that do not have to wait for a clock.
    pub(super) const QUICK: &[Self] = &[Self::Stop, Self::Spent, Self::Repeat];
    pub(super) const ALL: &[Self] = &[Self::Stop, Self::Spent, Self::Repeat, Self::Interrupt];
}

/// How a strategy is tested on a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The limit of each run.
    pub(super) nodes: u64,
    pub(super) probes: &'static [Probe],
}

/// One plain run, whose report is returned, and then each of the probes.
pub(super) fn test(subject: Subject, specimen: &Specimen, plan: Plan) -> Result<Report, Fault> {
    let first = subject.run_within(specimen, plan.nodes)?;
    for probe in plan.probes {
        match probe {
            Probe::Stop => stop(subject, specimen, first.nodes, plan.nodes)?,
            Probe::Spent => start_spent(subject, specimen, plan.nodes)?,
            Probe::Repeat => repeat(subject, specimen, &first.outcome, plan.nodes)?,
            Probe::Interrupt => interrupt(subject, specimen)?,
        }
    }
    Ok(first)
}

/// The points do not depend on the limit, so a test under a higher one tries them all again. A
/// first run that reached its limit was stopped already, so they stay well below that.
fn stop(subject: Subject, specimen: &Specimen, needed: u64, limit: u64) -> Result<(), Fault> {
    let last_node = needed.saturating_sub(1);
    let latest = last_node.min(limit / 16);
    let mut points = vec![0, 1, 8, 64, 512, needed / 2, last_node];
    points.retain(|&nodes| nodes <= latest);
    points.sort_unstable();
    points.dedup();

    for nodes in points {
        for why in [GiveUp::NodeLimit, GiveUp::TimeLimit, GiveUp::Cancelled] {
            let budget = || match why {
                GiveUp::NodeLimit => Budget::default().with_nodes(nodes),
                _ => Budget::default().with_nodes(limit).with_fuse(1 + nodes, why),
            };
            subject.run(specimen, budget).map_err(|fault| fault.when_stopped(why, nodes))?;
        }
    }
    Ok(())
}

fn start_spent(subject: Subject, specimen: &Specimen, limit: u64) -> Result<(), Fault> {
    let budget = || Budget::default().with_nodes(limit);
    let out_of_time = subject.run_for(specimen, budget(), Duration::ZERO);
    check_no_search(specimen, GiveUp::TimeLimit, out_of_time.map(|timed| timed.report))?;

    let flag = Arc::new(AtomicBool::new(true));
    let cancelled = subject.run(specimen, || budget().with_cancel(flag.clone()));
    check_no_search(specimen, GiveUp::Cancelled, cancelled)
}

/// A strategy may look at the clues before its budget. That can show that the grid is flat, or that
/// there is no solution, and does not count as a search.
fn check_no_search(
    specimen: &Specimen,
    why: GiveUp,
    result: Result<Report, Fault>,
) -> Result<(), Fault> {
    let report = result.map_err(|fault| fault.when_stopped(why, 0))?;
    let has_searched = match report.outcome {
        Outcome::Solved(_) => specimen.puzzle().clues().iter().any(|&clue| clue != 0),
        Outcome::NoSolution => report.nodes > 0,
        Outcome::Unknown(_) => false,
    };
    if has_searched { Err(Fault::Heedless(why)) } else { Ok(()) }
}

fn repeat(subject: Subject, specimen: &Specimen, first: &Outcome, limit: u64) -> Result<(), Fault> {
    if !is_answer(first) {
        return Ok(());
    }
    let again = || {
        let report = subject.run_within(specimen, limit)?;
        if differ(first, &report.outcome) { Err(Fault::Unsteady) } else { Ok(()) }
    };
    again()?;
    on_three_threads(again)
}

fn interrupt(subject: Subject, specimen: &Specimen) -> Result<(), Fault> {
    check_prompt(GiveUp::TimeLimit, || subject.run_for(specimen, Budget::default(), HEAD_START))?;
    check_prompt(GiveUp::Cancelled, || run_and_cancel(subject, specimen))
}

/// Repeats `run` until one ends within [`GRACE`] of its head start.
fn check_prompt(stop: GiveUp, run: impl Fn() -> Result<Timed, Fault>) -> Result<(), Fault> {
    let mut least_delay = Duration::MAX;
    for _ in 0..CHANCES {
        let delay = run()?.time.saturating_sub(HEAD_START);
        if delay <= GRACE {
            return Ok(());
        }
        least_delay = least_delay.min(delay);
    }
    Err(Fault::Late { stop, by: least_delay })
}

fn run_and_cancel(subject: Subject, specimen: &Specimen) -> Result<Timed, Fault> {
    let flag = Arc::new(AtomicBool::new(false));
    let budget = Budget::default().with_cancel(flag.clone());

    // The sender is dropped when this function returns, which ends the other thread's wait.
    let (_sender, receiver) = mpsc::channel::<()>();
    let their_flag = flag.clone();
    let cancel = move || {
        if receiver.recv_timeout(HEAD_START) == Err(RecvTimeoutError::Timeout) {
            their_flag.store(true, Relaxed);
        }
    };
    if thread::Builder::new().spawn(cancel).is_err() {
        flag.store(true, Relaxed);
    }
    // The time limit ends a run that takes no notice of the flag.
    subject.run_for(specimen, budget, 2 * GRACE)
}
