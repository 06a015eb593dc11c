//! The race of `cargo bench`: all strategies up a ladder of sizes, until each is too slow.

use std::time::Duration;

use shtirlits_puzzles::{Family, Generator};
use solver_core::Solver;

use super::cases::square;
use crate::race::{Entry, NEAR, Race, Scoreboard, Sets, Verdict, entrants};
use crate::sgu125::{JUDGE_TIME_LIMIT, hardest_judge_inputs, is_judge_size};

const SIDES: [usize; 15] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 128, 256, 512, 1024];

/// Up to this side, the ladder has so many puzzles of each family. Past it, it has one.
const SMALL_SIDE: usize = 8;
const SMALL_PUZZLES: u64 = 3;

/// There are hundreds of puzzles, so only the quick ones get more than the fewest samples.
const SAMPLING_TIME: Duration = Duration::from_millis(20);

const ABOUT_PUZZLES: &str = "\
The puzzles are the hardest known judge input for each strategy, and a ladder of sizes with puzzles of \
every family at each. A strategy leaves at the first puzzle that it does not finish in time, so the \
later ones are not run. At the judge's sizes a run is allowed twice the limit, which shows who is near it.";

/// A strategy leaves at the first puzzle that it does not finish in time, but stays to the end of the
/// judge's sizes if it is only near the limit.
pub(super) fn climb(solvers: &[Box<dyn Solver>]) -> Scoreboard {
    let limit = JUDGE_TIME_LIMIT;
    let mut race = Race { sampling_time: SAMPLING_TIME, ..Race::new(entrants(solvers), limit) };
    let mut scoreboard =
        Scoreboard { about_puzzles: Some(ABOUT_PUZZLES), ..Scoreboard::new(limit) };
    for entry in rungs().into_entries() {
        let Entry { name, specimen } = entry.expect("the puzzles are generated");
        let is_for_judge = is_judge_size(specimen.puzzle().shape());
        race.limit = if is_for_judge { NEAR * limit } else { limit };
        let trials = race.run(&name, &specimen).expect("a strategy always starts");
        for trial in &trials {
            if let Verdict::Wrong(fault) | Verdict::Crashed(fault) = &trial.verdict {
                panic!("{} is wrong on {name}: {fault}", trial.strategy);
            }
            let is_spared = trial.verdict.is_finished() && is_for_judge;
            if !is_spared && !trial.is_in_time(limit) {
                race.entrants.retain(|entrant| entrant.name() != trial.strategy);
            }
        }
        scoreboard.trials.extend(trials);
        if race.entrants.is_empty() {
            break;
        }
    }
    scoreboard
}

/// The puzzles from the smallest up. Each is made only when its turn has come.
fn rungs() -> Sets {
    let mut sets = Sets::default();
    for side in SIDES {
        if side == 3 {
            sets = sets.with_puzzles("hardest-3x3", hardest_judge_inputs());
        }
        let count = if side <= SMALL_SIDE { SMALL_PUZZLES } else { 1 };
        for &family in Family::ALL {
            sets = sets.with_generated(Generator::new(family, square(side), 0), count);
        }
    }
    sets
}
