//! Each strategy over all puzzles, and each set of puzzles by strategy.

use std::collections::BTreeMap;
use std::iter::once;
use std::{fmt, ptr};

use super::standing::{Standing, leader};
use super::table::Table;
use crate::race::{Scoreboard, Trial};

/// These serve the command line, and may change with it.
#[doc(hidden)]
impl Scoreboard {
    /// One row for each strategy.
    pub fn summary(&self) -> Table {
        let all = Vec::from_iter(self.strategies().into_iter().map(|name| self.standing(name)));
        let header =
            ["strategy", "finished", "median", "worst", "nodes", "ratio", "verdicts", "worst on"];
        let (mut table, leader) = (Table::new(header), leader(&all));
        for own in &all {
            let ratio =
                |best: &_| if ptr::eq(best, own) { Some("1".into()) } else { own.ratio_to(best) };
            table.push([
                own.worst().trial.strategy.into(),
                format!("{}/{}", own.finished().len(), own.trials.len()),
                own.median().to_string(),
                own.worst().to_string(),
                own.nodes(),
                leader.and_then(ratio).unwrap_or("-".into()) + own.mark(&all),
                verdict_counts(&own.trials),
                own.worst().trial.puzzle.clone(),
            ]);
        }
        table
    }

    /// The median times and the median nodes of the strategies, with one row for each set of puzzles.
    /// All must have had the same puzzles.
    pub fn by_set(&self) -> [Table; 2] {
        let strategies = self.strategies();
        let [mut times, mut nodes] =
            [(); 2].map(|()| Table::new(["puzzles"].iter().chain(&strategies)));
        for set in self.sets() {
            let standing =
                |name| Standing::new(self.trials_of(name).filter(|own| own.set() == set));
            let all = Vec::from_iter(strategies.iter().filter_map(|name| standing(name)));
            let time = |own: &Standing| format!("{}{}", own.median(), own.mark(&all));
            times.push(once(set.to_owned()).chain(all.iter().map(time)));
            nodes.push(once(set.to_owned()).chain(all.iter().map(Standing::nodes)));
        }
        [times, nodes]
    }

    /// What a reader needs to know beside the tables.
    pub fn notes(&self) -> impl Iterator<Item = &'static str> {
        let partial = "PARTIAL RESULTS: the race was stopped before its last puzzle.";
        let marks = "± is the spread of the samples. * marks a winner, and tie those whose spreads overlap.";
        let process = "† The time is that of a whole process, with starting it.";
        let has_process = self.trials().any(|trial| trial.is_process);
        let notes = [(self.is_partial, partial), (true, marks), (has_process, process)];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary().plain())
    }
}

/// Such as `2 no-solution, 8 solved`.
fn verdict_counts(trials: &[&Trial]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    trials.iter().for_each(|own| *counts.entry(own.verdict.name()).or_default() += 1);
    Vec::from_iter(counts.iter().map(|(verdict, count)| format!("{count} {verdict}"))).join(", ")
}
