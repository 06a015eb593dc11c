//! A trace as JSON: an array with one object for each strategy.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use solver_core::{Outcome, Shape};

use super::steps::Steps;
use super::{Search, Trace};

#[derive(Serialize)]
struct SearchForm<'a> {
    strategy: &'a str,
    about: &'a str,
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    armies: Option<Vec<&'a [u8]>>,
    finished: bool,
    nodes: u64,
    summary: &'a str,
    tries: Vec<&'a [u64]>,
    cuts: &'a BTreeMap<&'static str, u64>,
    counters: &'a BTreeMap<&'static str, u64>,
    steps: StepsForm<'a>,
}

/// Each step gets its whole grid only as it is written.
struct StepsForm<'a> {
    steps: &'a Steps,
    shape: Shape,
}

#[derive(Serialize)]
struct StepForm<'a> {
    grid: Vec<Vec<Option<u8>>>,
    cells: &'a [usize],
    #[serde(rename = "move")]
    action: &'a str,
    reason: Option<&'a str>,
    fault: Option<usize>,
}

impl Serialize for StepsForm<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.steps.replay(self.shape.cells()).map(|(step, grid)| StepForm {
            grid: grid.chunks(self.shape.columns()).map(<[_]>::to_vec).collect(),
            cells: &step.cells,
            action: &step.action,
            reason: step.reason.as_deref(),
            fault: step.fault,
        }))
    }
}

impl Trace {
    /// Writes it on one line.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let searches: Vec<SearchForm> =
            self.searches.iter().map(|search| self.form_of(search)).collect();
        serde_json::to_writer(&mut *out, &searches)?;
        writeln!(out)
    }

    fn form_of<'a>(&self, search: &'a Search) -> SearchForm<'a> {
        let verdict = match search.outcome {
            Outcome::Solved(_) => "solved",
            Outcome::NoSolution => "no-solution",
            Outcome::Unknown(_) => "unknown",
        };
        SearchForm {
            strategy: search.strategy,
            about: search.about,
            verdict,
            armies: search.outcome.armies().map(|armies| armies.rows().collect()),
            finished: !matches!(search.outcome, Outcome::Unknown(_)),
            nodes: search.nodes,
            summary: &search.summary,
            tries: search.tries.rows().collect(),
            cuts: &search.cuts,
            counters: &search.counters,
            steps: StepsForm { steps: &search.steps, shape: self.puzzle.shape() },
        }
    }
}
