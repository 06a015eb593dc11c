//! Judges a program on a test set. Each test gets one run, and every failure counts.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use crate::attempt::{Attempt, FailedRun, Failure};
use crate::hints;
use crate::ruling::Ruling;
use crate::supervisor::{Limits, Program, Run};
use crate::test_set::{Kind, Test};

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
    pub ruling: Ruling,
    /// Why the test is in the set.
    pub kind: Kind,
    /// Where a test of the user's own comes from.
    pub source: Option<String>,
    /// Its clues, as in `030/303/012`, or only its size if it is large.
    pub puzzle: String,
}

impl Session<'_> {
    /// Runs one process for each test. The tests are counted in their order, whichever ends first, so
    /// the judgement does not depend on the number of jobs.
    pub fn judge(
        self,
        mut tests: impl Iterator<Item = io::Result<Test>>,
        after_each: impl Fn(),
    ) -> io::Result<Judgement> {
        let mut running = VecDeque::new();
        for test in tests.by_ref().take(self.jobs.get()) {
            let program = Program::new(self.command)?;
            running.push_back(Attempt::start(program, test?, self.limits)?);
        }

        let mut judgement = Judgement::default();
        let mut first_failure = None;
        while let Some(mut attempt) = running.pop_front() {
            let run = attempt.program.finish()?;
            let rejection = attempt.rejection(&run);
            let ruling = rejection.as_ref().map(|rejection| rejection.ruling);
            judgement.count(&attempt.test, &run, ruling);
            after_each();
            if let Some(rejection) = rejection
                && first_failure.is_none()
            {
                first_failure = Some(FailedRun { test: attempt.test, run, rejection });
            }
            if first_failure.is_some() && !self.keeps_going {
                running.clear();
            } else if let Some(test) = tests.next() {
                running.push_back(Attempt::start(attempt.program, test?, self.limits)?);
            }
        }

        if let Some(failed) = first_failure {
            judgement.failure = Some(self.look_into(failed)?);
        }
        Ok(judgement)
    }

    fn look_into(self, mut failed: FailedRun) -> io::Result<Failure> {
        let hint = hints::about_cause(self.command, self.limits, &failed);
        failed.rejection.reason += hints::about_files(self.command, &failed);
        let FailedRun { test, run, mut rejection } = failed;
        // To run an unconfirmed test again would only repeat the judge's own long search.
        let has_repeated = rejection.ruling == Ruling::Unconfirmed || self.fails_again(&test)?;
        if !has_repeated {
            rejection.reason += &hints::about_luck(rejection.ruling, self.jobs);
        }
        Ok(Failure { test, run, rejection, has_repeated, hint })
    }

    fn fails_again(self, test: &Test) -> io::Result<bool> {
        let program = Program::new(self.command)?;
        let mut attempt = Attempt::start(program, test.clone(), self.limits)?;
        let run = attempt.program.finish()?;
        Ok(attempt.rejection(&run).is_some())
    }
}

impl Judgement {
    /// How many tests count.
    pub fn total(&self) -> usize {
        self.tests.values().sum()
    }

    fn count(&mut self, test: &Test, run: &Run, ruling: Option<Ruling>) {
        *self.tests.entry(test.kind).or_default() += 1;
        self.max_kb = self.max_kb.max(run.peak_kb);
        if run.time >= self.max_time {
            self.slowest = test.puzzle.to_string();
            self.max_time = run.time;
        }
        if let Some(ruling) = ruling {
            self.failed_tests.push(FailedTest {
                number: self.total(),
                ruling,
                kind: test.kind,
                source: test.source.clone(),
                puzzle: test.in_brief(),
            });
        }
    }
}
