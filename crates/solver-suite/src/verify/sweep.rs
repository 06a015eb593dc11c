//! Every input of the judge, on all cores.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use shtirlits_puzzles::{Specimen, all_puzzles, plausible_puzzles};
use solver_core::{Outcome, Puzzle, Solver};

use super::deadline::Deadline;
use super::disagreement::Disagreement;
use super::fault::Fault;
use super::finding::{report, shrink_and_report};
use super::probes::{Plan, Probe, test};
use super::subject::Subject;
use super::verified::Verified;
use crate::report::grouped;
use crate::threads::on_one_thread;

/// The grids of the sides 1, 2 and 3, with any of five clues in each cell.
const INPUTS: u64 = 5 + 5u64.pow(4) + 5u64.pow(9);

/// A thread takes so many inputs at a time.
const BATCH: usize = 64;

const PROGRESS_EVERY: Duration = Duration::from_secs(1);

const PLAN: Plan = Plan { nodes: u64::MAX, probes: Probe::NONE };

/// How far [`verify_judge_inputs`] has come. It displays as `1,200 of 1,953,755 judge inputs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swept {
    /// The inputs that the strategy has answered rightly so far.
    pub done: u64,
    /// All the inputs.
    pub total: u64,
}

impl fmt::Display for Swept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} judge inputs", grouped(self.done), grouped(self.total))
    }
}

/// Checks a strategy's answer to each of the judge's 1,953,755 inputs, on all cores and with no limit on
/// nodes or time. Here it is a fault to give up.
///
/// The inputs up to 2×2 come first, then the 3×3 inputs within the neighbour counts, and then the rest.
/// The first in that order to show a fault is cut down and reported. `progress` is called on the calling
/// thread once a second, and once at the end.
///
/// ```no_run
/// use solver_suite::{Auto, verify_judge_inputs};
///
/// let verified = verify_judge_inputs(&Auto::default(), |swept| eprintln!("{swept}"))?;
/// assert_eq!(verified.judge_inputs, 103_680);
/// # Ok::<(), solver_suite::Disagreement>(())
/// ```
pub fn verify_judge_inputs(
    solver: &dyn Solver,
    mut progress: impl FnMut(Swept),
) -> Result<Verified, Disagreement> {
    let sweep = Sweep::new(solver);
    let shares = sweep.on_all_cores(&mut progress);
    progress(sweep.swept());

    let mut tally = Verified::default();
    let mut failures = Vec::new();
    for share in shares {
        match share {
            Ok(part) => tally.include(&part),
            Err(failure) => failures.push(failure),
        }
    }
    match failures.into_iter().min_by_key(|failure| failure.number) {
        Some(first) => Err(on_one_thread(|| first.report(sweep.subject))),
        None => Ok(tally),
    }
}

/// An input, and its place in the order.
struct Input {
    number: u64,
    puzzle: Puzzle,
}

fn inputs() -> impl Iterator<Item = Input> + Send {
    let small = all_puzzles(1).chain(all_puzzles(2));
    let oversized = all_puzzles(3).filter(Puzzle::has_oversized_clue);
    let puzzles = small.chain(plausible_puzzles(3)).chain(oversized);
    (0..).zip(puzzles).map(|(number, puzzle)| Input { number, puzzle })
}

struct Failure {
    number: u64,
    specimen: Box<Specimen>,
    fault: Fault,
}

impl Failure {
    fn report(self, subject: Subject) -> Disagreement {
        match self.fault {
            Fault::GivesUp(_) => report(subject, self.fault, &self.specimen),
            _ => shrink_and_report(subject, self.fault, &self.specimen, PLAN),
        }
    }
}

/// What one thread made of the inputs that it took.
type Share = Result<Verified, Failure>;

struct Sweep<'a> {
    subject: Subject<'a>,
    waiting: Mutex<Box<dyn Iterator<Item = Input> + Send>>,
    done: AtomicU64,
    /// The number of the first input that is known to fail. Only earlier ones still matter.
    first_failure: AtomicU64,
}

impl<'a> Sweep<'a> {
    fn new(solver: &'a dyn Solver) -> Self {
        Self {
            subject: Subject::new(solver, Deadline::Never),
            waiting: Mutex::new(Box::new(inputs())),
            done: AtomicU64::new(0),
            first_failure: AtomicU64::new(u64::MAX),
        }
    }

    fn swept(&self) -> Swept {
        Swept { done: self.done.load(Relaxed), total: INPUTS }
    }

    fn on_all_cores(&self, progress: &mut impl FnMut(Swept)) -> Vec<Share> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (sender, receiver) = mpsc::channel();
        let mut shares = Vec::new();
        thread::scope(|scope| {
            for _ in 0..cores {
                let sender = sender.clone();
                let work = move || sender.send(on_one_thread(|| self.work()));
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            drop(sender);
            loop {
                match receiver.recv_timeout(PROGRESS_EVERY) {
                    Ok(share) => shares.push(share),
                    Err(RecvTimeoutError::Timeout) => progress(self.swept()),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        // Where the system starts no threads, the calling one does the work.
        if shares.is_empty() {
            shares.push(on_one_thread(|| self.work()));
        }
        shares
    }

    /// Takes batches until none is left, or the rest no longer matters.
    fn work(&self) -> Share {
        let mut tally = Verified::default();
        while let Some(batch) = self.next_batch() {
            for input in batch {
                if input.number > self.first_failure.load(Relaxed) {
                    return Ok(tally);
                }
                self.try_input(input, &mut tally)?;
            }
        }
        Ok(tally)
    }

    fn next_batch(&self) -> Option<Vec<Input>> {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let batch: Vec<Input> = waiting.by_ref().take(BATCH).collect();
        if batch.is_empty() { None } else { Some(batch) }
    }

    fn try_input(&self, input: Input, tally: &mut Verified) -> Result<(), Failure> {
        let Input { number, puzzle } = input;
        let is_plausible_3x3 = puzzle.shape().rows() == 3 && !puzzle.has_oversized_clue();
        let specimen = Specimen::from(puzzle);
        match self.answer(&specimen) {
            Ok(outcome) => {
                tally.count(&outcome);
                tally.judge_inputs += u64::from(is_plausible_3x3);
                self.done.fetch_add(1, Relaxed);
                Ok(())
            }
            Err(fault) => {
                self.first_failure.fetch_min(number, Relaxed);
                Err(Failure { number, specimen: Box::new(specimen), fault })
            }
        }
    }

    fn answer(&self, specimen: &Specimen) -> Result<Outcome, Fault> {
        match test(self.subject, specimen, PLAN)?.outcome {
            Outcome::Unknown(why) => Err(Fault::GivesUp(why)),
            outcome => Ok(outcome),
        }
    }
}
