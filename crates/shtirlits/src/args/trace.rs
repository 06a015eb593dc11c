//! The options of `trace`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use serde::Serialize;

use super::common::{Source, format_of, seconds};

#[derive(Args)]
pub(crate) struct Trace {
    #[command(flatten)]
    pub(crate) source: Source,
    /// The strategies to trace, parted by commas
    #[arg(
        long = "strategy",
        value_name = "NAME",
        value_delimiter = ',',
        default_value = "naive,row-lag,pruned,peel"
    )]
    pub(crate) strategies: Vec<Traceable>,
    /// How many of the first nodes to show one by one [default: 5, or 500 on the page]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1_000_000))]
    pub(crate) steps: Option<u32>,
    /// Cut each strategy off after this long [default: after 50,000,000 nodes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// html is one page with heat maps and a player [default: the extension of -o, or else text]
    #[arg(long)]
    format: Option<TraceFormat>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

impl Trace {
    pub(crate) fn format(&self) -> TraceFormat {
        self.format.or_else(|| format_of(self.output.as_deref())).unwrap_or(TraceFormat::Text)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Traceable {
    Naive,
    RowLag,
    Pruned,
    Peel,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum TraceFormat {
    Text,
    Json,
    Html,
}
