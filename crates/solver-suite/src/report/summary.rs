//! Each strategy over all puzzles, and each set of puzzles by strategy.

use std::collections::BTreeMap;
use std::fmt;

use super::standing::{Lead, Standing};
use super::table::Table;
use crate::race::{Record, Scoreboard, distinct};

impl Scoreboard {
    /// One row for each strategy.
    #[doc(hidden)]
    pub fn summary(&self) -> Table {
        let strategies = self.strategies();
        let standings = Vec::from_iter(strategies.iter().map(|name| self.standing(name)));
        let lead = Lead::among(standings.iter());
        let mut table = Table::new([
            "strategy", "finished", "median", "worst", "nodes", "ratio", "verdicts", "worst on",
        ]);
        for (name, standing) in strategies.into_iter().zip(&standings) {
            let records = Vec::from_iter(self.records_of(name));
            let worst = records.iter().find(|own| std::ptr::eq(&own.trial, standing.worst().trial));
            let ratio = lead.as_ref().map_or("-".into(), |lead| match lead.leader {
                leader if std::ptr::eq(leader, standing) => format!("1{}", lead.mark(standing)),
                leader => standing.ratio_to(leader) + lead.mark(standing),
            });
            table.push([
                name.into(),
                format!("{}/{}", standing.finished().len(), records.len()),
                standing.median().to_string(),
                standing.worst().to_string(),
                standing.nodes(),
                ratio,
                verdict_counts(&records),
                worst.map(|record| record.puzzle.clone()).unwrap_or_default(),
            ]);
        }
        table
    }

    /// The median time of each strategy, with one row for each set of puzzles.
    #[doc(hidden)]
    pub fn times_by_set(&self) -> Table {
        self.by_set(|own, mark| format!("{}{mark}", own.median()))
    }

    /// The same for the median nodes.
    #[doc(hidden)]
    pub fn nodes_by_set(&self) -> Table {
        self.by_set(|own, _| own.nodes())
    }

    /// `cell` gets a strategy's standing in one set, and its mark if it wins there.
    fn by_set(&self, cell: impl Fn(&Standing, &str) -> String) -> Table {
        let strategies = self.strategies();
        let mut table = Table::new(["puzzles"].iter().chain(&strategies));
        for set in distinct(self.records.iter().map(Record::set)) {
            let standing = |name: &&str| {
                let own = self.records_of(name).filter(|own| own.set() == set);
                Standing::new(own.map(|own| &own.trial))
            };
            let standings = Vec::from_iter(strategies.iter().map(standing));
            let lead = Lead::among(standings.iter().flatten());
            let cell = |own: &Standing| cell(own, lead.as_ref().map_or("", |lead| lead.mark(own)));
            let cells = standings.iter().map(|own| own.as_ref().map_or("-".into(), cell));
            table.push([set.to_owned()].into_iter().chain(cells));
        }
        table
    }

    /// What a reader needs to know beside the tables.
    #[doc(hidden)]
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
fn verdict_counts(records: &[&Record]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    records.iter().for_each(|own| *counts.entry(own.trial.verdict.name()).or_default() += 1);
    Vec::from_iter(counts.iter().map(|(verdict, count)| format!("{count} {verdict}"))).join(", ")
}
