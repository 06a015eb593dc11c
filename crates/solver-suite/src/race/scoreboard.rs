//! Many strategies' results on many puzzles.

use std::collections::BTreeMap;
use std::fmt;

use shtirlits_tables::Table;

use super::{Standing, Trial, Verdict};

#[derive(Clone, Debug)]
struct Run {
    puzzle: String,
    trial: Trial,
}

/// The trials of a comparison. It displays as a table with one row for each strategy.
#[derive(Clone, Debug, Default)]
pub struct Scoreboard {
    runs: Vec<Run>,
}

impl Scoreboard {
    /// Adds a trial, on the puzzle of this name.
    pub fn add(&mut self, puzzle: impl Into<String>, trial: Trial) {
        self.runs.push(Run { puzzle: puzzle.into(), trial });
    }

    /// Every trial, in the order added.
    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.runs.iter().map(|run| &run.trial)
    }

    /// How the strategy of this name did.
    pub fn standing(&self, strategy: &str) -> Standing {
        self.trials().filter(|trial| trial.strategy == strategy).collect()
    }

    /// The table as Markdown. The names of the puzzles are taken to be Markdown already.
    pub fn markdown(&self) -> String {
        self.table().markdown()
    }

    fn table(&self) -> Table {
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
                worst.map_or("-".into(), |run| run.puzzle.clone()),
            ]);
        }
        table
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table().plain())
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
