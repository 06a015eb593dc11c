//! The one way to measure. A race yields a [`Trial`] for each entrant, and every table, plot and
//! figure is a view of such records.
//!
//! | module | job |
//! | --- | --- |
//! | `entrant` | one run of a strategy, or of a program outside this process |
//! | `timing` | samples, and the time and spread that sum them up |
//! | `trial`, `scoreboard`, `saved` | the records: one, many, and as JSON |

mod entrant;
mod saved;
mod scoreboard;
mod timing;
mod trial;

use std::io;
use std::time::Duration;

use shtirlits_puzzles::Specimen;
use solver_auto::Auto;
use solver_core::{Budget, Puzzle, Solver};

use crate::threads::is_on_one_thread;
use Purpose::{Count, Time, TimeQuick};
pub use entrant::{Entrant, Entrants, Purpose, entrants};
pub use saved::Baseline;
pub(crate) use saved::Saved;
pub use scoreboard::Scoreboard;
pub(crate) use scoreboard::distinct;
pub(crate) use timing::NEAR;
use timing::QUICK_RUN;
pub use timing::{Timing, sample, samples_wanted};
pub(crate) use trial::Fingerprint;
pub use trial::{Reply, Trial, Verdict};

/// `auto` gets this long to check a `NO SOLUTION`, or twice the limit of the race if that is more.
const LEAST_TIME_TO_CHECK: Duration = Duration::from_secs(2);

/// The run that counts nodes gets this many times the limit: enough for one thread to do the work of
/// many, on a busy machine.
const COUNTING_SLACK: u32 = 32;

/// Races the strategies on each puzzle, and sums up in the table of `shtirlits compare`. Puzzles of
/// one size make a set, which matters to [`Scoreboard::changes`].
///
/// ```
/// use solver_suite::{Family, Generator, JUDGE_TIME_LIMIT, Shape, compare, strategies};
///
/// let puzzles = Generator::new(Family::Steep, Shape::new(2, 2)?, 0).take(5);
/// let scoreboard = compare(puzzles, &strategies(), JUDGE_TIME_LIMIT);
/// print!("{scoreboard}");
/// assert_eq!(scoreboard.trials().count(), 5 * strategies().len());
/// # Ok::<(), solver_suite::GridError>(())
/// ```
pub fn compare(
    puzzles: impl IntoIterator<Item = Puzzle>,
    solvers: &[Box<dyn Solver>],
    limit: Duration,
) -> Scoreboard {
    let mut race = Race { entrants: entrants(solvers), limit, sampling_time: limit, retries: true };
    let mut scoreboard = Scoreboard::new(limit);
    for (number, puzzle) in (1u64..).zip(puzzles) {
        let name = format!("{}#{number}", puzzle.shape());
        let trials = race.run(&name, &puzzle.into()).expect("a strategy always starts");
        scoreboard.trials.extend(trials);
    }
    scoreboard
}

/// Some entrants, and the rules under which they run.
pub struct Race<'a> {
    /// Their trials come in this order.
    pub entrants: Entrants<'a>,
    /// The time for one run.
    pub limit: Duration,
    /// An entrant gets more than the fewest samples of a puzzle if they fit in this time.
    pub sampling_time: Duration,
    /// Whether an entrant that is cut off gets a second try. That changes no verdict, but tells the
    /// gate whether the machine was only disturbed.
    pub retries: bool,
}

impl Race<'_> {
    /// Races the puzzle of this name. It fails if an outside program cannot be started.
    ///
    /// The entrants take turns, one sample at a time, so that a drift in the machine's speed falls on
    /// all alike. Each round starts with another entrant.
    pub fn run(&mut self, name: &str, specimen: &Specimen) -> io::Result<Vec<Trial>> {
        let (puzzle, limit) = (specimen.puzzle(), self.limit);
        let mut trials = Vec::new();
        for entrant in &mut self.entrants {
            let reply = entrant.run(puzzle, limit, Time)?;
            trials.push(Trial::first(entrant.name(), name, puzzle, reply));
        }
        let wants_sample = |trial: &Trial| trial.wants_sample(self.sampling_time);
        let mut turns = Vec::from_iter(self.entrants.iter_mut().zip(&mut trials));
        while turns.iter().any(|(_, trial)| wants_sample(trial)) {
            for (entrant, trial) in turns.iter_mut().filter(|(_, trial)| wants_sample(trial)) {
                let purpose = if trial.time < QUICK_RUN { TimeQuick } else { Time };
                trial.add_sample(puzzle, entrant.run(puzzle, limit, purpose)?);
            }
            turns.rotate_left(1);
        }
        for (entrant, trial) in turns {
            trial.sum_up(limit);
            if trial.verdict.is_finished() && !trial.is_process && !is_on_one_thread() {
                let ample = limit.saturating_mul(COUNTING_SLACK);
                trial.count_nodes(puzzle, entrant.run(puzzle, ample, Count)?);
            } else if trial.verdict == Verdict::TimeLimit && self.retries {
                trial.add_second_try(puzzle, entrant.run(puzzle, limit, Count)?, limit);
            }
        }
        check_denials(&mut trials, specimen, limit);
        Ok(trials)
    }
}

/// A `NO SOLUTION` is wrong if any armies are known to fit, and stands only if `auto` finds that none
/// do. That other entrants say so too is no proof.
fn check_denials(trials: &mut [Trial], specimen: &Specimen, limit: Duration) {
    let has = |verdict| trials.iter().any(|trial| trial.verdict == verdict);
    if !has(Verdict::NoSolution) {
        return;
    }
    let truth = if specimen.solution().is_some() || has(Verdict::Solved) {
        Verdict::Solved
    } else {
        let budget = Budget::default().with_time(limit.saturating_mul(2).max(LEAST_TIME_TO_CHECK));
        let outcome = Auto::default().solve_within(specimen.puzzle(), &budget).outcome;
        Verdict::of(specimen.puzzle(), Ok(outcome))
    };
    let verdict = match truth {
        Verdict::NoSolution => return,
        Verdict::Solved => Verdict::false_denial(),
        _ => Verdict::Unconfirmed("it says NO SOLUTION, which auto could not check in time".into()),
    };
    for trial in trials.iter_mut().filter(|trial| trial.verdict == Verdict::NoSolution) {
        trial.verdict = verdict.clone();
    }
}
