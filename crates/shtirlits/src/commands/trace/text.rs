//! A trace for the terminal. The sums come last, so that they stay on the screen.

use std::collections::BTreeSet;

use solver_core::{Outcome, Puzzle};
use solver_suite::{Table, grouped};

use super::record::{Run, Step};

pub(super) fn report(puzzle: &Puzzle, runs: &[Run]) -> String {
    let mut text = String::new();
    for run in runs.iter().filter(|run| !run.steps.is_empty()) {
        text +=
            &format!("The first steps of {}, with [ ] round a cell at fault:\n\n", run.strategy);
        text.extend((1..).zip(&run.steps).map(|(number, own)| step(number, own) + "\n"));
    }
    text += &sums(puzzle, runs).plain();
    text += "\n";
    text.extend(runs.iter().map(|run| format!("{}: {}\n", run.strategy, run.summary)));
    text
}

fn step(number: usize, Step { grid, action, reason, fault, .. }: &Step) -> String {
    let verdict = reason.as_ref().map_or("ok".into(), |reason| format!("no: {reason}"));
    let beside = [format!("{number}. {action}"), verdict];
    let (columns, mut text) = (grid[0].len(), String::new());
    for line in 0..grid.len().max(beside.len()) {
        let cells = (line * columns..).zip(grid.get(line).into_iter().flatten());
        let row = String::from_iter(cells.map(|(cell, army)| {
            let army = army.map_or(".".into(), |army| army.to_string());
            if *fault == Some(cell) { format!("[{army}]") } else { format!(" {army} ") }
        }));
        let words = beside.get(line).map_or("", String::as_str);
        text += format!("{row:0$}   {words}", 3 * columns).trim_end();
        text += "\n";
    }
    text
}

/// One column for each strategy.
fn sums(puzzle: &Puzzle, runs: &[Run]) -> Table {
    let row = |label: &str, cell: &dyn Fn(&Run) -> String| {
        Vec::from_iter([label.to_owned()].into_iter().chain(runs.iter().map(cell)))
    };
    let mut table = Table::new(row("", &|run| run.strategy.to_string()));
    table.push(row("outcome", &|run| match run.outcome {
        Outcome::Solved(_) => "solved".into(),
        Outcome::NoSolution => "no solution".into(),
        Outcome::Unknown(_) => "stopped".into(),
    }));
    table.push(row("nodes", &|run| grouped(run.nodes)));
    for line in 0..puzzle.shape().rows() {
        table.push(row(if line == 0 { "tries on each cell" } else { "" }, &|run| tries(run, line)));
    }
    for cut in BTreeSet::from_iter(runs.iter().flat_map(|run| run.cuts.keys())) {
        let fired = |run: &Run| run.cuts.get(cut).map_or("-".into(), |&times| grouped(times));
        table.push(row(&format!("cut: {cut}"), &fired));
    }
    table
}

/// One row of a strategy's tries, aligned with its other rows.
fn tries(run: &Run, line: usize) -> String {
    let aligned = |(column, &tries): (usize, &u64)| {
        let most = run.tries.iter().map(|row| row[column]).max().unwrap_or(0);
        format!("{:>1$}", grouped(tries), grouped(most).len())
    };
    format!("[{}]", Vec::from_iter(run.tries[line].iter().enumerate().map(aligned)).join(" "))
}
