//! The results of `compare`, in each of its formats.

use anyhow::Result;
use serde::Serialize;
use solver_suite::{Changes, Scoreboard, Seconds, Standing, Table, Trial};

use crate::args::{Compare, CompareFormat};
use crate::output::{Output, printable};

pub(super) struct Results {
    pub(super) scoreboard: Scoreboard,
    /// The files, or the names of the generated streams.
    pub(super) sources: Vec<String>,
}

impl Results {
    /// What is printed once the race is over.
    pub(super) fn render(&self, args: &Compare, changes: Option<&Changes>) -> String {
        match args.format {
            CompareFormat::Table => self.tables(args, changes, printable, Table::plain),
            CompareFormat::Markdown => self.tables(args, changes, for_markdown, Table::markdown),
            CompareFormat::Html => {
                self.scoreboard.page(&format!("Puzzles: {}.", self.sources.join(", ")), changes)
            }
            CompareFormat::Json => self.scoreboard.json(),
            CompareFormat::Csv => String::new(),
        }
    }

    fn tables(
        &self,
        args: &Compare,
        changes: Option<&Changes>,
        escape: fn(&str) -> String,
        layout: fn(&Table) -> String,
    ) -> String {
        let show = |table: Table| layout(&table.escaped(escape));
        let is_sweep = args.files.is_empty() && self.sources.len() > 1;
        let puzzles = if is_sweep { "as below".into() } else { escape(&self.sources.join(", ")) };
        let limit = Seconds(args.time_limit);
        let mut parts = vec![
            show(self.scoreboard.summary()),
            format!("Puzzles: {puzzles}. Limit: {limit} each. Nodes and ratio are of medians.\n"),
        ];
        if is_sweep {
            parts.push("The median time in each set, with a star on the least:\n".into());
            parts.push(show(self.scoreboard.by_set(Standing::median)));
        }
        if let Some(changes) = changes {
            parts.push(
                "Since the baseline, over the puzzles that were finished both times:\n".into(),
            );
            parts.push(show(changes.table()));
        }
        parts.extend(self.scoreboard.footnote().map(|note| format!("{note}\n")));
        parts.join("\n")
    }
}

/// Prints the records of each puzzle as soon as its race is over.
pub(super) struct CsvStream {
    output: Output,
    has_started: bool,
}

#[derive(Serialize)]
struct CsvRow {
    puzzle: String,
    strategy: String,
    verdict: &'static str,
    seconds: f64,
    nodes: Option<u64>,
}

impl CsvStream {
    pub(super) fn new() -> Self {
        Self { output: Output::stdout(), has_started: false }
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.output.is_terminal()
    }

    pub(super) fn print(&mut self, puzzle: &str, trials: &[Trial]) -> Result<()> {
        let needs_header = !std::mem::replace(&mut self.has_started, true);
        let mut csv = csv::WriterBuilder::new().has_headers(needs_header).from_writer(Vec::new());
        for trial in trials {
            csv.serialize(CsvRow {
                puzzle: for_spreadsheets(puzzle),
                strategy: for_spreadsheets(trial.strategy),
                verdict: trial.verdict.name(),
                seconds: trial.time.as_secs_f64(),
                nodes: trial.counted_nodes(),
            })?;
        }
        self.output.print(String::from_utf8(csv.into_inner()?)?)?;
        self.output.flush()
    }
}

fn for_markdown(name: &str) -> String {
    let escape = |c: char| if r"\`*_[]<>|~&$".contains(c) { format!("\\{c}") } else { c.into() };
    printable(name).chars().map(escape).collect()
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. One
/// that splits on semicolons or tabs starts a cell in the middle of a name.
fn for_spreadsheets(name: &str) -> String {
    let as_text = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        format!("{}{cell}", if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
    };
    name.split_inclusive([';', '\t', '\n', '\r']).map(as_text).collect()
}
