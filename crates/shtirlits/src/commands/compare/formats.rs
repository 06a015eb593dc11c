//! The results of `compare`, in each of its formats.

use anyhow::Result;
use solver_suite::{Changes, Scoreboard, Seconds, Table, Trial};

use crate::args::{Compare, CompareFormat};
use crate::output::printable;

pub(super) const CSV_HEADER: &str = "puzzle,strategy,verdict,seconds,nodes\n";

/// Any format but CSV, which is written puzzle by puzzle.
pub(super) fn render(
    scoreboard: &Scoreboard,
    args: &Compare,
    sets: &[String],
    changes: Option<&Changes>,
) -> String {
    let is_markdown = match args.format() {
        CompareFormat::Json => return scoreboard.json(),
        CompareFormat::Html => {
            return scoreboard.html() + &changes.map(Changes::html).unwrap_or_default();
        }
        format => format == CompareFormat::Markdown,
    };
    let escape = if is_markdown { for_markdown } else { printable };
    let layout = if is_markdown { Table::markdown } else { Table::plain };
    let show = |table: Table| layout(&table.escaped(escape));

    let is_sweep = args.files.is_empty() && sets.len() > 1;
    let puzzles = if is_sweep { "as below".into() } else { escape(&sets.join(", ")) };
    let limit = Seconds(args.time_limit);
    let mut parts = vec![
        show(scoreboard.summary()),
        format!("Puzzles: {puzzles}. Limit: {limit} each. Nodes and ratio are of medians.\n"),
    ];
    if is_sweep {
        parts.extend(["The median time in each set:\n".into(), show(scoreboard.times_by_set())]);
        parts.extend(["The median nodes in each set:\n".into(), show(scoreboard.nodes_by_set())]);
    }
    if let Some(changes) = changes {
        let title = "Since the baseline, on the puzzles that were finished there:\n".into();
        parts.extend([title, show(changes.table()), changes.unmatched() + "\n"]);
    }
    parts.extend(scoreboard.notes().map(|note| escape(note) + "\n"));
    parts.join("\n")
}

/// The records of one puzzle, under [`CSV_HEADER`].
pub(super) fn csv(puzzle: &str, trials: &[Trial]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for trial in trials {
        let [puzzle, strategy] = [puzzle, trial.strategy].map(for_spreadsheets);
        let (verdict, seconds) = (trial.verdict.name(), trial.time.as_secs_f64());
        csv.serialize((puzzle, strategy, verdict, seconds, trial.counted_nodes()))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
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
