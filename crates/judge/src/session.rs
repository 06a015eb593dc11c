//! Runs a program on test after test, up to its first failure.

use std::io;
use std::time::Duration;

use shtirlits_tables::Seconds;
use solver_suite::{Budget, Core};

use crate::checker::{Ruling, rule};
use crate::supervisor::{End, Limits, MAX_OUTPUT, Program, Run};
use crate::test_set::Test;

/// How a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A well-formed output that is wrong.
    WrongAnswer,
    /// A malformed output.
    PresentationError,
    /// Too much CPU time, or too long asleep.
    TimeLimit,
    /// Too much memory.
    MemoryLimit,
    /// Too much output.
    OutputLimit,
    /// A crash, or an exit status other than 0.
    RuntimeError,
}

impl Verdict {
    /// The abbreviation that judges use.
    pub fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::PresentationError => "PE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
        }
    }
}

/// The first test that a program failed.
#[derive(Clone, Debug)]
pub struct Failure<'a> {
    /// The test.
    pub test: &'a Test,
    /// What the program did.
    pub run: Run,
    /// The kind of failure.
    pub verdict: Verdict,
    /// What is wrong, in words.
    pub reason: String,
    /// Why there is no solution, if the program printed armies all the same.
    pub core: Option<Core>,
}

/// How a program did on a test set.
#[derive(Clone, Debug, Default)]
pub struct Judgement<'a> {
    /// How many tests ran, a failed one included.
    pub tests: usize,
    /// The test that took the most CPU time.
    pub slowest: Option<&'a Test>,
    /// That time.
    pub max_time: Duration,
    /// The highest peak of resident memory.
    pub max_kb: u64,
    /// `None` if it passed them all.
    pub failure: Option<Failure<'a>>,
}

/// Runs one process for each test, and calls `passed` after each that passes.
pub fn judge<'a>(
    program: &mut Program,
    tests: &'a [Test],
    mut passed: impl FnMut(),
) -> io::Result<Judgement<'a>> {
    let mut judgement = Judgement::default();
    for test in tests {
        let run = program.run(&test.puzzle.to_string())?;
        judgement.tests += 1;
        judgement.max_kb = judgement.max_kb.max(run.peak_kb);
        if run.time >= judgement.max_time {
            (judgement.slowest, judgement.max_time) = (Some(test), run.time);
        }
        judgement.failure = assess(test, run, program.limits)?;
        if judgement.failure.is_some() {
            break;
        }
        passed();
    }
    Ok(judgement)
}

/// A broken limit comes before a crash, since it is often the cause of one.
fn assess(test: &Test, run: Run, limits: Limits) -> io::Result<Option<Failure<'_>>> {
    let mut core = None;
    let (verdict, reason) = match &run.end {
        End::TooMuchOutput => (Verdict::OutputLimit, format!("it printed over {MAX_OUTPUT} bytes")),
        end if *end == End::TooMuchMemory || run.peak_kb > limits.memory_kb => {
            let reason =
                format!("it reached {} KB; the limit is {} KB", run.peak_kb, limits.memory_kb);
            (Verdict::MemoryLimit, reason)
        }
        end if *end == End::TooMuchTime || run.time > limits.time => {
            (Verdict::TimeLimit, format!("it used over {} of CPU time", Seconds(limits.time)))
        }
        End::Asleep => {
            let reason =
                format!("it had not ended after {} on the clock", Seconds(limits.wall_time()));
            (Verdict::TimeLimit, reason)
        }
        End::Failed(how) => (Verdict::RuntimeError, format!("it ended with {how}")),
        _ => match rule(&test.puzzle, &run.stdout, None, &Budget::default())
            .map_err(io::Error::other)?
        {
            Ruling::Accepted => return Ok(None),
            Ruling::WrongArmies(why, found) => {
                core = found;
                (Verdict::WrongAnswer, why)
            }
            Ruling::Refuted(_) => {
                (Verdict::WrongAnswer, "it says NO SOLUTION, but there is one".into())
            }
            Ruling::Malformed(why) => (Verdict::PresentationError, why),
        },
    };
    Ok(Some(Failure { test, run, verdict, reason, core }))
}
