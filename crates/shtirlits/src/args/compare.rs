//! The options of `compare`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::common::{Cap, Destination, NamedCommand, Seeded, named_command, seconds};

#[derive(Args)]
#[command(mut_arg("sizes", |size| size.default_value("3")))]
#[command(mut_arg("count", |count| count.default_value("10")))]
pub(crate) struct Compare {
    /// Files of one or more puzzles, or folders with *.in at any depth; - is standard input. With none, puzzles are generated
    #[arg(value_name = "FILE|DIR", conflicts_with = "Seeded")]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) seeded: Seeded,
    /// The strategies to race, parted by commas [default: all]
    #[arg(long = "strategy", value_name = "NAME", value_delimiter = ',')]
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
    /// Show what has changed since these records of --format json, and end with status 1 on a regression; -o may name them too
    #[arg(long, value_name = "RECORDS.json")]
    pub(crate) baseline: Option<PathBuf>,
    /// How far a strategy's nodes in any file, or any family at one size, may rise above the baseline
    #[arg(long, value_name = "PERCENT", default_value = "2", requires = "baseline", value_parser = percent)]
    pub(crate) tolerance: f64,
    #[command(flatten)]
    pub(crate) to: Destination<CompareFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum CompareFormat {
    /// A row for each strategy
    Table,
    /// The same as Markdown
    #[value(alias = "md")]
    Markdown,
    /// A line for each run
    Csv,
    /// A record for each run
    Json,
    /// One page with verdicts and plots
    Html,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(number) if number >= 0.0 => Ok(number),
        _ => Err("expected a percentage of 0 or more, such as 2"),
    }
}
