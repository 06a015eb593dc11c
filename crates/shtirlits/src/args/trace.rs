//! The options of `trace`.

use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};

use super::common::{Destination, Source, seconds};

#[derive(Args)]
pub(crate) struct Trace {
    #[command(flatten)]
    pub(crate) source: Source,
    /// The strategies to trace, parted by commas
    #[arg(long = "strategy", value_name = "NAME", value_delimiter = ',')]
    pub(crate) strategies: Vec<String>,
    /// How many of the first nodes to show one by one, on a grid of up to 64 cells [default: 5, or 500 on the page]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1_000_000))]
    pub(crate) steps: Option<u32>,
    /// Cut each strategy off after this long [default: after 50,000,000 nodes, or 100 for each cell]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    #[command(flatten)]
    pub(crate) to: Destination<TraceFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum TraceFormat {
    /// The steps, and a table of the work
    Text,
    /// An object for each strategy
    Json,
    /// One page with heat maps and a player
    Html,
}
