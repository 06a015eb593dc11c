//! What a race has found so far, and how it gets out: whole, or as far as it came.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use solver_suite::{Baseline, Changes, Scoreboard, Trial, Verdict, printable};

use super::formats;
use crate::args::{Compare, CompareFormat};
use crate::output::{Output, is_closed_pipe, is_same_file};
use crate::status::{Status, tell};

const UNRELATED: &str = "has no finished record of these strategies on these puzzles, so nothing can be held \
    against it; race with the options that made it, or save it with a longer --time-limit";

pub(super) struct Results {
    args: Compare,
    baseline: Option<Arc<Baseline>>,
    scoreboard: Scoreboard,
    /// `None` once everything is written, or nobody reads any more.
    output: Option<Output>,
    /// Whether each record is written as it comes, which is so for CSV unless it replaces a file.
    is_streamed: bool,
}

impl Results {
    pub(super) fn new(args: Compare, baseline: Option<Arc<Baseline>>) -> Result<Self> {
        let is_safe = !replaces_baseline(&args) || args.to.format() == CompareFormat::Json;
        ensure!(is_safe, "-o names the baseline, which only --format json may replace");
        let output = Output::for_report(args.to.output.as_deref(), &inputs(&args))?;
        let is_streamed = args.to.format() == CompareFormat::Csv && !output.is_draft();
        let scoreboard = Scoreboard::new(args.time_limit);
        Ok(Self { args, baseline, scoreboard, output: Some(output), is_streamed })
    }

    pub(super) fn are_shown_live(&self) -> bool {
        self.is_streamed && self.output.as_ref().is_some_and(|output| output.is_terminal)
    }

    /// There is no point in racing on if nobody reads the records, and there is no gate.
    pub(super) fn are_wanted(&self) -> bool {
        self.output.is_some() || self.baseline.is_some()
    }

    /// Adds the trials of one puzzle.
    pub(super) fn add(&mut self, trials: Vec<Trial>) -> Result<()> {
        if self.is_streamed
            && let Some(stream) = &mut self.output
        {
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
        let changes = self.changes();
        let has_regressed =
            changes.as_ref().is_some_and(|it| !it.regressions(self.args.tolerance).is_empty());
        let is_unrelated = self.baseline.is_some() && changes.is_none();
        let place = if !replaces_baseline(&self.args) {
            Place::AsAsked
        } else if has_regressed || is_unrelated {
            // A baseline that gave way to a failing run would let the next run pass.
            Place::Beside("new")
        } else {
            Place::IntoBaseline
        };
        self.write(changes, place)?;

        if is_unrelated && let Some(path) = &self.args.baseline {
            bail!("{} {UNRELATED}", path.display());
        }
        let has_fault = self.scoreboard.trials().any(|trial| trial.verdict.is_fault());
        Ok(if has_regressed || has_fault { Status::Wrong } else { Status::Done })
    }

    /// Writes what is done of a race that was stopped. It replaces no file.
    pub(super) fn tell_partial(&mut self) {
        if self.output.is_none() || self.scoreboard.trials.is_empty() {
            return;
        }
        self.scoreboard.is_partial = true;
        let is_taken = self.args.to.output.as_deref().is_some_and(Path::is_file);
        let place = if is_taken { Place::Beside("partial") } else { Place::AsAsked };
        match self.write(self.changes(), place) {
            Ok(()) => tell("the race was stopped, so these results are partial"),
            Err(error) => tell(format_args!("error: {error:#}")),
        }
    }

    fn changes(&self) -> Option<Changes> {
        self.scoreboard.changes(self.baseline.as_ref()?)
    }

    fn write(&mut self, changes: Option<Changes>, place: Place) -> Result<()> {
        for remark in self.scoreboard.trials().filter_map(remark) {
            tell(remark);
        }
        if let Some(output) = self.output.take()
            && !self.is_streamed
        {
            let text = match &self.baseline {
                Some(baseline) if place == Place::IntoBaseline => {
                    baseline.merged_with(&self.scoreboard).json()
                }
                _ => formats::render(&self.scoreboard, &self.args, changes.as_ref())?,
            };
            self.redirected(output, place)?.finish_with(text)?;
        }
        if let Some(changes) = changes {
            self.tell_changes(&changes);
        }
        Ok(())
    }

    fn redirected(&self, output: Output, place: Place) -> Result<Output> {
        if let Place::Beside(infix) = place
            && let Some(path) = &self.args.to.output
            && output.is_draft()
        {
            let beside = unused_name(path, infix);
            let output = Output::to(Some(&beside), &[])?;
            tell(format_args!("{} stays as it was; see {}", path.display(), beside.display()));
            return Ok(output);
        }
        Ok(output)
    }

    fn tell_changes(&self, changes: &Changes) {
        let is_table =
            matches!(self.args.to.format(), CompareFormat::Table | CompareFormat::Markdown);
        let has_just_been_shown = is_table && self.args.to.output.is_none();
        if !has_just_been_shown {
            tell(changes.table().plain() + &changes.unmatched);
        }
        for reason in changes.reasons(self.args.tolerance) {
            tell(printable(&reason));
        }
    }
}

/// Where the results go.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    AsAsked,
    /// `-o` names the baseline, and they are merged into it.
    IntoBaseline,
    /// The file of `-o` stays as it is, and they go to a name with this infix.
    Beside(&'static str),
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
    match (&args.to.output, &args.baseline) {
        (Some(output), Some(baseline)) => is_same_file(output, baseline),
        _ => false,
    }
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

/// What is to be said of a wrong answer, a crash, an unconfirmed answer or none.
fn remark(Trial { strategy, puzzle, verdict, .. }: &Trial) -> Option<String> {
    let (what, why) = match verdict {
        Verdict::Wrong(why) => ("is wrong", why),
        Verdict::Crashed(how) => ("crashed", how),
        Verdict::Unconfirmed(why) => ("is unconfirmed", why),
        Verdict::NoAnswer(how) => ("gave no answer", how),
        _ => return None,
    };
    let lines: Vec<String> = why.replace('\t', "    ").lines().map(printable).collect();
    Some(printable(&format!("{strategy} {what} on {puzzle}: ")) + &lines.join("\n    "))
}
