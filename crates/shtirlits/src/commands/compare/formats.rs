//! The results of `compare`, in each of its formats.

use anyhow::Result;
use solver_suite::{Changes, Scoreboard, Seconds, Table, Trial, printable};

use crate::args::{Compare, CompareFormat};
use crate::spreadsheet;

pub(super) const CSV_HEADER: &str = "puzzle,strategy,verdict,seconds,nodes\n";

pub(super) fn render(
    scores: &Scoreboard,
    args: &Compare,
    changes: Option<&Changes>,
) -> Result<String> {
    Ok(match (args.to.format(), changes) {
        (CompareFormat::Table, _) => tables(scores, args, changes, Style::Plain),
        (CompareFormat::Markdown, _) => tables(scores, args, changes, Style::Markdown),
        (CompareFormat::Csv, _) => CSV_HEADER.to_owned() + &csv(&scores.trials)?,
        (CompareFormat::Json, _) => scores.json(),
        (CompareFormat::Html, Some(changes)) => scores.html_with_changes(changes, args.tolerance),
        (CompareFormat::Html, None) => scores.html(),
    })
}

#[derive(Clone, Copy)]
enum Style {
    Plain,
    Markdown,
}

impl Style {
    fn text(self, text: &str) -> String {
        match self {
            Self::Plain => printable(text),
            Self::Markdown => for_markdown(text),
        }
    }

    fn table(self, table: &Table) -> String {
        match self {
            Self::Plain => table.plain(),
            Self::Markdown => table.escaped(for_markdown).markdown(),
        }
    }
}

/// The tables and their notes, with an empty line between each and the next.
fn tables(scores: &Scoreboard, args: &Compare, changes: Option<&Changes>, style: Style) -> String {
    let sets = scores.sets();
    let has_row_for_each_set = args.files.is_empty() && sets.len() > 1;
    let puzzles =
        if has_row_for_each_set { "as below".into() } else { style.text(&sets.join(", ")) };
    let limit = Seconds(args.time_limit);
    let mut parts = vec![
        style.table(&scores.summary()),
        format!("Puzzles: {puzzles}. Limit: {limit} each. Nodes and ratio are of medians.\n"),
    ];
    if has_row_for_each_set {
        let [times, nodes] = scores.by_set();
        parts.push("The median time in each set:\n".into());
        parts.push(style.table(&times));
        parts.push("The median nodes in each set:\n".into());
        parts.push(style.table(&nodes));
    }
    if let Some(changes) = changes {
        parts.push("Since the baseline, on the puzzles that were finished there:\n".into());
        parts.push(style.table(&changes.table()));
        parts.push(format!("{}\n", changes.unmatched));
    }
    for note in scores.notes() {
        parts.push(style.text(note) + "\n");
    }
    parts.join("\n")
}

/// Lines to go under [`CSV_HEADER`].
pub(super) fn csv(trials: &[Trial]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for trial in trials {
        csv.serialize((
            spreadsheet::as_text(&trial.puzzle),
            spreadsheet::as_text(trial.strategy),
            trial.verdict.name(),
            trial.time.as_secs_f64(),
            trial.counted_nodes(),
        ))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

fn for_markdown(name: &str) -> String {
    let escape = |c: char| if r"\`*_[]<>|~&$".contains(c) { format!("\\{c}") } else { c.into() };
    printable(name).chars().map(escape).collect()
}
