//! The options and the kinds of value that several commands have.

use std::collections::HashSet;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use solver_suite::{Budget, Family, Generator, GridError, MAX_ARMY, Sets, Shape};

#[derive(Args)]
pub(crate) struct Source {
    /// A file, or a puzzle such as 030/303/012; - is standard input
    #[arg(default_value = "-", value_name = "PUZZLE")]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) cap: Cap,
}

#[derive(Args)]
pub(crate) struct Puzzles {
    #[command(flatten)]
    pub(crate) source: Source,
    #[command(flatten)]
    pub(crate) limit: TimeLimit,
    /// Read puzzle after puzzle, each starting on its own line
    #[arg(long)]
    pub(crate) batch: bool,
}

/// Seeded puzzles. Each command gives the size and the count their defaults.
#[derive(Args)]
pub(crate) struct Seeded {
    /// The sizes of the generated grids, parted by commas
    #[arg(long = "size", value_name = "N|RxC", value_delimiter = ',', value_parser = shape)]
    pub(crate) sizes: Vec<Shape>,
    /// The kinds of puzzle, parted by commas; each is made at every size
    #[arg(long = "family", value_name = "NAME", default_value = "uniform", value_delimiter = ',', value_parser = family())]
    pub(crate) families: Vec<Family>,
    /// The seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How many puzzles of each size and family
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    pub(crate) count: u64,
}

impl Seeded {
    /// Every family at the first size, then at the second, and so on. One that is named twice comes once.
    pub(crate) fn sets(&self, cap: &Cap) -> Result<Sets, GridError> {
        let mut sets = Sets::default();
        let mut seen = HashSet::new();
        for &size in &self.sizes {
            for &family in &self.families {
                let generator =
                    Generator::new(family, size, self.seed).with_max_army(cap.max_army)?;
                if seen.insert(generator.name()) {
                    sets = sets.with_generated(generator, self.count);
                }
            }
        }
        Ok(sets)
    }
}

#[derive(Args)]
pub(crate) struct Destination<Format: ValueEnum + Send + Sync + 'static> {
    /// The form of the results [default: the extension of -o, or else the first]
    #[arg(long)]
    pub(crate) format: Option<Format>,
    /// Write here instead of to standard output; a run that fails leaves the file as it was
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

impl<Format: ValueEnum + Copy + Send + Sync> Destination<Format> {
    pub(crate) fn format(&self) -> Format {
        self.format.or_else(|| self.format_of_extension()).unwrap_or(Format::value_variants()[0])
    }

    fn format_of_extension(&self) -> Option<Format> {
        let extension = self.output.as_ref()?.extension()?.to_str()?;
        let ignores_case = true;
        Format::from_str(extension, ignores_case).ok()
    }
}

#[derive(Args)]
pub(crate) struct Cap {
    /// The largest army allowed, from 0 to 9
    #[arg(long, value_name = "K", default_value_t = MAX_ARMY, value_parser = value_parser!(u8).range(..=i64::from(MAX_ARMY)))]
    pub(crate) max_army: u8,
}

#[derive(Args)]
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

fn family() -> impl TypedValueParser<Value = Family> {
    let names = PossibleValuesParser::new(Family::ALL.iter().map(|family| family.name()));
    names.map(|name| *Family::ALL.iter().find(|it| it.name() == name).expect("it is listed"))
}

pub(super) fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    match text.parse::<NonZeroUsize>() {
        Ok(jobs) if jobs.get() <= 256 => Ok(jobs),
        _ => Err("expected a number from 1 to 256"),
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(time)) if !time.is_zero() => Ok(time),
        _ => Err("expected a positive number of seconds, such as 0.25"),
    }
}

pub(super) fn shape(text: &str) -> Result<Shape, String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows), Ok(columns)) => Shape::new(rows, columns).map_err(|error| error.to_string()),
        _ => Err("expected N or RxC, such as 3 or 4x200".into()),
    }
}

#[derive(Clone)]
pub(crate) struct NamedCommand {
    pub(crate) name: String,
    /// The program and its arguments.
    pub(crate) words: Vec<OsString>,
}

pub(super) fn named_command(text: &str) -> Result<NamedCommand, &'static str> {
    const EXPECTED: &str = "expected NAME=COMMAND, such as mine=./solution";
    let (name, command) = text.split_once('=').ok_or(EXPECTED)?;
    let name = name.trim();
    let words =
        shlex::split(command).ok_or("the command ends inside a quote, or in a backslash")?;
    if name.is_empty() || words.is_empty() {
        return Err(EXPECTED);
    }
    Ok(NamedCommand { name: name.into(), words: words.into_iter().map(OsString::from).collect() })
}
