//! The command line's grammar and help.

mod common;
mod compare;
mod trace;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};
use solver_suite::{Shape, is_traced_by_default};

use crate::strategies::Strategies;
pub(crate) use common::{Cap, NamedCommand, Puzzles, Source};
use common::{Destination, Seeded, TimeLimit, jobs, named_command, path_or_empty, seconds, shape};
pub(crate) use compare::{Compare, CompareFormat};
pub(crate) use trace::{Trace, TraceFormat};

/// The grammar of [`Cli`], in which every option for a strategy takes just these.
pub(crate) fn grammar(strategies: &Strategies) -> clap::Command {
    let any = |option: Arg| option.value_parser(PossibleValuesParser::new(strategies.names()));
    let any_with_default =
        |option: Arg| any(option).required(false).default_value(strategies.default_name());
    let mut traced: Vec<&'static str> =
        strategies.names().filter(|name| is_traced_by_default(name)).collect();
    if traced.is_empty() {
        traced.push(strategies.default_name());
    }
    Cli::command().mut_subcommands(|command| match command.get_name() {
        "solve" => command.mut_arg("strategy", any_with_default),
        "hunt" => command.mut_arg("strategy", any_with_default).mut_arg("against", any),
        "compare" => command.mut_arg("strategies", any),
        "trace" => command.mut_arg("strategies", |option| any(option).default_values(&traced)),
        _ => command,
    })
}

/// Find the armies in a grid, given how many neighbours of each cell hold a larger one (SGU 125).
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  echo 3 1 2 1 1 2 1 1 1 0 | shtirlits solve
  shtirlits gen --size 1000 | shtirlits solve --stats -o answer.txt
  shtirlits compare --size 4 --family near-miss
  shtirlits judge ./my-solution"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print armies that fit the clues, or NO SOLUTION
    #[command(after_help = "\
A puzzle is a size line, N or R C, then the clues row by row. A bare grid, a list such as
[[0, 1], [1, 0]] and the form 01/10 are read too.

Examples:
  echo 3 1 2 1 1 2 1 1 1 0 | shtirlits solve
  shtirlits solve --batch --time-limit 1 puzzles.txt -o answers.txt")]
    Solve(Solve),
    /// Print the exact number of solutions of a narrow grid
    #[command(after_help = "\
A lower --max-army allows a wider grid. For a grid that is too large, the message names the limit.
The time grows with the square of the longer side.

Example:
  echo 3 1 2 1 1 2 1 1 1 0 | shtirlits count")]
    Count(Puzzles),
    /// Print every solution of a small grid, in dictionary order
    #[command(after_help = "Example:\n  shtirlits list 121/121/110 --limit 3")]
    List(List),
    /// Show why there is no solution: a few clues that cannot all hold
    #[command(after_help = "\
Examples:
  shtirlits gen --size 200 --family impossible | shtirlits explain
  shtirlits explain puzzle.txt --format dimacs | cadical")]
    Explain(Explain),
    /// Print the puzzle as DIMACS CNF, for any SAT solver
    #[command(after_help = "Example:\n  shtirlits gen --size 30 | shtirlits cnf | cadical")]
    Cnf(Source),
    /// Show why one strategy beats another: where its work went, and its first steps
    #[command(after_help = "\
Examples:
  shtirlits trace 01/21 --strategy pruned --steps 40
  shtirlits trace 030/303/012 -o why.html
  shtirlits gen --picture photo.jpg | shtirlits trace --strategy auto -o where.html")]
    Trace(Trace),
    /// Print seeded puzzles, the same on every platform and in every release, or that of a picture
    #[command(after_help = "\
Examples:
  shtirlits gen --size 4x200 --family smooth --seed 7 --count 10
  shtirlits gen --picture photo.jpg | shtirlits solve --format png -o recovered.png")]
    Gen(Gen),
    /// Race the strategies on your files, or on generated puzzles, and check every answer
    #[command(after_help = "\
Examples:
  shtirlits compare puzzles.txt --format csv
  shtirlits compare --size 4,8,16 --family smooth,near-miss -o race.html
  shtirlits compare --strategy auto --program mine=./solution --sat-solver 'cadical=cadical -q'
  shtirlits compare -o before.json; shtirlits compare --baseline before.json")]
    Compare(Compare),
    /// Climb towards the puzzle that takes a strategy the most nodes, and print it
    #[command(after_help = "\
Every answer is checked. At a wrong one it prints that puzzle, and ends with status 1.

Examples:
  shtirlits hunt --size 8 --strategy tiled > hard.txt
  shtirlits hunt --size 4 --strategy peel --against pruned
  shtirlits hunt --from 030/303/012 --strategy pruned")]
    Hunt(Hunt),
    /// Check one output, as a testlib checker does
    #[command(after_help = "\
Exit status: 0 accepted, 1 wrong answer, 2 malformed output, 3 the check itself failed.

Example:
  shtirlits check test.in my.out")]
    Check(Check),
    /// Run your solution to SGU 125 on a test set, and show its first failure
    #[command(after_help = "\
This is no sandbox: the program runs with your rights.

Examples:
  shtirlits judge ./my-solution
  shtirlits judge --memory-limit 65536 python3 solution.py
  shtirlits judge --tests my-puzzles.txt ./my-solution
  shtirlits judge --program a=./a --program b=./b --format csv")]
    Judge(Judge),
    /// Write the default test set as NAME.in and NAME.out; nothing is overwritten
    #[command(after_help = "Example:\n  shtirlits tests test --count 20")]
    Tests {
        /// The directory, which is made if need be
        dir: PathBuf,
        /// Write only so many, those that matter most [default: all]
        #[arg(long, value_name = "N")]
        count: Option<NonZeroUsize>,
    },
    /// Print a completion script
    #[command(after_help = "Example:\n  source <(shtirlits completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) puzzles: Puzzles,
    /// The strategy to use
    #[arg(long, value_name = "NAME")]
    pub(crate) strategy: String,
    /// Threads for the strategies that use them [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Report each puzzle's time and nodes on standard error
    #[arg(long)]
    pub(crate) stats: bool,
    #[command(flatten)]
    pub(crate) to: Destination<SolveFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum SolveFormat {
    /// As the judge wants it
    Text,
    /// One object a line
    Json,
    /// One grey pixel a cell; with no solution, nothing and status 1
    Png,
}

