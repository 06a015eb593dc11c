//! The results of `compare`, in each of its formats.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use solver_suite::{Seconds, Standing, Table, Trial, Verdict};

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
            CompareFormat::Table => self.summary(printable, Table::plain).into(),
            CompareFormat::Markdown => self.summary(for_markdown, Table::markdown).into(),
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

    fn summary(&self, escape: fn(&str) -> String, layout: fn(&Table) -> String) -> String {
        let mut by_strategy: Vec<Vec<&Run>> = Vec::new();
        for run in &self.runs {
            match by_strategy.iter_mut().find(|runs| runs[0].trial.strategy == run.trial.strategy) {
                Some(runs) => runs.push(run),
                None => by_strategy.push(vec![run]),
            }
        }
        let standing = |runs: &[&Run]| runs.iter().map(|run| &run.trial).collect::<Standing>();
        let best = by_strategy.iter().filter_map(|runs| standing(runs).median()).min();

        let mut table = Table::new([
            "strategy", "finished", "median", "worst", "nodes", "ratio", "verdicts", "worst on",
        ]);
        for runs in &by_strategy {
            let standing = standing(runs);
            let ratio = standing
                .median()
                .zip(best)
                .map(|(own, best)| format!("{:.1}", own.div_duration_f64(best)));
            let taken = runs.iter().filter(|run| run.trial.verdict != Verdict::TooLarge);
            let worst = taken.max_by_key(|run| (!run.trial.verdict.is_finished(), run.trial.time));
            table.push([
                runs[0].trial.strategy.into(),
                format!("{}/{}", standing.times().len(), runs.len()),
                standing.show(standing.median()),
                standing.show(standing.worst()),
                standing.median_nodes().map_or("-".into(), |nodes| nodes.to_string()),
                ratio.unwrap_or("-".into()),
                verdicts(runs),
                worst.map_or("-".into(), |run| escape(&run.puzzle)),
            ]);
        }
        let sources: Vec<String> = self.sources.iter().map(|name| escape(name)).collect();
        let (sources, limit) = (sources.join(", "), Seconds(self.limit));
        format!(
            "{}\nPuzzles: {sources}. Limit: {limit} each. Nodes and ratio are of medians.\n",
            layout(&table)
        )
    }
}

/// Such as `2 no-solution, 8 solved`.
fn verdicts(runs: &[&Run]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    runs.iter().for_each(|run| *counts.entry(run.trial.verdict.name()).or_default() += 1);
    counts
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"))
        .collect::<Vec<_>>()
        .join(", ")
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
