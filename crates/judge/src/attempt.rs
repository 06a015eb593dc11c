//! One run of a program on a test, and what is wrong with it, if anything.

use std::io;
use std::time::Duration;

use solver_suite::{Budget, Seconds};

use crate::checker::rule;
use crate::ruling::Rejection;
use crate::ruling::Ruling::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit};
use crate::supervisor::{Limits, Program, Request, Rules, Run};
use crate::test_set::Test;

/// To check a `NO SOLUTION`, the judge searches for this long, or for the time limit if that is more.
const LEAST_TIME_TO_CHECK: Duration = Duration::from_secs(2);

/// The program may print this much, and more for each cell of a grid larger than the judge's 3×3.
const OUTPUT_BYTES: usize = 64 * 1024;
const OUTPUT_BYTES_PER_CELL: usize = 8;

/// A run that failed, before anyone has looked into why.
pub(crate) struct FailedRun {
    pub(crate) test: Test,
    pub(crate) run: Run,
    pub(crate) fault: Rejection,
}

/// A run that failed, with what helps to find its cause.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The test.
    pub test: Test,
    /// What the program did.
    pub run: Run,
    /// What is wrong with that.
    pub fault: Rejection,
    /// False if the test passed when it was run again. The failure counts all the same.
    pub has_repeated: bool,
    /// What may lie behind the failure, if there is evidence of a cause.
    pub hint: Option<String>,
}

/// A test that a program is working on.
pub(crate) struct Attempt {
    pub(crate) program: Program,
    pub(crate) test: Test,
    limits: Limits,
}

impl Attempt {
    pub(crate) fn start(mut program: Program, test: Test, limits: Limits) -> io::Result<Self> {
        let (output_bytes, rules) = (output_bytes(&test), Rules::Judge(limits));
        let request = Request { scratch_file: None, output_bytes, rules };
        program.start(request, &test.puzzle.to_string())?;
        Ok(Self { program, test, limits })
    }

    /// A broken limit comes before a crash, since the real judge would have stopped the program there.
    pub(crate) fn fault(&self, run: &Run) -> Option<Rejection> {
        let (limits, time, kb) = (self.limits, Seconds(run.time), run.peak_kb);
        let (most_time, most_idle) = (Seconds(limits.time), Seconds(limits.idle_time()));
        let mut fault = match &run.exit {
            _ if run.has_overflowed => {
                OutputLimit.because(format!("it printed over {} bytes", output_bytes(&self.test)))
            }
            _ if kb > limits.memory_kb => {
                let reason = format!("it reached {kb} KB; the limit is {} KB", limits.memory_kb);
                return Some(MemoryLimit.because(reason));
            }
            exit if run.time > limits.time => {
                let did = if exit.is_some() { "used" } else { "was stopped after" };
                TimeLimit.because(format!("it {did} {time} of CPU time; the limit is {most_time}"))
            }
            None => TimeLimit.because(format!(
                "it had not ended after {most_idle} of waiting, and used {time} of CPU time"
            )),
            Some(exit) if exit.status != Some(0) => RuntimeError.because(&exit.in_words),
            Some(_) => {
                let budget = Budget::default().with_time(limits.time.max(LEAST_TIME_TO_CHECK));
                rule(&self.test.puzzle, &run.stdout, &mut None, &budget).err()?
            }
        };
        if !run.has_read_input {
            fault.reason += "; the program never read its standard input";
        }
        Some(fault)
    }
}

fn output_bytes(test: &Test) -> usize {
    OUTPUT_BYTES + OUTPUT_BYTES_PER_CELL * test.puzzle.shape().cells().saturating_sub(9)
}
