//! The results of `compare`, in each of its formats.

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use shtirlits_tables::Seconds;
use solver_suite::{Scoreboard, Trial, Verdict};

use crate::Status;
use crate::args::CompareFormat;
use crate::output::printable;

pub(super) struct Run {
    pub(super) puzzle: String,
    pub(super) trial: Trial,
}

pub(super) struct Report {
    pub(super) limit: Duration,
    /// The files, or the name of the generated stream.
    pub(super) sources: Vec<String>,
    pub(super) runs: Vec<Run>,
}

/// A line of CSV or an object of JSON.
#[derive(Serialize)]
struct Row {
    puzzle: String,
    strategy: &'static str,
    verdict: &'static str,
    seconds: f64,
    nodes: u64,
}

impl Report {
    pub(super) fn status(&self) -> Status {
        let is_wrong = |run: &Run| matches!(run.trial.verdict, Verdict::Wrong(_));
        if self.runs.iter().any(is_wrong) { Status::Wrong } else { Status::Done }
    }

    pub(super) fn render(&self, format: CompareFormat) -> Result<Vec<u8>> {
        Ok(match format {
            CompareFormat::Table => self.summary(printable, Scoreboard::to_string).into(),
            CompareFormat::Markdown => self.summary(for_markdown, Scoreboard::markdown).into(),
            CompareFormat::Json => {
                (serde_json::to_string_pretty(&self.rows(str::to_owned))? + "\n").into()
            }
            CompareFormat::Csv => {
                let mut csv = csv::Writer::from_writer(Vec::new());
                self.rows(for_spreadsheets).iter().try_for_each(|row| csv.serialize(row))?;
                csv.into_inner()?
            }
        })
    }

    fn rows(&self, escape: fn(&str) -> String) -> Vec<Row> {
        let row = |Run { puzzle, trial }: &Run| Row {
            puzzle: escape(puzzle),
            strategy: trial.strategy,
            verdict: trial.verdict.name(),
            seconds: trial.time.as_secs_f64(),
            nodes: trial.nodes,
        };
        self.runs.iter().map(row).collect()
    }

    fn summary(&self, escape: fn(&str) -> String, layout: fn(&Scoreboard) -> String) -> String {
        let mut scoreboard = Scoreboard::default();
        for Run { puzzle, trial } in &self.runs {
            scoreboard.add(escape(puzzle), trial.clone());
        }
        let sources: Vec<String> = self.sources.iter().map(|name| escape(name)).collect();
        let (sources, limit) = (sources.join(", "), Seconds(self.limit));
        format!(
            "{}\nPuzzles: {sources}. Limit: {limit} each. Nodes and ratio are of medians.\n",
            layout(&scoreboard)
        )
    }
}

fn for_markdown(name: &str) -> String {
    let escape = |c: char| if r"\`*_[]<>|~&$".contains(c) { format!("\\{c}") } else { c.into() };
    printable(name).chars().map(escape).collect()
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
fn for_spreadsheets(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}
