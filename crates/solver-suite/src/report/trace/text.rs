//! A trace for the terminal. The sums come last, so that they stay on the screen.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::iter::once;

use solver_core::Outcome;

use super::steps::{Grid, Step};
use super::tries::{Tries, block_for};
use super::{Search, Trace};
use crate::report::numbers::grouped;
use crate::report::table::{Table, printable};

/// The tries on a large grid are summed in so many blocks each way.
const MOST_BLOCKS: usize = 4;

impl Trace {
    /// Writes the steps of each strategy, and then a table of their work.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let shape = self.puzzle.shape();
        for search in self.searches.iter().filter(|search| !search.steps.is_empty()) {
            writeln!(
                out,
                "The first steps of {}, with [ ] round a cell at fault:\n",
                search.strategy
            )?;
            for (number, (step, grid)) in (1..).zip(search.steps.replay(shape.cells())) {
                write_step(out, number, step, &grid, shape.columns())?;
            }
        }
        writeln!(out, "{}", self.sums().plain())?;
        for search in &self.searches {
            writeln!(out, "{}: {}", search.strategy, printable(&search.summary))?;
        }
        Ok(())
    }

    /// One column for each strategy.
    fn sums(&self) -> Table {
        let mut table = Table::new(self.row("", |search| search.strategy.into()));
        table.push(self.row("outcome", |search| outcome_in_brief(&search.outcome).into()));
        table.push(self.row("nodes", |search| grouped(search.nodes)));
        self.add_tries(&mut table);
        self.add_counts(&mut table, "cut: ", |search| &search.cuts);
        self.add_counts(&mut table, "", |search| &search.counters);
        table
    }

    fn row(&self, label: &str, cell: impl Fn(&Search) -> String) -> Vec<String> {
        once(label.to_owned()).chain(self.searches.iter().map(cell)).collect()
    }

    fn add_tries(&self, table: &mut Table) {
        let block = block_for(self.puzzle.shape(), MOST_BLOCKS);
        let mut label = if self.is_small() {
            "tries on each cell".into()
        } else {
            format!("tries in each {block} block")
        };
        let mut columns = Vec::new();
        for search in &self.searches {
            let tries =
                if self.is_small() { search.tries.clone() } else { search.tries.in_blocks(block) };
            columns.push(if search.has_spoken { aligned_rows(&tries) } else { vec!["-".into()] });
        }
        for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            let cells = columns.iter().map(|rows| rows.get(line).cloned().unwrap_or_default());
            table.push(once(label).chain(cells));
            label = String::new();
        }
    }

    /// One row for each name that any strategy has among these counts.
    fn add_counts(
        &self,
        table: &mut Table,
        prefix: &str,
        counts: fn(&Search) -> &BTreeMap<&'static str, u64>,
    ) {
        let names: BTreeSet<_> =
            self.searches.iter().flat_map(|search| counts(search).keys()).collect();
        for name in names {
            let count = |search: &Search| {
                counts(search).get(name).map_or("-".into(), |&count| grouped(count))
            };
            table.push(self.row(&format!("{prefix}{name}"), count));
        }
    }
}

fn outcome_in_brief(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::NoSolution => "no solution",
        Outcome::Unknown(_) => "stopped",
    }
}

fn aligned_rows(tries: &Tries) -> Vec<String> {
    let mut widths = vec![0; tries.shape.columns()];
    for row in tries.rows() {
        for (width, &count) in widths.iter_mut().zip(row) {
            *width = grouped(count).len().max(*width);
        }
    }
    let aligned = |row: &[u64]| {
        let counts: Vec<String> = row
            .iter()
            .zip(&widths)
            .map(|(&count, &width)| format!("{:>width$}", grouped(count)))
            .collect();
        format!("[{}]", counts.join(" "))
    };
    tries.rows().map(aligned).collect()
}

/// The grid, with the move and its verdict beside its first two rows.
fn write_step(
    out: &mut dyn Write,
    number: usize,
    step: &Step,
    grid: &Grid,
    columns: usize,
) -> io::Result<()> {
    let verdict = step.reason.as_ref().map_or("ok".into(), |reason| format!("no: {reason}"));
    let beside = [format!("{number}. {}", step.action), verdict];
    let rows = grid.len() / columns;
    for line in 0..rows.max(beside.len()) {
        let mut text = String::new();
        for cell in line * columns..(line + 1) * columns {
            let army = match grid.get(cell) {
                Some(Some(army)) => army.to_string(),
                Some(None) => ".".into(),
                None => " ".into(),
            };
            text +=
                &if step.fault == Some(cell) { format!("[{army}]") } else { format!(" {army} ") };
        }
        if let Some(words) = beside.get(line) {
            text += "   ";
            text += words;
        }
        writeln!(out, "{}", text.trim_end())?;
    }
    writeln!(out)
}
