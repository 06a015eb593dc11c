//! The options of `compare`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use solver_suite::{Family, Shape};

use super::common::{Cap, family, format_of, seconds, shape, strategy_names};

#[derive(Args)]
pub(crate) struct Compare {
    /// Files of one or more puzzles; - is standard input. With none, puzzles are generated
    #[arg(value_name = "FILE", conflicts_with_all = ["sizes", "families", "seed", "count"])]
    pub(crate) files: Vec<PathBuf>,
    /// The sizes of the generated grids, parted by commas
    #[arg(long = "size", value_name = "N|RxC", default_value = "3", value_delimiter = ',', value_parser = shape)]
    pub(crate) sizes: Vec<Shape>,
    /// The kinds of puzzle, parted by commas; each is raced at every size
    #[arg(long = "family", value_name = "NAME", default_value = "uniform", value_delimiter = ',', value_parser = family())]
    pub(crate) families: Vec<Family>,
    /// The seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How many puzzles to generate of each size and family
    #[arg(long, value_name = "K", default_value_t = 10, value_parser = value_parser!(u64).range(1..))]
    pub(crate) count: u64,
    /// The strategies to race, parted by commas [default: all]
    #[arg(long = "strategy", value_name = "NAME", value_delimiter = ',', value_parser = strategy_names())]
    pub(crate) strategies: Vec<String>,
    /// Also race a program that reads the puzzle on standard input and prints an answer
    #[arg(long = "program", value_name = "NAME=COMMAND", value_parser = named_command)]
    pub(crate) programs: Vec<NamedCommand>,
    /// Also race a SAT solver, which gets the path of a DIMACS file as its last argument
    #[arg(long = "sat-solver", value_name = "NAME=COMMAND", value_parser = named_command)]
    pub(crate) sat_solvers: Vec<NamedCommand>,
    #[command(flatten)]
    pub(crate) cap: Cap,
    /// The time that each strategy gets for each puzzle
    #[arg(long, value_name = "SECONDS", default_value = "0.25", value_parser = seconds)]
    pub(crate) time_limit: Duration,
    /// Show what has changed since these records of --format json, and end with status 1 on a regression
    #[arg(long, value_name = "RECORDS.json")]
    pub(crate) baseline: Option<PathBuf>,
    /// How far a strategy's nodes in any file, or any family at one size, may rise above the baseline
    #[arg(long, value_name = "PERCENT", default_value = "2", requires = "baseline", value_parser = percent)]
    pub(crate) tolerance: f64,
    /// table and markdown sum up each strategy; html adds verdicts and plots; csv and json list every run
    /// [default: the extension of -o, or else table]
    #[arg(long)]
    format: Option<CompareFormat>,
    /// Write here instead of to standard output; it may be the baseline, which a failing run leaves as it was
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

impl Compare {
    pub(crate) fn format(&self) -> CompareFormat {
        self.format.or_else(|| format_of(self.output.as_deref())).unwrap_or(CompareFormat::Table)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum CompareFormat {
    Table,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
    Html,
}

#[derive(Clone)]
pub(crate) struct NamedCommand {
    pub(crate) name: String,
    /// The program and its arguments.
    pub(crate) words: Vec<OsString>,
}

fn named_command(text: &str) -> Result<NamedCommand, &'static str> {
    const EXPECTED: &str = "expected NAME=COMMAND, such as mine=./solution";
    let (name, command) = text.split_once('=').ok_or(EXPECTED)?;
    let words =
        shlex::split(command).ok_or("the command ends inside a quote, or in a backslash")?;
    if name.trim().is_empty() || words.is_empty() {
        return Err(EXPECTED);
    }
    Ok(NamedCommand {
        name: name.trim().into(),
        words: words.into_iter().map(Into::into).collect(),
    })
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|&number: &f64| number >= 0.0)
        .ok_or("expected a percentage of 0 or more, such as 2")
}
