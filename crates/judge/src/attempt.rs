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
    pub(crate) rejection: Rejection,
}

/// A run that failed, with what helps to find its cause.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The test.
    pub test: Test,
    /// What the program did.
    pub run: Run,
    /// What is wrong with that.
    pub rejection: Rejection,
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
        let request = Request {
            scratch_file: None,
            output_bytes: output_bytes(&test),
            rules: Rules::Judge(limits),
        };
        program.start(request, &test.puzzle.to_string())?;
        Ok(Self { program, test, limits })
    }

    /// A broken limit comes before a crash, since the real judge would have stopped the program there.
    pub(crate) fn rejection(&self, run: &Run) -> Option<Rejection> {
        let mut rejection = if run.has_overflowed {
            OutputLimit.because(format!("it printed over {} bytes", output_bytes(&self.test)))
        } else if run.peak_kb > self.limits.memory_kb {
            let peak = run.peak_kb;
            let limit = self.limits.memory_kb;
            // This reason stands alone, since a program may pass the limit before it can read anything.
            return Some(
                MemoryLimit.because(format!("it reached {peak} KB; the limit is {limit} KB")),
            );
        } else {
            self.check_ending(run).and_then(|()| self.check_output(run)).err()?
        };
        if !run.has_read_input {
            rejection.reason += "; the program never read its standard input";
        }
        Some(rejection)
    }

    /// Refuses a run that did not end by itself, in time and with status 0.
    fn check_ending(&self, run: &Run) -> Result<(), Rejection> {
        let time = Seconds(run.time);
        if run.time > self.limits.time {
            let did = if run.exit.is_some() { "used" } else { "was stopped after" };
            let limit = Seconds(self.limits.time);
            let reason = format!("it {did} {time} of CPU time; the limit is {limit}");
            return Err(TimeLimit.because(reason));
        }
        let Some(exit) = &run.exit else {
            let idle = Seconds(self.limits.idle_time());
            let reason =
                format!("it had not ended after {idle} of waiting, and used {time} of CPU time");
            return Err(TimeLimit.because(reason));
        };
        if exit.status != Some(0) {
            return Err(RuntimeError.because(&exit.in_words));
        }
        Ok(())
    }

    fn check_output(&self, run: &Run) -> Result<(), Rejection> {
        let budget = Budget::default().with_time(self.limits.time.max(LEAST_TIME_TO_CHECK));
        rule(&self.test.puzzle, &run.stdout, &mut None, &budget)
    }
}

fn output_bytes(test: &Test) -> usize {
    OUTPUT_BYTES + OUTPUT_BYTES_PER_CELL * test.puzzle.shape().cells().saturating_sub(9)
}
