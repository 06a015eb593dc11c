//! Each strategy over all puzzles, and each set of puzzles by strategy.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::once;

use super::contest::{Entry, Rank};
use super::table::Table;
use crate::race::{Scoreboard, Trial};

const PARTIAL: &str = "PARTIAL RESULTS: the race was stopped before its last puzzle.";
const MARKS: &str = "± is the spread of the samples, and a lopsided one is a range in brackets. \
    * marks a winner, and tie those whose spreads overlap.";
const PROCESS: &str = "† The time is that of a whole process, with starting it.";

/// These serve the command line, and may change with it.
#[doc(hidden)]
impl Scoreboard {
    /// One row for each strategy.
    pub fn summary(&self) -> Table {
        let header =
            ["strategy", "finished", "median", "worst", "nodes", "ratio", "verdicts", "worst on"];
        let mut table = Table::new(header);
        let contest = self.whole_contest();
        for entry in &contest.entries {
            let Some(standing) = &entry.standing else { continue };
            let ratio = contest.leader().and_then(|leader| ratio(entry, leader));
            table.push([
                entry.entrant.into(),
                format!("{}/{}", entry.finished().len(), entry.trials().len()),
                standing.median().to_string(),
                standing.worst().to_string(),
                median_nodes(entry),
                ratio.unwrap_or("-".into()) + mark(entry.rank),
                verdict_counts(entry.trials()),
                standing.worst().trial.puzzle.clone(),
            ]);
        }
        table
    }

    /// The median times and the median nodes of the strategies, with one row for each set of puzzles.
    pub fn by_set(&self) -> [Table; 2] {
        let mut times = Table::new(once("puzzles").chain(self.strategies()));
        let mut nodes = times.clone();
        for set in self.contests_by(Trial::set) {
            times.push(once(set.key.to_owned()).chain(set.entries.iter().map(marked_median)));
            nodes.push(once(set.key.to_owned()).chain(set.entries.iter().map(median_nodes)));
        }
        [times, nodes]
    }

    /// What a reader needs to know beside the tables.
    pub fn notes(&self) -> impl Iterator<Item = &'static str> {
        let mut notes = Vec::new();
        if self.is_partial {
            notes.push(PARTIAL);
        }
        notes.push(MARKS);
        if self.trials().any(|trial| trial.is_process) {
            notes.push(PROCESS);
        }
        notes.into_iter()
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary().plain())
    }
}

fn ratio(entry: &Entry, leader: &Entry) -> Option<String> {
    if entry.entrant == leader.entrant {
        return Some("1".into());
    }
    entry.standing.as_ref()?.ratio_to(leader.standing.as_ref()?)
}

fn marked_median(entry: &Entry) -> String {
    match &entry.standing {
        Some(standing) => format!("{}{}", standing.median(), mark(entry.rank)),
        None => "-".into(),
    }
}

fn median_nodes(entry: &Entry) -> String {
    entry.median_nodes().map_or("-".into(), |count| count.to_string())
}

fn mark(rank: Rank) -> &'static str {
    match rank {
        Rank::Winner => " *",
        Rank::Tied => " tie",
        Rank::Behind => "",
    }
}

/// Such as `2 no-solution, 8 solved`.
fn verdict_counts(trials: &[&Trial]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for trial in trials {
        *counts.entry(trial.verdict.name()).or_default() += 1;
    }
    let parts: Vec<String> =
        counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    parts.join(", ")
}
