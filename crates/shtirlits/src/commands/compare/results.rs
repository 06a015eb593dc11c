//! What a race has found so far, and how it gets out: whole, or as far as it came.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use solver_suite::{Baseline, Changes, Scoreboard, Trial, Verdict, printable};

use super::formats;
use crate::args::{Compare, CompareFormat};
use crate::output::{Output, is_closed_pipe, is_same_file};
use crate::status::{Status, tell};

const UNRELATED: &str = "has no record of these strategies on these puzzles, so no record on either \
    side has a partner; race with the options that made it";

pub(super) struct Results {
    args: Compare,
    baseline: Option<Baseline>,
    scoreboard: Scoreboard,
    /// `None` once everything is written, or nobody reads any more.
    output: Option<Output>,
    /// Whether each record is written as it comes, which is so for CSV unless it replaces a file.
    is_streamed: bool,
}

impl Results {
    pub(super) fn new(args: Compare, baseline: Option<Baseline>) -> Result<Self> {
        let is_safe = !replaces_baseline(&args) || args.to.format() == CompareFormat::Json;
        ensure!(is_safe, "-o names the baseline, which only --format json may replace");
        let output = Output::for_report(args.to.output.as_deref(), &inputs(&args))?;
        let is_streamed = args.to.format() == CompareFormat::Csv && !output.is_draft();
        let scoreboard = Scoreboard::new(args.time_limit);
        Ok(Self { args, baseline, scoreboard, output: Some(output), is_streamed })
    }

    pub(super) fn are_shown_live(&self) -> bool {
        self.is_streamed && self.output.iter().any(|output| output.is_terminal)
    }

    /// There is no point in racing on if nobody reads the records, and there is no gate.
    pub(super) fn are_wanted(&self) -> bool {
        self.output.is_some() || self.baseline.is_some()
    }

    /// Adds the trials of one puzzle.
    pub(super) fn add(&mut self, trials: Vec<Trial>) -> Result<()> {
        if let Some(stream) = self.output.as_mut().filter(|_| self.is_streamed) {
            let header = if self.scoreboard.trials.is_empty() { formats::CSV_HEADER } else { "" };
            let lines = header.to_owned() + &formats::csv(&trials)?;
            match stream.print(lines).and_then(|()| stream.flush()) {
                Err(error) if is_closed_pipe(&error) => self.output = None,
                written => written?,
            }
        }
        self.scoreboard.trials.extend(trials);
        Ok(())
    }

    /// Writes the results of a whole race, and holds them against the baseline.
    pub(super) fn finish(&mut self) -> Result<Status> {
        let (changes, tolerance) = (self.changes(), self.args.tolerance);
        let has_regressed = changes.iter().any(|it| !it.regressions(tolerance).is_empty());
        let is_unrelated = self.baseline.is_some() && changes.is_none();
        // A baseline that gave way to a failing run would let the next run pass.
        let spares_file = (has_regressed || is_unrelated) && replaces_baseline(&self.args);
        self.write(changes, spares_file.then_some("new"))?;
        if let Some(path) = self.args.baseline.as_ref().filter(|_| is_unrelated) {
            bail!("{} {UNRELATED}", path.display());
        }
        let has_fault = self.scoreboard.trials().any(|trial| trial.verdict.is_fault());
        Ok(if has_regressed || has_fault { Status::Wrong } else { Status::Done })
    }

    /// Writes what is done of a race that was stopped. It replaces no file.
    pub(super) fn tell_partial(&mut self) {
        if self.output.is_some() && !self.scoreboard.trials.is_empty() {
            self.scoreboard.is_partial = true;
            let is_taken = self.args.to.output.as_deref().is_some_and(Path::is_file);
            match self.write(self.changes(), is_taken.then_some("partial")) {
                Ok(()) => tell("the race was stopped, so these results are partial"),
                Err(error) => tell(format_args!("error: {error:#}")),
            }
        }
    }

    fn changes(&self) -> Option<Changes> {
        self.scoreboard.changes(self.baseline.as_ref()?)
    }

    /// With an `infix`, the file of `-o` stays as it is, and `a.json` becomes `a.INFIX.json`.
    fn write(&mut self, changes: Option<Changes>, infix: Option<&str>) -> Result<()> {
        let Compare { to, tolerance, .. } = &self.args;
        self.scoreboard.trials().filter_map(remark).for_each(tell);
        if let Some(mut output) = self.output.take().filter(|_| !self.is_streamed) {
            if let Some((path, infix)) = to.output.as_ref().zip(infix).filter(|_| output.is_draft())
            {
                let beside = unused_name(path, infix);
                output = Output::to(Some(&beside), &[])?;
                tell(format_args!("{} stays as it was; see {}", path.display(), beside.display()));
            }
            output.finish_with(formats::render(&self.scoreboard, &self.args, changes.as_ref())?)?;
        }
        let Some(changes) = changes else { return Ok(()) };
        // The table goes to standard error too, unless it has just been shown.
        if to.output.is_some()
            || !matches!(to.format(), CompareFormat::Table | CompareFormat::Markdown)
        {
            tell(changes.table().plain() + &changes.unmatched);
        }
        changes.reasons(*tolerance).for_each(|reason| tell(printable(&reason)));
        Ok(())
    }
}

/// The files of puzzles, and every word of a rival's command, since any of those may name a file.
fn inputs(args: &Compare) -> Vec<PathBuf> {
    let mut inputs = args.files.clone();
    for rival in args.programs.iter().chain(&args.sat_solvers) {
        inputs.extend(rival.words.iter().map(PathBuf::from));
    }
    inputs
}

fn replaces_baseline(args: &Compare) -> bool {
    let both = args.to.output.as_ref().zip(args.baseline.as_ref());
    both.is_some_and(|(output, baseline)| is_same_file(output, baseline))
}

/// `a.json` becomes `a.INFIX.json`, or if that is taken `a.INFIX-2.json`, and so on.
fn unused_name(path: &Path, infix: &str) -> PathBuf {
    // The infix must not take a name past the 255 bytes that a system allows.
    let shortened = |part: &OsStr, most_bytes: usize| {
        let mut part = part.to_string_lossy().into_owned();
        while part.len() > most_bytes {
            part.pop();
        }
        part
    };
    let stem = shortened(path.file_stem().unwrap_or_default(), 200);
    let extension = path.extension().map(|extension| format!(".{}", shortened(extension, 20)));
    let extension = extension.unwrap_or_default();

    let mut name = path.with_file_name(format!("{stem}.{infix}{extension}"));
    let mut number = 1;
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = path.with_file_name(format!("{stem}.{infix}-{number}{extension}"));
    }
    name
}

/// What is to be said of a wrong answer, a crash or an unconfirmed answer.
fn remark(Trial { strategy, puzzle, verdict, .. }: &Trial) -> Option<String> {
    let (what, why) = match verdict {
        Verdict::Wrong(why) => ("is wrong", why),
        Verdict::Crashed(how) => ("crashed", how),
        Verdict::Unconfirmed(why) => ("is unconfirmed", why),
        Verdict::NoAnswer(how) => ("gave no answer", how),
        _ => return None,
    };
    let lines = Vec::from_iter(why.replace('\t', "    ").lines().map(printable));
    Some(printable(&format!("{strategy} {what} on {puzzle}: ")) + &lines.join("\n    "))
}
