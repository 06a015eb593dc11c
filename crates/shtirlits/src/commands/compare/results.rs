//! What a race has found so far, and how it gets out: whole, or as far as it came.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use solver_suite::{Baseline, Changes, Scoreboard, Trial, Verdict};

use super::formats;
use crate::args::{Compare, CompareFormat};
use crate::output::{Output, is_closed_pipe, printable};
use crate::status::{Status, tell};

pub(super) struct Results {
    args: Compare,
    sets: Vec<String>,
    baseline: Option<Baseline>,
    scoreboard: Scoreboard,
    /// `None` once everything is written, or nobody reads any more.
    output: Option<Output>,
    /// The CSV that is not written yet. A stream gets each record as it comes.
    csv: String,
    /// What is to be said of wrong answers, crashes and unconfirmed answers.
    remarks: Vec<String>,
}

impl Results {
    pub(super) fn new(
        args: Compare,
        sets: Vec<String>,
        baseline: Option<Baseline>,
    ) -> Result<Self> {
        ensure!(
            !replaces_baseline(&args) || args.format() == CompareFormat::Json,
            "-o names the baseline, which only --format json may replace"
        );
        let output = Output::to(args.output.as_deref(), &args.files)?;
        let mut scoreboard = Scoreboard::with_limit(args.time_limit);
        scoreboard.about_puzzles = format!("Puzzles: {}.", sets.join(", "));
        let (output, csv) = (Some(output), formats::CSV_HEADER.into());
        Ok(Self { args, sets, baseline, scoreboard, output, csv, remarks: Vec::new() })
    }

    pub(super) fn are_shown_live(&self) -> bool {
        self.args.format() == CompareFormat::Csv && self.output.iter().any(Output::is_terminal)
    }

    /// It breaks if there is no point in racing on: nobody reads the records, and there is no gate.
    pub(super) fn add(&mut self, puzzle: &str, trials: Vec<Trial>) -> Result<ControlFlow<()>> {
        self.remarks.extend(trials.iter().filter_map(|trial| remark(puzzle, trial)));
        if self.args.format() == CompareFormat::Csv {
            self.csv += &formats::csv(puzzle, &trials)?;
            if let Some(stream) = self.output.as_mut().filter(|output| !output.is_draft()) {
                match stream.print(std::mem::take(&mut self.csv)).and_then(|()| stream.flush()) {
                    Err(error) if is_closed_pipe(&error) => self.output = None,
                    written => written?,
                }
            }
        }
        self.scoreboard.add(puzzle, trials);
        let is_needed = self.output.is_some() || self.baseline.is_some();
        Ok(if is_needed { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    /// Writes the results of a whole race, and holds them against the baseline.
    pub(super) fn finish(&mut self) -> Result<Status> {
        let changes = self.changes();
        let has_regressed =
            changes.iter().any(|own| !own.regressions(self.args.tolerance).is_empty());
        let is_unrelated = self.baseline.is_some() && changes.is_none();
        // A baseline that gave way to a failing run would let the next run pass.
        let spares_file = (has_regressed || is_unrelated) && replaces_baseline(&self.args);
        self.write(changes.as_ref(), spares_file.then_some("new"))?;
        if let Some(path) = self.args.baseline.as_ref().filter(|_| is_unrelated) {
            return Err(anyhow!(
                "{} has no record of these strategies on these puzzles, so no record on either side \
                 has a partner; race with the options that made it",
                path.display()
            ));
        }
        let has_fault = self.scoreboard.trials().any(|trial| trial.verdict.is_fault());
        Ok(if has_regressed || has_fault { Status::Wrong } else { Status::Done })
    }

    /// Writes what is done of a race that was stopped. It replaces no file.
    pub(super) fn tell_partial(&mut self) {
        if self.output.is_some() && self.scoreboard.trials().next().is_some() {
            self.scoreboard.is_partial = true;
            let is_taken = self.args.output.as_deref().is_some_and(Path::is_file);
            match self.write(self.changes().as_ref(), is_taken.then_some("partial")) {
                Ok(()) => tell("the race was stopped, so these results are partial"),
                Err(error) => tell(format_args!("error: {error:#}")),
            }
        }
    }

    fn changes(&self) -> Option<Changes> {
        self.scoreboard.changes(self.baseline.as_ref()?)
    }

    /// With an `infix`, the file of `-o` stays as it is, and `a.json` becomes `a.INFIX.json`.
    fn write(&mut self, changes: Option<&Changes>, infix: Option<&str>) -> Result<()> {
        self.remarks.drain(..).for_each(tell);
        if let Some(mut output) = self.output.take() {
            if let Some((path, infix)) =
                self.args.output.as_ref().zip(infix).filter(|_| output.is_draft())
            {
                let beside = unused_name(path, infix);
                output = Output::to(Some(&beside), &[])?;
                tell(format_args!("{} stays as it was; see {}", path.display(), beside.display()));
            }
            let text = match self.args.format() {
                CompareFormat::Csv => std::mem::take(&mut self.csv),
                _ => formats::render(&self.scoreboard, &self.args, &self.sets, changes),
            };
            output.finish_with(text.as_bytes())?;
        }
        changes.into_iter().for_each(|changes| self.tell_changes(changes));
        Ok(())
    }

    /// The table goes to standard error too, unless it has just been shown.
    fn tell_changes(&self, changes: &Changes) {
        let is_table = matches!(self.args.format(), CompareFormat::Table | CompareFormat::Markdown);
        if !is_table || self.args.output.is_some() {
            tell(changes.table().escaped(printable).plain() + &changes.unmatched());
        }
        for strategy in changes.regressions(self.args.tolerance) {
            changes
                .reasons_of(strategy, self.args.tolerance)
                .iter()
                .for_each(|why| tell(printable(why)));
        }
    }
}

fn replaces_baseline(args: &Compare) -> bool {
    let both = args.output.as_ref().zip(args.baseline.as_ref());
    both.is_some_and(|(output, baseline)| {
        same_file::is_same_file(output, baseline).unwrap_or(false)
    })
}

fn unused_name(path: &Path, infix: &str) -> PathBuf {
    let extension = path.extension().unwrap_or_default().display();
    let numbers = [String::new()].into_iter().chain((2..).map(|number: u64| format!("-{number}")));
    let mut names = numbers.map(|number| {
        path.with_extension(format!("{infix}{number}.{extension}").trim_end_matches('.'))
    });
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not end")
}

fn remark(puzzle: &str, Trial { strategy, verdict, .. }: &Trial) -> Option<String> {
    let (what, why) = match verdict {
        Verdict::Wrong(why) => ("is wrong", why),
        Verdict::Crashed(how) => ("crashed", how),
        Verdict::Unconfirmed(why) => ("is unconfirmed", why),
        _ => return None,
    };
    let lines = Vec::from_iter(why.replace('\t', "    ").lines().map(printable));
    Some(printable(&format!("{strategy} {what} on {puzzle}: ")) + &lines.join("\n    "))
}
