//! Records as JSON: an array of objects, one for each puzzle and strategy.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use solver_core::Shape;

use super::scoreboard::Scoreboard;
use super::timing::Timing;
use super::trial::{Fingerprint, Trial, Verdict};

/// A record as it is stored. Version 1 ends at `nodes`, and version 2 at `checksum`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) puzzle: String,
    pub(crate) strategy: String,
    verdict: String,
    seconds: f64,
    /// It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<u32>,
    /// The seconds of each sample. In versions 1 and 2, `seconds` stands for the only one.
    #[serde(default)]
    samples: Vec<f64>,
    /// Whether the race was stopped before its end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
}

impl Saved {
    pub(super) fn of(trial: &Trial, partial: bool) -> Self {
        Self {
            puzzle: trial.puzzle.clone(),
            strategy: trial.strategy.into(),
            verdict: trial.verdict.name().into(),
            seconds: trial.time.as_secs_f64(),
            nodes: trial.counted_nodes(),
            rows: Some(trial.content.shape.rows()),
            columns: Some(trial.content.shape.columns()),
            checksum: Some(trial.content.checksum),
            samples: trial.samples.iter().map(Duration::as_secs_f64).collect(),
            partial,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.verdict.parse().is_ok_and(|verdict: Verdict| verdict.is_finished())
    }

    pub(crate) fn timing(&self) -> Timing {
        let samples = if self.samples.is_empty() { &[self.seconds][..] } else { &self.samples };
        let samples: Vec<Duration> = samples.iter().copied().map(Duration::from_secs_f64).collect();
        Timing::of(&samples)
    }

    /// `None` in version 1.
    pub(crate) fn fingerprint(&self) -> Option<Fingerprint> {
        let shape = Shape::new(self.rows?, self.columns?).ok()?;
        Some(Fingerprint { shape, checksum: self.checksum? })
    }

    /// What is wrong with a record that has been read, if anything.
    pub(super) fn flaw(&self) -> Option<String> {
        for &time in self.samples.iter().chain([&self.seconds]) {
            if Duration::try_from_secs_f64(time).is_err() {
                return Some(format!("{time} is no time"));
            }
        }
        if self.verdict.parse::<Verdict>().is_err() {
            return Some(format!("{:?} is no verdict", self.verdict));
        }
        None
    }
}

pub(super) fn in_json(records: &[Saved]) -> String {
    serde_json::to_string_pretty(records).expect("records are plain data") + "\n"
}

impl Scoreboard {
    /// The records, as `shtirlits compare --format json` prints them. [`Baseline`](crate::Baseline) reads
    /// them.
    pub fn json(&self) -> String {
        let records: Vec<Saved> =
            self.trials().map(|trial| Saved::of(trial, self.is_partial)).collect();
        in_json(&records)
    }
}
