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
    let is_markdown = match args.to.format() {
        CompareFormat::Csv => return Ok(CSV_HEADER.to_owned() + &csv(&scores.trials)?),
        CompareFormat::Json => return Ok(scores.json()),
        CompareFormat::Html => {
            return Ok(match changes {
                Some(changes) => scores.html_with_changes(changes, args.tolerance),
                None => scores.html(),
            });
        }
        format => format == CompareFormat::Markdown,
    };
    let escape = if is_markdown { for_markdown } else { printable };
    let show =
        |table: Table| if is_markdown { table.escaped(escape).markdown() } else { table.plain() };
    let (sets, limit) = (scores.sets(), Seconds(args.time_limit));
    let is_sweep = args.files.is_empty() && sets.len() > 1;
    let puzzles = if is_sweep { "as below".into() } else { escape(&sets.join(", ")) };
    let setting =
        format!("Puzzles: {puzzles}. Limit: {limit} each. Nodes and ratio are of medians.\n");
    let mut parts = vec![show(scores.summary()), setting];
    if is_sweep {
        let [times, nodes] = scores.by_set().map(show);
        parts.push(format!(
            "The median time in each set:\n\n{times}\nThe median nodes in each set:\n\n{nodes}"
        ));
    }
    if let Some(changes) = changes {
        let title = "Since the baseline, on the puzzles that were finished there:\n".into();
        parts.extend([title, show(changes.table()), format!("{}\n", changes.unmatched)]);
    }
    parts.extend(scores.notes().map(|note| escape(note) + "\n"));
    Ok(parts.join("\n"))
}

/// Lines to go under [`CSV_HEADER`].
pub(super) fn csv(trials: &[Trial]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for trial in trials {
        let [puzzle, strategy] = [&trial.puzzle, trial.strategy].map(spreadsheet::as_text);
        let (verdict, seconds) = (trial.verdict.name(), trial.time.as_secs_f64());
        csv.serialize((puzzle, strategy, verdict, seconds, trial.counted_nodes()))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

fn for_markdown(name: &str) -> String {
    let escape = |c: char| if r"\`*_[]<>|~&$".contains(c) { format!("\\{c}") } else { c.into() };
    printable(name).chars().map(escape).collect()
}
