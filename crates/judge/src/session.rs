//! Judges a program on a test set. Each test gets one run, and every failure counts.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use crate::attempt::Attempt;
use crate::hints;
use crate::supervisor::{Limits, Program, Run};
use crate::test_set::{Kind, Test};
use crate::verdict::{Fault, Verdict};

/// What to judge, and how.
#[derive(Clone, Copy, Debug)]
pub struct Session<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// What it may use on one test.
    pub limits: Limits,
    /// Whether the tests after a failed one run too.
    pub keeps_going: bool,
    /// How many tests run at the same time.
    pub jobs: NonZeroUsize,
}

/// How a program did on a test set.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// How many tests of each kind count, failed ones included.
    pub tests: BTreeMap<Kind, usize>,
    /// The text of the test that took the most CPU time.
    pub slowest: String,
    /// That time.
    pub max_time: Duration,
    /// The highest peak of resident memory.
    pub max_kb: u64,
    /// Each test that it failed, in their order.
    pub failed_tests: Vec<FailedTest>,
    /// The first of those in full.
    pub failure: Option<Failure>,
}

/// A line in the list of failures.
#[derive(Clone, Debug)]
pub struct FailedTest {
    /// The place of the test, from 1.
    pub number: usize,
    /// The kind of failure.
    pub verdict: Verdict,
    /// Why the test is in the set.
    pub kind: Kind,
    /// Where a test of the user's own comes from.
    pub source: Option<String>,
    /// Its clues, as in `030/303/012`, or only its size if it is large.
    pub puzzle: String,
}

/// The failure that the report shows, with what helps to find its cause.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The test.
    pub test: Test,
    /// What the program did.
    pub run: Run,
    /// What is wrong with that.
    pub fault: Fault,
    /// False if the test passed when it was run again. The failure counts all the same.
    pub has_repeated: bool,
    /// What may lie behind the failure, if there is evidence of a cause.
    pub hint: Option<String>,
}

impl Session<'_> {
    /// Runs one process for each test. The tests are counted in their order, whichever ends first, so
    /// the judgement does not depend on the number of jobs.
    pub fn judge(self, mut tests: impl Iterator<Item = io::Result<Test>>) -> io::Result<Judgement> {
        let mut running = VecDeque::new();
        for test in tests.by_ref().take(self.jobs.get()) {
            running.push_back(Attempt::start(Program::new(self.command)?, test?, self.limits)?);
        }
        let (mut judgement, mut first) = (Judgement::default(), None);
        while let Some(mut attempt) = running.pop_front() {
            let run = attempt.program.finish()?;
            let fault = attempt.fault(&run);
            judgement.count(&attempt.test, &run, fault.as_ref());
            first = first.or(fault.map(|fault| (attempt.test, run, fault)));
            if first.is_some() && !self.keeps_going {
                running.clear();
            } else if let Some(test) = tests.next() {
                running.push_back(Attempt::start(attempt.program, test?, self.limits)?);
            }
        }
        let failure = first.map(|(test, run, fault)| self.look_into(test, run, fault));
        Ok(Judgement { failure: failure.transpose()?, ..judgement })
    }

    fn look_into(self, test: Test, run: Run, mut fault: Fault) -> io::Result<Failure> {
        let has_repeated = fault.verdict == Verdict::Unconfirmed || {
            let mut again = Attempt::start(Program::new(self.command)?, test.clone(), self.limits)?;
            again.program.finish().map(|run| again.fault(&run))?.is_some()
        };
        fault.reason += hints::about_files(self.command, &run, fault.verdict).unwrap_or_default();
        if !has_repeated {
            fault.reason += &hints::about_luck(fault.verdict, self.jobs);
        }
        let hint = hints::about_cause(self.command, self.limits, &test, &run, fault.verdict);
        Ok(Failure { test, run, fault, has_repeated, hint })
    }
}

impl Judgement {
    /// How many tests count.
    pub fn total(&self) -> usize {
        self.tests.values().sum()
    }

    fn count(&mut self, test: &Test, run: &Run, fault: Option<&Fault>) {
        *self.tests.entry(test.kind).or_default() += 1;
        self.max_kb = self.max_kb.max(run.peak_kb);
        if run.time >= self.max_time {
            (self.slowest, self.max_time) = (test.puzzle.to_string(), run.time);
        }
        if let Some(&Fault { verdict, .. }) = fault {
            let (number, kind, source) = (self.total(), test.kind, test.source.clone());
            self.failed_tests.push(FailedTest {
                number,
                verdict,
                kind,
                source,
                puzzle: test.in_brief(),
            });
        }
    }
}
