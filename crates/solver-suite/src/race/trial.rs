//! One entrant's result on one puzzle.

use std::time::Duration;

use solver_core::{GiveUp, Outcome, Puzzle, Shape, check};

use super::timing::{QUICK_RUN, Timing, samples_wanted};

/// How a strategy fared on a puzzle, once checked.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It found armies that fit.
    Solved,
    /// It found that none fit, and `auto` confirmed that.
    NoSolution,
    /// It ran out of time.
    TimeLimit,
    /// It ended by itself with no answer, in this way.
    NoAnswer(String),
    /// It does not take a grid of this size.
    TooLarge,
    /// Its answer could be neither confirmed nor refuted, for this reason.
    Unconfirmed(String),
    /// It gave a wrong answer, for this reason.
    Wrong(String),
    /// It panicked, or it is an outside program and died, in this way.
    Crashed(String),
}

impl Verdict {
    /// Checks any armies. A `NoSolution` takes a witness to check, so here it is believed.
    pub(super) fn of(puzzle: &Puzzle, outcome: Result<Outcome, Self>) -> Self {
        match outcome {
            Ok(Outcome::Solved(armies)) => match check(puzzle, &armies) {
                Ok(()) => Self::Solved,
                Err(mismatch) => Self::Wrong(format!("its armies do not fit: {mismatch}")),
            },
            Ok(Outcome::NoSolution) => Self::NoSolution,
            Ok(Outcome::Unknown(GiveUp::TooLarge | GiveUp::OutOfMemory)) => Self::TooLarge,
            Ok(Outcome::Unknown(GiveUp::TimeLimit)) => Self::TimeLimit,
            Ok(Outcome::Unknown(why)) => Self::NoAnswer(format!("it gave up by itself: {why}")),
            Err(verdict) => verdict,
        }
    }

    pub(super) fn false_denial() -> Self {
        Self::Wrong("it says NO SOLUTION, but armies fit".into())
    }

    /// Its name in tables and JSON.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// Whether the strategy gave a right answer within its budget.
    pub fn is_finished(&self) -> bool {
        matches!(self, Self::Solved | Self::NoSolution)
    }

    /// Whether it is a wrong answer or a crash.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Wrong(_) | Self::Crashed(_))
    }
}

/// What came of one run.
#[derive(Debug)]
pub struct Reply {
    /// Its answer, which is not checked yet, or else the verdict on a run that gave none.
    pub outcome: Result<Outcome, Verdict>,
    /// How long it took.
    pub time: Duration,
    /// `None` for a whole process, whose nodes nobody counts.
    pub nodes: Option<u64>,
}

/// Tells a puzzle from others, whatever its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint {
    pub(crate) shape: Shape,
    /// A CRC-32 of the clues and the cap.
    pub(crate) checksum: u32,
}

impl From<&Puzzle> for Fingerprint {
    fn from(puzzle: &Puzzle) -> Self {
        let checksum = crc32fast::hash(&[puzzle.clues(), &[puzzle.max_army()]].concat());
        Self { shape: puzzle.shape(), checksum }
    }
}

/// What came of the longer run that a puzzle gets if a baseline had finished it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SecondTry {
    Finished,
    NotFinishedIn(Duration),
}

/// One strategy on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The name of the puzzle's set, with `#1`, `#2` and so on if that has several puzzles.
    pub puzzle: String,
    /// The strategy's name.
    pub strategy: &'static str,
    /// What the check made of its answer.
    pub verdict: Verdict,
    /// The median of its samples if it finished, and otherwise the time of the run that did not.
    pub time: Duration,
    /// The time of each sample, in the order taken.
    pub samples: Vec<Duration>,
    /// The steps of search that it takes on one thread. If it was cut off, they are a lower bound.
    pub nodes: u64,
    /// Whether the time is that of a whole process, which has no nodes.
    pub(crate) is_process: bool,
    pub(crate) second_try: Option<SecondTry>,
    pub(crate) content: Fingerprint,
    pub(crate) max_army: u8,
}

impl Trial {
    pub(crate) fn first(strategy: &'static str, name: &str, puzzle: &Puzzle, reply: Reply) -> Self {
        let verdict = Verdict::of(puzzle, reply.outcome);
        let is_warm_up = verdict.is_finished() && reply.time < QUICK_RUN;
        Self {
            puzzle: name.into(),
            strategy,
            verdict,
            time: reply.time,
            samples: if is_warm_up { Vec::new() } else { vec![reply.time] },
            nodes: reply.nodes.unwrap_or(0),
            is_process: reply.nodes.is_none(),
            second_try: None,
            content: puzzle.into(),
            max_army: puzzle.max_army(),
        }
    }

    /// The file, case or seeded stream that the puzzle is from.
    pub(crate) fn set(&self) -> &str {
        match self.puzzle.rsplit_once('#') {
            Some((set, number)) if number.parse::<u64>().is_ok() => set,
            _ => &self.puzzle,
        }
    }

    pub(super) fn wants_sample(&self, sampling_time: Duration) -> bool {
        self.verdict.is_finished() && self.samples.len() < samples_wanted(self.time, sampling_time)
    }

    pub(super) fn add_sample(&mut self, puzzle: &Puzzle, reply: Reply) {
        self.samples.push(reply.time);
        self.check_again(puzzle, reply);
    }

    /// An entrant may not do the same twice, so every run is checked, and the worst stands.
    fn check_again(&mut self, puzzle: &Puzzle, reply: Reply) {
        let verdict = Verdict::of(puzzle, reply.outcome);
        if verdict == self.verdict {
            return;
        }
        if verdict.is_finished() {
            // One run found armies that fit, and another said that none do.
            self.verdict = Verdict::false_denial();
        } else {
            self.verdict = verdict;
            self.time = reply.time;
        }
    }

    /// An answer that comes too late does not count.
    pub(super) fn sum_up(&mut self, limit: Duration) {
        if self.verdict.is_finished() {
            self.time = self.timing().time;
            if self.time > limit {
                self.verdict = Verdict::TimeLimit;
            }
        }
    }

    pub(super) fn count_nodes(&mut self, puzzle: &Puzzle, on_one_thread: Reply) {
        if !matches!(on_one_thread.outcome, Ok(Outcome::Unknown(_))) {
            self.nodes = on_one_thread.nodes.unwrap_or(0);
            self.check_again(puzzle, on_one_thread);
        }
    }

    /// The trial stays over the limit even if the second try finishes, but then its nodes are exact.
    pub(super) fn add_second_try(&mut self, again: Self, limit: Duration) {
        let is_finished = again.is_in_time(limit);
        self.second_try =
            Some(if is_finished { SecondTry::Finished } else { SecondTry::NotFinishedIn(limit) });
        self.nodes = again.nodes;
        if again.verdict.is_fault() {
            self.verdict = again.verdict;
        }
    }

    /// Its time with the spread of its samples.
    #[doc(hidden)]
    pub fn timing(&self) -> Timing {
        Timing::of(&self.samples)
    }

    pub(crate) fn is_in_time(&self, limit: Duration) -> bool {
        self.verdict.is_finished() && self.time <= limit
    }

    /// `None` for an outside program.
    #[doc(hidden)]
    pub fn counted_nodes(&self) -> Option<u64> {
        (!self.is_process).then_some(self.nodes)
    }
}
