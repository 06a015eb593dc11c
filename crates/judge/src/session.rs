//! Judges a program on a test set. Each test gets one run, and every failure counts.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;
use std::{io, thread};

use solver_suite::Outcome;

use crate::failure::{Failure, Verdict};
use crate::hints;
use crate::supervisor::{Limits, Program, Request, Rules};
use crate::test_set::{Kind, Test};

/// The program may print this much, and more for each cell of a grid larger than the judge's 3×3.
const OUTPUT_BYTES: usize = 64 * 1024;
const OUTPUT_BYTES_PER_CELL: usize = 8;

/// What a failed test leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnFailure {
    /// The judgement ends with it.
    Stop,
    /// All tests run.
    KeepGoing,
}

/// How to judge.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What the program may use on one test.
    pub limits: Limits,
    /// What a failed test leads to.
    pub on_failure: OnFailure,
    /// How many tests run at the same time.
    pub jobs: NonZeroUsize,
}

/// How a program did on a test set.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// How many tests of each kind count, failed ones included.
    pub tests: BTreeMap<Kind, usize>,
    /// The test that took the most CPU time.
    pub slowest: Option<Test>,
    /// That time.
    pub max_time: Duration,
    /// The highest peak of resident memory.
    pub max_kb: u64,
    /// `None` if it passed them all.
    pub first_failure: Option<FirstFailure>,
    /// How many tests of each kind got each verdict.
    pub failures: BTreeMap<Kind, BTreeMap<Verdict, usize>>,
    /// Each test that it failed, in their order.
    pub failed_tests: Vec<FailedTest>,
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
pub struct FirstFailure {
    /// The place of its test, from 1.
    pub number: usize,
    /// The run that failed.
    pub failure: Failure,
    /// False if the test passed when it was run again. The failure counts all the same.
    pub has_repeated: bool,
    /// A right output, unless that takes long to find.
    pub answer: Outcome,
    /// What may lie behind the failure, if there is evidence of a cause.
    pub hint: Option<String>,
}

/// Runs one process for each test. It calls `done` after each, to show progress.
pub fn judge(
    command: &[OsString],
    settings: Settings,
    tests: impl Iterator<Item = io::Result<Test>> + Send,
    done: impl Fn() + Sync,
) -> io::Result<Judgement> {
    let Settings { limits, on_failure, jobs } = settings;
    let queue = Mutex::new(tests.enumerate());
    let ledger = Mutex::new(Ledger::new(on_failure));
    let next_test = || {
        let is_open = ledger.lock().ok()?.is_open;
        if is_open { queue.lock().ok()?.next() } else { None }
    };
    let work = || {
        let mut program = Program::new(command)?;
        while let Some((place, test)) = next_test() {
            let attempt = test.and_then(|test| Attempt::make(&mut program, limits, test));
            ledger.lock().expect("no job panics").enter(place, attempt)?;
            done();
        }
        io::Result::Ok(())
    };
    thread::scope(|scope| {
        // Where no thread starts, the calling one runs all the tests.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others = Vec::from_iter((1..jobs.get()).map_while(spawn));
        work()?;
        others.into_iter().try_for_each(|job| job.join().expect("no job panics"))
    })?;

    let Ledger { mut judgement, first_failure, .. } = ledger.into_inner().expect("no job panics");
    if let Some((number, failure)) = first_failure {
        judgement.first_failure = Some(look_into(number, failure, command, limits)?);
    }
    Ok(judgement)
}

fn look_into(
    number: usize,
    mut failure: Failure,
    command: &[OsString],
    limits: Limits,
) -> io::Result<FirstFailure> {
    let has_repeated = failure.verdict == Verdict::Unconfirmed
        || Attempt::make(&mut Program::new(command)?, limits, failure.test.clone())?
            .failure
            .is_some();
    failure.reason += hints::files_hint(command, &failure).unwrap_or_default();
    let (answer, hint) = (failure.test.answer(), hints::failure_hint(command, limits, &failure));
    Ok(FirstFailure { number, failure, has_repeated, answer, hint })
}

/// One run of a test, and what is wrong with it.
struct Attempt {
    test: Test,
    time: Duration,
    peak_kb: u64,
    failure: Option<Failure>,
}

impl Attempt {
    fn make(program: &mut Program, limits: Limits, test: Test) -> io::Result<Self> {
        let further_cells = test.puzzle.shape().cells().saturating_sub(9);
        let request = Request {
            scratch_file: None,
            output_bytes: OUTPUT_BYTES + OUTPUT_BYTES_PER_CELL * further_cells,
            rules: Rules::Judge(limits),
        };
        let run = program.run(&request, &test.puzzle.to_string(), hints::start_hint)?;
        let (time, peak_kb) = (run.time, run.peak_kb);
        Ok(Self { failure: Failure::of(&test, run, limits), test, time, peak_kb })
    }
}

/// Counts attempts in the order of their tests, whichever job ends first. So the report does not
/// depend on the number of jobs.
struct Ledger {
    on_failure: OnFailure,
    /// Whether further tests should start.
    is_open: bool,
    /// Attempts that wait for an earlier one, by the places of their tests.
    waiting: BTreeMap<usize, Attempt>,
    counted: usize,
    judgement: Judgement,
    first_failure: Option<(usize, Failure)>,
}

impl Ledger {
    fn new(on_failure: OnFailure) -> Self {
        let (waiting, judgement) = (BTreeMap::new(), Judgement::default());
        Self { on_failure, is_open: true, waiting, counted: 0, judgement, first_failure: None }
    }

    fn enter(&mut self, place: usize, attempt: io::Result<Attempt>) -> io::Result<()> {
        let attempt = attempt.inspect_err(|_| self.is_open = false)?;
        let stops_early = self.on_failure == OnFailure::Stop;
        self.is_open &= !(stops_early && attempt.failure.is_some());
        self.waiting.insert(place, attempt);
        while !(stops_early && self.first_failure.is_some())
            && let Some(next) = self.waiting.remove(&self.counted)
        {
            self.count(next);
        }
        Ok(())
    }

    fn count(&mut self, Attempt { test, time, peak_kb, failure }: Attempt) {
        let judgement = &mut self.judgement;
        self.counted += 1;
        *judgement.tests.entry(test.kind).or_default() += 1;
        judgement.max_kb = judgement.max_kb.max(peak_kb);
        if let Some(failure) = failure {
            let counts = judgement.failures.entry(test.kind).or_default();
            *counts.entry(failure.verdict).or_default() += 1;
            let (number, verdict, source) = (self.counted, failure.verdict, test.source.clone());
            let (kind, puzzle) = (test.kind, test.in_brief());
            judgement.failed_tests.push(FailedTest { number, verdict, kind, source, puzzle });
            self.first_failure.get_or_insert((self.counted, failure));
        }
        if time >= judgement.max_time {
            (judgement.slowest, judgement.max_time) = (Some(test), time);
        }
    }
}
