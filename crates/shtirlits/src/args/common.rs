//! The options and the kinds of value that several commands have.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use solver_suite::{Budget, Family, MAX_ARMY, Shape, strategies};

#[derive(Args, PartialEq)]
pub(crate) struct Source {
    /// A file, or a puzzle such as 030/303/012; - is standard input
    #[arg(default_value = "-", value_name = "PUZZLE")]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) cap: Cap,
}

#[derive(Args, PartialEq)]
pub(crate) struct Puzzles {
    #[command(flatten)]
    pub(crate) source: Source,
    #[command(flatten)]
    pub(crate) limit: TimeLimit,
    /// Read puzzle after puzzle, each starting on its own line
    #[arg(long)]
    pub(crate) batch: bool,
}

#[derive(Args, PartialEq)]
pub(crate) struct Cap {
    /// The largest army allowed, from 0 to 9
    #[arg(long, value_name = "K", default_value_t = MAX_ARMY, value_parser = value_parser!(u8).range(..=i64::from(MAX_ARMY)))]
    pub(crate) max_army: u8,
}

#[derive(Args, PartialEq)]
pub(crate) struct TimeLimit {
    /// Give up on a puzzle after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
}

impl TimeLimit {
    pub(crate) fn budget(&self) -> Budget {
        self.time_limit.map_or_else(Budget::default, |time| Budget::default().with_time(time))
    }
}

/// clap's own parser refuses an empty path, which a testlib checker takes.
pub(super) fn path_or_empty() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(PathBuf::from)
}

pub(super) fn strategy_names() -> PossibleValuesParser {
    strategies().iter().map(|solver| solver.name()).into()
}

pub(super) fn family() -> impl TypedValueParser<Value = Family> {
    let names = PossibleValuesParser::new(Family::ALL.iter().map(|family| family.name()));
    names.try_map(|name| {
        Family::ALL.iter().copied().find(|family| family.name() == name).ok_or("no such family")
    })
}

pub(super) fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= 256);
    jobs.ok_or("expected a number from 1 to 256")
}

/// The format that the extension of an output file names, in any letter case.
pub(super) fn format_of<Format: ValueEnum>(output: Option<&Path>) -> Option<Format> {
    Format::from_str(output?.extension()?.to_str()?, true).ok()
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds, such as 0.25")
}

pub(super) fn shape(text: &str) -> Result<Shape, String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows), Ok(columns)) => Shape::new(rows, columns).map_err(|error| error.to_string()),
        _ => Err("expected N or RxC, such as 3 or 4x200".into()),
    }
}
