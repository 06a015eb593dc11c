//! What is wrong with one run of a program, if anything.

use std::time::Duration;

use solver_suite::{Budget, Core, Seconds};

use crate::checker::{Ruling, rule};
use crate::supervisor::{End, Limits, Run};
use crate::test_set::Test;

/// To check a `NO SOLUTION`, the judge searches for this long, or for the time limit if that is more.
const LEAST_TIME_TO_CHECK: Duration = Duration::from_secs(2);

/// Why a test is not passed. It displays as the abbreviation that judges use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Verdict {
    /// A well-formed output that is wrong.
    #[strum(to_string = "WA")]
    WrongAnswer,
    /// A malformed output.
    #[strum(to_string = "PE")]
    PresentationError,
    /// Too much CPU time, or too long asleep.
    #[strum(to_string = "TLE")]
    TimeLimit,
    /// Too much memory.
    #[strum(to_string = "MLE")]
    MemoryLimit,
    /// Too much output.
    #[strum(to_string = "OLE")]
    OutputLimit,
    /// A crash, or an exit status other than 0.
    #[strum(to_string = "RE")]
    RuntimeError,
    /// A `NO SOLUTION` that the judge could neither confirm nor refute in time.
    #[strum(to_string = "UNCONFIRMED")]
    Unconfirmed,
}

/// A test that a program did not pass.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The test.
    pub test: Test,
    /// What the program did.
    pub run: Run,
    /// The kind of failure.
    pub verdict: Verdict,
    /// What is wrong, in words.
    pub reason: String,
    /// Why there is no solution, if the program printed armies all the same.
    pub core: Option<Core>,
}

impl Failure {
    /// A broken limit comes before a crash, since the real judge would have stopped the program there.
    pub(crate) fn of(test: &Test, run: Run, limits: Limits) -> Option<Self> {
        let (time, mut core) = (Seconds(run.time), None);
        let time_to_check = limits.time.max(LEAST_TIME_TO_CHECK);
        let (verdict, mut reason) = match &run.end {
            End::TooMuchOutput(most) => {
                (Verdict::OutputLimit, format!("it printed over {most} bytes"))
            }
            end if *end == End::TooMuchMemory || run.peak_kb > limits.memory_kb => {
                let reason =
                    format!("it reached {} KB; the limit is {} KB", run.peak_kb, limits.memory_kb);
                (Verdict::MemoryLimit, reason)
            }
            end if *end == End::TooMuchTime || run.time > limits.time => {
                let did = if run.has_ended_by_itself() { "used" } else { "was stopped after" };
                let reason =
                    format!("it {did} {time} of CPU time; the limit is {}", Seconds(limits.time));
                (Verdict::TimeLimit, reason)
            }
            End::Asleep => {
                let idle = Seconds(limits.idle_time());
                let reason = format!(
                    "it had not ended after {idle} of waiting, and used {time} of CPU time"
                );
                (Verdict::TimeLimit, reason)
            }
            End::Failed { how, .. } | End::Segfault(how) => {
                (Verdict::RuntimeError, format!("it ended with {how}"))
            }
            _ => {
                let budget = Budget::default().with_time(time_to_check);
                match rule(&test.puzzle, &run.stdout, None, &budget) {
                    Ok(Ruling::Accepted) => return None,
                    Ok(Ruling::WrongArmies(why, found)) => {
                        core = found;
                        (Verdict::WrongAnswer, why)
                    }
                    Ok(Ruling::Refuted(_)) => {
                        (Verdict::WrongAnswer, "it says NO SOLUTION, but there is one".into())
                    }
                    Ok(Ruling::Malformed(why)) => (Verdict::PresentationError, why),
                    Err(_) => (Verdict::Unconfirmed, unconfirmed(time_to_check)),
                }
            }
        };
        if !run.has_read_input && verdict != Verdict::MemoryLimit {
            reason += "; the program never read its standard input";
        }
        Some(Self { test: test.clone(), run, verdict, reason, core })
    }
}

fn unconfirmed(time_to_check: Duration) -> String {
    format!(
        "it says NO SOLUTION, which the judge could neither confirm nor refute in {}; a longer \
         --time-limit gives the judge longer too",
        Seconds(time_to_check)
    )
}
