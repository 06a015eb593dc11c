//! The one way to measure. A race yields a [`Trial`] for each entrant, and every table, plot and
//! figure is a view of such records.
//!
//! | module | job |
//! | --- | --- |
//! | `sets` | the puzzles, and their names |
//! | `entrant` | one run of a strategy, or of a program outside this process |
//! | `timing` | samples, and the time and spread that sum them up |
//! | `trial`, `scoreboard`, `saved` | the records: one, many, and as JSON |
//! | `baseline` | the records of an earlier race |

mod baseline;
mod entrant;
mod saved;
mod scoreboard;
mod sets;
mod timing;
mod trial;

use std::io;
use std::time::Duration;

use shtirlits_puzzles::Specimen;
use solver_auto::Auto;
use solver_core::{Budget, Puzzle, Solver};

use crate::threads::is_on_one_thread;
pub use baseline::Baseline;
pub use entrant::{Entrant, Entrants, Purpose, entrants};
pub(crate) use saved::Saved;
pub use scoreboard::Scoreboard;
pub use sets::{Entry, Sets};
pub(crate) use timing::NEAR;
use timing::QUICK_RUN;
pub use timing::{Timing, sample, samples_wanted};
pub(crate) use trial::{Fingerprint, SecondTry};
pub use trial::{Reply, Trial, Verdict};

/// `auto` gets this long to check a `NO SOLUTION`, or twice the limit of the race if that is more.
const LEAST_TIME_TO_CHECK: Duration = Duration::from_secs(2);

/// The run that counts nodes gets this many times the limit: enough for one thread to do the work of
/// many, on a busy machine.
const COUNTING_SLACK: u32 = 32;

/// A second try gets this many times the time in the baseline, which no slower machine explains.
const SECOND_TRY_SLACK: u32 = 10;

/// Races the strategies on each puzzle, as `shtirlits compare` does. It takes [`Sets`], which keep their
/// names, or plain puzzles.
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
    puzzles: impl Into<Sets>,
    solvers: &[Box<dyn Solver>],
    limit: Duration,
) -> Scoreboard {
    Race::new(entrants(solvers), limit).run_all(puzzles.into())
}

impl Baseline {
    /// As [`compare`], for a race that [`Scoreboard::changes`] is to hold against this baseline.
    ///
    /// A puzzle that was finished here and is now cut off gets a second try, with ten times its old time
    /// or the limit if that is longer. So a slower machine alone causes no regression.
    pub fn compare(
        &self,
        puzzles: impl Into<Sets>,
        solvers: &[Box<dyn Solver>],
        limit: Duration,
    ) -> Scoreboard {
        Race { baseline: Some(self), ..Race::new(entrants(solvers), limit) }.run_all(puzzles.into())
    }
}

/// Some entrants, and the rules under which they run.
pub struct Race<'a> {
    /// Their trials come in this order.
    pub entrants: Entrants<'a>,
    /// The time for one run.
    pub limit: Duration,
    /// An entrant gets more than the fewest samples of a puzzle if they fit in this time.
    pub sampling_time: Duration,
    /// What it finished gets a second try where it is now cut off.
    pub baseline: Option<&'a Baseline>,
}

impl<'a> Race<'a> {
    /// A race with no baseline, whose samples may take as long as the limit.
    pub fn new(entrants: Entrants<'a>, limit: Duration) -> Self {
        Self { entrants, limit, sampling_time: limit, baseline: None }
    }

    fn run_all(mut self, sets: Sets) -> Scoreboard {
        let mut scoreboard = Scoreboard::new(self.limit);
        for trials in self.run_each(sets) {
            scoreboard.trials.extend(trials.expect("only files and outside programs can fail"));
        }
        scoreboard
    }

    /// The trials of each puzzle in turn.
    pub fn run_each(&mut self, sets: Sets) -> impl Iterator<Item = io::Result<Vec<Trial>>> {
        sets.into_entries().map(|entry| {
            let Entry { name, specimen } = entry?;
            self.run(&name, &specimen)
        })
    }

    /// Races the puzzle of this name. It fails if an outside program cannot be started.
    pub fn run(&mut self, name: &str, specimen: &Specimen) -> io::Result<Vec<Trial>> {
        let puzzle = specimen.puzzle();
        let mut trials = Vec::new();
        for entrant in &mut self.entrants {
            let reply = entrant.run(puzzle, self.limit, Purpose::Time)?;
            trials.push(Trial::first(entrant.name(), name, puzzle, reply));
        }
        self.take_samples(puzzle, &mut trials)?;

        for (entrant, trial) in self.entrants.iter_mut().zip(&mut trials) {
            trial.sum_up(self.limit);
            count_nodes(entrant.as_mut(), trial, puzzle, self.limit)?;
            if trial.verdict == Verdict::TimeLimit
                && let Some(before) = self.baseline.and_then(|baseline| baseline.partner(trial))
                && before.is_finished()
            {
                let longer = before.timing().time.saturating_mul(SECOND_TRY_SLACK).max(self.limit);
                try_again(entrant.as_mut(), trial, specimen, longer)?;
            }
        }
        check_denials(&mut trials, specimen, self.limit);
        Ok(trials)
    }

    /// The entrants take turns, one sample at a time, so that a drift in the machine's speed falls on
    /// all alike. Each round starts with another entrant.
    fn take_samples(&mut self, puzzle: &Puzzle, trials: &mut [Trial]) -> io::Result<()> {
        let mut turns: Vec<_> = self.entrants.iter_mut().zip(trials).collect();
        while turns.iter().any(|(_, trial)| trial.wants_sample(self.sampling_time)) {
            for (entrant, trial) in &mut turns {
                if trial.wants_sample(self.sampling_time) {
                    let purpose =
                        if trial.time < QUICK_RUN { Purpose::TimeQuick } else { Purpose::Time };
                    trial.add_sample(puzzle, entrant.run(puzzle, self.limit, purpose)?);
                }
            }
            turns.rotate_left(1);
        }
        Ok(())
    }
}

/// Gives a finished trial the nodes of a run on one thread, where they repeat exactly.
fn count_nodes(
    entrant: &mut dyn Entrant,
    trial: &mut Trial,
    puzzle: &Puzzle,
    limit: Duration,
) -> io::Result<()> {
    if trial.verdict.is_finished() && !trial.is_process && !is_on_one_thread() {
        let ample = limit.saturating_mul(COUNTING_SLACK);
        trial.count_nodes(puzzle, entrant.run(puzzle, ample, Purpose::Count)?);
    }
    Ok(())
}

/// Runs a trial that was cut off once more, under a longer limit and with the same checks.
fn try_again(
    entrant: &mut dyn Entrant,
    trial: &mut Trial,
    specimen: &Specimen,
    limit: Duration,
) -> io::Result<()> {
    let puzzle = specimen.puzzle();
    let reply = entrant.run(puzzle, limit, Purpose::Time)?;
    let mut again = Trial::first(trial.strategy, &trial.puzzle, puzzle, reply);
    count_nodes(entrant, &mut again, puzzle, limit)?;
    check_denials(std::slice::from_mut(&mut again), specimen, limit);
    trial.add_second_try(again, limit);
    Ok(())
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
    for trial in trials {
        if trial.verdict == Verdict::NoSolution {
            trial.verdict = verdict.clone();
        }
    }
}