#[derive(Args)]
pub(crate) struct List {
    #[command(flatten)]
    pub(crate) source: Source,
    /// Print only the first so many [default: all]
    #[arg(long, value_name = "N")]
    pub(crate) limit: Option<NonZeroUsize>,
    #[command(flatten)]
    pub(crate) time: TimeLimit,
    /// text puts an empty line after each solution, and json prints one object a line
    #[arg(long, default_value = "text")]
    pub(crate) format: ListFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ListFormat {
    Text,
    Json,
}

#[derive(Args)]
pub(crate) struct Explain {
    #[command(flatten)]
    pub(crate) source: Source,
    #[command(flatten)]
    pub(crate) limit: TimeLimit,
    /// text draws the clues, json lists them, and dimacs gives them as clauses
    #[arg(long, default_value = "text")]
    pub(crate) format: ExplainFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ExplainFormat {
    Text,
    Json,
    Dimacs,
}

#[derive(Args)]
#[command(mut_arg("sizes", |size| size.required_unless_present("picture")))]
pub(crate) struct Gen {
    #[command(flatten)]
    pub(crate) seeded: Seeded,
    /// Make the puzzle whose armies are the brightness of this PNG or JPEG; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "Seeded")]
    pub(crate) picture: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) cap: Cap,
}

#[derive(Args)]
pub(crate) struct Hunt {
    /// The size of the grid
    #[arg(long, value_name = "N|RxC", value_parser = shape, required_unless_present = "from")]
    pub(crate) size: Option<Shape>,
    /// Start from this file or puzzle, and keep its size
    #[arg(long, value_name = "PUZZLE", conflicts_with = "size")]
    pub(crate) from: Option<PathBuf>,
    /// Look for the most nodes for each node of this strategy, which is where the other loses to it
    #[arg(long, value_name = "NAME")]
    pub(crate) against: Option<String>,
    /// The strategy to make work hard
    #[arg(long, value_name = "NAME")]
    pub(crate) strategy: String,
    /// The seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// End after this many puzzles
    #[arg(long, value_name = "K", default_value_t = solver_suite::Hunt::STEPS, value_parser = value_parser!(u64).range(1..))]
    pub(crate) steps: u64,
    /// End after this many nodes in all
    #[arg(long, value_name = "K", default_value_t = solver_suite::Hunt::NODES)]
    pub(crate) nodes: u64,
    #[command(flatten)]
    pub(crate) cap: Cap,
}

#[derive(Args)]
#[command(args_override_self = true)]
pub(crate) struct Check {
    /// The puzzle
    pub(crate) input: PathBuf,
    /// What the program printed
    #[arg(value_parser = path_or_empty())]
    pub(crate) output: PathBuf,
    /// The test's own answer, which is checked too, unless it is empty
    #[arg(value_parser = path_or_empty())]
    pub(crate) answer: Option<PathBuf>,
    /// Write the message to this file, unless the name is empty
    #[arg(value_parser = path_or_empty())]
    pub(crate) report: Option<PathBuf>,
    /// Write the report as testlib's XML; -appes does the same
    #[arg(long, requires = "report")]
    pub(crate) appes: bool,
    /// Taken as testlib takes it, and ignored
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    testset: Option<OsString>,
    /// Taken as testlib takes it, and ignored
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    group: Option<OsString>,
    #[command(flatten)]
    pub(crate) cap: Cap,
    #[command(flatten)]
    pub(crate) limit: TimeLimit,
}

#[derive(Args)]
pub(crate) struct Judge {
    /// CPU time for each test
    #[arg(long, value_name = "SECONDS", default_value = "0.25", value_parser = seconds)]
    pub(crate) time_limit: Duration,
    /// Peak resident memory for each test
    #[arg(long, value_name = "KB", default_value_t = 4096, value_parser = value_parser!(u64).range(1..))]
    pub(crate) memory_limit: u64,
    /// Go on to every input up to 2x2 and all 103,680 3x3 puzzles within the neighbour counts
    #[arg(long)]
    pub(crate) exhaustive: bool,
    /// Run your own tests instead: a file of puzzles, or a folder with *.in at any depth; - is standard input
    #[arg(long, value_name = "FILE|DIR", conflicts_with = "exhaustive")]
    pub(crate) tests: Option<PathBuf>,
    /// Run every test, list those that fail, and sum them up by kind
    #[arg(long)]
    pub(crate) keep_going: bool,
    /// Run so many tests at once; only for a program whose runs share no file
    #[arg(long, value_name = "N", default_value = "1", value_parser = jobs)]
    pub(crate) jobs: NonZeroUsize,
    /// How to report
    #[arg(long, default_value = "table")]
    pub(crate) format: JudgeFormat,
    /// Judge several programs in place of the one, and print a row for each
    #[arg(long = "program", value_name = "NAME=COMMAND", value_parser = named_command, conflicts_with = "command")]
    pub(crate) programs: Vec<NamedCommand>,
    /// The program and its arguments; options of judge go before it
    #[arg(trailing_var_arg = true, required_unless_present = "programs")]
    pub(crate) command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum JudgeFormat {
    Table,
    Json,
    Csv,
}
