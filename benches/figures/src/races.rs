//! The suite's race and stopwatch, by the names of strategies. Nothing in the figures reads a clock.

use std::hint::black_box;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use solver_suite::{
    Budget, Entrant, Puzzle, Race, Scoreboard, Solver, Timing, entrants, sample, samples_wanted,
    strategy,
};

/// For runs that go to their end.
pub(crate) const NO_LIMIT: Duration = Duration::MAX;

/// The strategy of this name.
pub(crate) fn named(name: &str) -> Box<dyn Solver> {
    strategy(name).expect("the strategy is in the list")
}

/// It panics at a wrong answer: no figure may rest on one.
pub(crate) fn race(
    entrants: Vec<Box<dyn Entrant + '_>>,
    puzzles: &[Puzzle],
    limit: Duration,
) -> Scoreboard {
    let mut race = Race::new(entrants, limit);
    let mut scoreboard = Scoreboard::new(limit);
    for puzzle in puzzles {
        let trials = race.run("", &puzzle.clone().into()).expect("every entrant starts");
        assert!(!trials.iter().any(|trial| trial.verdict.is_fault()), "{trials:?}");
        scoreboard.trials.extend(trials);
    }
    scoreboard
}

pub(crate) fn scores(names: &[&str], puzzles: &[Puzzle], limit: Duration) -> Scoreboard {
    let solvers: Vec<_> = names.iter().map(|name| named(name)).collect();
    race(entrants(&solvers), puzzles, limit)
}

/// The time of each strategy on one puzzle, with no limit.
pub(crate) fn timings<const N: usize>(names: [&str; N], puzzle: &Puzzle) -> [Timing; N] {
    let scoreboard = scores(&names, std::slice::from_ref(puzzle), NO_LIMIT);
    names.map(|name| scoreboard.standing(name).finished()[0].timing())
}

/// Times the work on each subject. The subjects take turns, as the entrants of a race do.
pub(crate) fn in_turns<S, T>(subjects: &[S], work: impl Fn(&S) -> T) -> Vec<Timing> {
    let take = |subject| sample(|| work(black_box(subject))).1;
    let mut samples: Vec<Vec<Duration>> =
        subjects.iter().map(|subject| vec![take(subject)]).collect();
    let wants_more = |own: &Vec<Duration>| own.len() < samples_wanted(own[0], NO_LIMIT);
    while samples.iter().any(wants_more) {
        for (subject, own) in subjects.iter().zip(&mut samples) {
            if wants_more(own) {
                own.push(take(subject));
            }
        }
    }
    samples.iter().map(|own| Timing::of(own)).collect()
}

/// The nodes that a strategy takes on the calling thread's pool.
pub(crate) fn nodes(name: &str, puzzle: &Puzzle) -> u64 {
    named(name).solve_within(puzzle, &Budget::default()).nodes
}

/// Runs `work` on a pool of just so many threads.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start").install(work)
}

/// The time for one of so many equal shares of the work.
pub(crate) fn share(timing: Timing, shares: usize) -> Timing {
    Timing { time: timing.time / shares as u32, ..timing }
}

/// With the median spread. `None` if there are no times.
pub(crate) fn geometric_mean(timings: impl Iterator<Item = Timing> + Clone) -> Option<Timing> {
    let logs: Vec<_> = timings.clone().map(|own| own.time.as_secs_f64().ln()).collect();
    let spread = Timing::median(timings)?.spread;
    let time = Duration::from_secs_f64((logs.iter().sum::<f64>() / logs.len() as f64).exp());
    Some(Timing { time, spread })
}
