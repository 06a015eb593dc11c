//! One run of an entrant. The judge's crate knows how to run a program outside this process.

use std::hint::black_box;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use solver_core::{Budget, Puzzle, Report, Solver};

use super::timing::{sample, timed};
use super::trial::{Reply, Verdict};
use crate::list::wait_until_idle;
use crate::threads::on_one_thread;

/// Why an entrant is run. One that runs as a process of its own need not care.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To time one run.
    Time,
    /// To time a run that is known to end at once.
    TimeQuick,
    /// To count its nodes where they repeat exactly, which is on one thread.
    Count,
}

/// A strategy, or a rival that runs as a process of its own.
pub trait Entrant {
    /// Its name in the records.
    fn name(&self) -> &'static str;

    /// Runs it, and stops it at the limit.
    fn run(&mut self, puzzle: &Puzzle, limit: Duration, purpose: Purpose) -> io::Result<Reply>;
}

/// All who are in a race.
pub type Entrants<'a> = Vec<Box<dyn Entrant + 'a>>;

/// Strategies as entrants.
pub fn entrants(solvers: &[Box<dyn Solver>]) -> Entrants<'_> {
    solvers.iter().map(|solver| Box::new(&**solver) as _).collect()
}

impl Entrant for &dyn Solver {
    fn name(&self) -> &'static str {
        Solver::name(*self)
    }

    fn run(&mut self, puzzle: &Puzzle, limit: Duration, purpose: Purpose) -> io::Result<Reply> {
        let start = Instant::now();
        let run = catch_unwind(AssertUnwindSafe(|| solve(*self, puzzle, limit, purpose)));
        wait_until_idle();
        Ok(match run {
            Ok((report, time)) => {
                Reply { outcome: Ok(report.outcome), time, nodes: Some(report.nodes) }
            }
            Err(_) => {
                let outcome = Err(Verdict::Crashed("it panicked".into()));
                Reply { outcome, time: start.elapsed(), nodes: Some(0) }
            }
        })
    }
}

fn solve(
    solver: &dyn Solver,
    puzzle: &Puzzle,
    limit: Duration,
    purpose: Purpose,
) -> (Report, Duration) {
    let limited = Budget::default().with_time(limit);
    let unlimited = Budget::default();
    match purpose {
        Purpose::Time => timed(|| solver.solve_within(puzzle, &limited)),
        // Reading the clock for a limit would add half to the time of the quickest solves.
        Purpose::TimeQuick => sample(|| solver.solve_within(black_box(puzzle), &unlimited)),
        Purpose::Count => on_one_thread(|| timed(|| solver.solve_within(puzzle, &limited))),
    }
}
