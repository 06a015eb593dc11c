//! Records as JSON: an array of objects, one for each puzzle and strategy.

use std::io::{self, BufReader, Read};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};
use solver_core::Shape;

use super::scoreboard::Scoreboard;
use super::timing::Timing;
use super::trial::{Fingerprint, Trial, Verdict};

/// This holds about half a million records.
const MOST_MEGABYTES: u64 = 256;

/// A record as it is stored. Version 1 has the first five fields, and version 2 the first eight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) puzzle: String,
    pub(crate) strategy: String,
    verdict: String,
    seconds: f64,
    /// It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) nodes: Option<u64>,
    rows: Option<usize>,
    columns: Option<usize>,
    checksum: Option<u32>,
    #[serde(default)]
    samples: Vec<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
}

impl Saved {
    pub(crate) fn is_finished(&self) -> bool {
        self.verdict.parse().is_ok_and(|verdict: Verdict| verdict.is_finished())
    }

    pub(crate) fn timing(&self) -> Timing {
        let samples = if self.samples.is_empty() { &[self.seconds][..] } else { &self.samples };
        Timing::of(&Vec::from_iter(samples.iter().map(|&own| Duration::from_secs_f64(own))))
    }

    /// `None` in version 1.
    pub(crate) fn fingerprint(&self) -> Option<Fingerprint> {
        let shape = Shape::new(self.rows?, self.columns?).ok()?;
        Some(Fingerprint { shape, checksum: self.checksum? })
    }

    fn flaw(&self) -> Option<String> {
        let mut times = self.samples.iter().chain([&self.seconds]);
        match times.find(|&&time| Duration::try_from_secs_f64(time).is_err()) {
            Some(time) => Some(format!("{time} is no time")),
            None if self.verdict.parse::<Verdict>().is_ok() => None,
            None => Some(format!("{:?} is no verdict", self.verdict)),
        }
    }
}

impl Scoreboard {
    /// The records, as `shtirlits compare --format json` prints them. [`Baseline`] reads them.
    pub fn json(&self) -> String {
        let saved = |trial: &Trial| Saved {
            puzzle: trial.puzzle.clone(),
            strategy: trial.strategy.into(),
            verdict: trial.verdict.name().into(),
            seconds: trial.time.as_secs_f64(),
            nodes: trial.counted_nodes(),
            rows: Some(trial.content.shape.rows()),
            columns: Some(trial.content.shape.columns()),
            checksum: Some(trial.content.checksum),
            samples: trial.samples.iter().map(Duration::as_secs_f64).collect(),
            partial: self.is_partial,
        };
        let records = Vec::from_iter(self.trials().map(saved));
        serde_json::to_string_pretty(&records).expect("records are plain data") + "\n"
    }
}

/// Saved records, of this release or an earlier one, for [`Scoreboard::changes`] to compare with.
#[derive(Clone, Debug, Default)]
pub struct Baseline(pub(crate) Vec<Saved>);

impl Baseline {
    /// Reads what [`Scoreboard::json`] or `shtirlits compare --format json` wrote, up to 256 MB.
    pub fn read(json: impl Read) -> io::Result<Self> {
        let mut json = json.take(MOST_MEGABYTES << 20);
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(&mut json);
        let records = serde_json::from_reader::<_, Vec<Saved>>(BufReader::new(text));
        if json.limit() == 0 {
            return Err(io::Error::other(format!("it is over {MOST_MEGABYTES} MB")));
        }
        let records = records?;
        let flaw = records.iter().find_map(Saved::flaw);
        flaw.map_or(Ok(Self(records)), |flaw| Err(io::Error::new(io::ErrorKind::InvalidData, flaw)))
    }
}
