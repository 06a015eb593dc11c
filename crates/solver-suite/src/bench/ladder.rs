//! The race of `cargo bench`: all strategies up a ladder of sizes, until each is too slow.

use std::time::Duration;

use shtirlits_puzzles::{Family, Generator, Specimen};
use solver_core::Solver;

use super::cases::square;
use crate::race::{NEAR, Race, Scoreboard, Verdict, entrants};
use crate::sgu125::{JUDGE_TIME_LIMIT, hardest_judge_inputs, is_judge_size};

const SIDES: [usize; 15] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 128, 256, 512, 1024];

/// Up to this side, the ladder has so many puzzles of each family. Past it, it has one.
const SMALL_SIDE: usize = 8;
const SMALL_PUZZLES: usize = 3;

/// There are hundreds of puzzles, so only the quick ones get more than the fewest samples.
const SAMPLING_TIME: Duration = Duration::from_millis(20);

const ABOUT_PUZZLES: &str = "\
The puzzles are the hardest known judge input for each strategy, and a ladder of sizes with puzzles of \
every family at each. A strategy leaves at the first puzzle that it does not finish in time, so the \
later ones are not run. At the judge's sizes a run may take twice the limit, which shows who is near it.";

/// A strategy leaves at the first puzzle that it does not finish in time, but stays to the end of the
/// judge's sizes if it is only near the limit.
pub(super) fn climb(solvers: &[Box<dyn Solver>]) -> Scoreboard {
    let limit = JUDGE_TIME_LIMIT;
    let mut race = Race { sampling_time: SAMPLING_TIME, ..Race::new(entrants(solvers), limit) };
    let mut scoreboard =
        Scoreboard { about_puzzles: Some(ABOUT_PUZZLES), ..Scoreboard::new(limit) };
    for (name, specimen) in SIDES.into_iter().flat_map(rung) {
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

/// The puzzles of one size, named as `shtirlits compare` names them.
fn rung(side: usize) -> impl Iterator<Item = (String, Specimen)> {
    let hardest = (1..).zip(hardest_judge_inputs()).filter(move |_| side == 3);
    let hardest = hardest.map(|(number, puzzle)| (format!("hardest-3x3#{number}"), puzzle.into()));
    let count = if side <= SMALL_SIDE { SMALL_PUZZLES } else { 1 };
    hardest.chain(Family::ALL.iter().flat_map(move |&family| {
        let (shape, mut generator) = (square(side), Generator::new(family, square(side), 0));
        let name = move |number| format!("{family}-{shape}-seed0#{number}");
        (1..=count).map(move |number| (name(number), generator.specimen()))
    }))
}
