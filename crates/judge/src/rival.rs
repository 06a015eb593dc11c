//! Other people's programs and SAT solvers as entrants in a race. The judge's supervisor runs them.

use std::ffi::OsString;
use std::io::{self, BufWriter};
use std::time::Duration;

use shtirlits_cnf::write_dimacs;
use solver_suite::{Entrant, GiveUp, Outcome, Purpose, Puzzle, Reply, Verdict};
use tempfile::TempPath;

use crate::answer;
use crate::ruling::{Rejection, Ruling::WrongAnswer};
use crate::sat_reply::{self, malformed};
use crate::supervisor::{Program, Request, Rules, Run};

/// The clauses of a larger grid would fill over half a gigabyte.
const MOST_SAT_CELLS: usize = 512 * 512;

/// A rival may print this much, and more for each cell. That is far more than an answer takes, to
/// leave room for a SAT solver's comments.
const OUTPUT_BYTES: usize = 16 << 20;
const OUTPUT_BYTES_PER_CELL: usize = 256;

/// How a rival gets the puzzle, and gives its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// As under the judge: on standard input and output.
    Judge,
    /// As in the SAT Competition: a DIMACS file as the last argument, then `s` and `v` lines.
    Sat,
}

/// A rival that is ready to run.
#[derive(Debug)]
pub struct Outsider {
    name: &'static str,
    protocol: Protocol,
    program: Program,
}

impl Outsider {
    /// `command` is a program and its arguments.
    pub fn new(name: &'static str, protocol: Protocol, command: &[OsString]) -> io::Result<Self> {
        Ok(Self { name, protocol, program: Program::new(command)? })
    }

    fn outcome(&self, puzzle: &Puzzle, run: &Run) -> Result<Outcome, Verdict> {
        if run.has_overflowed {
            return Err(malformed("it is far too long"));
        }
        let exit = run.exit.as_ref().ok_or(Verdict::TimeLimit)?;
        match (self.protocol, exit.status) {
            (Protocol::Judge, Some(0)) => answer::read(puzzle, &run.stdout).map_err(in_a_race),
            (Protocol::Sat, Some(status)) if sat_reply::is_orderly(&run.stdout, status) => {
                sat_reply::read(puzzle, &run.stdout, status)
            }
            _ => {
                let said = if run.stderr.is_empty() { "" } else { ", and said:\n" };
                Err(Verdict::Crashed(format!("{}{said}{}", exit.in_words, run.stderr.trim_end())))
            }
        }
    }
}

impl Entrant for Outsider {
    fn name(&self) -> &'static str {
        self.name
    }

    fn run(&mut self, puzzle: &Puzzle, limit: Duration, _: Purpose) -> io::Result<Reply> {
        let cells = puzzle.shape().cells();
        if self.protocol == Protocol::Sat && cells > MOST_SAT_CELLS {
            let outcome = Ok(Outcome::Unknown(GiveUp::TooLarge));
            return Ok(Reply { outcome, time: Duration::ZERO, nodes: None });
        }
        let mut input = String::new();
        let mut clauses = None;
        match self.protocol {
            Protocol::Judge => input = puzzle.to_string(),
            Protocol::Sat => clauses = Some(dimacs_file(puzzle).map_err(cannot_write)?),
        }
        let request = Request {
            scratch_file: clauses.as_deref().map(Into::into),
            output_bytes: OUTPUT_BYTES + OUTPUT_BYTES_PER_CELL * cells,
            rules: Rules::Race(limit),
        };
        self.program.start(request, &input)?;
        let run = self.program.finish()?;
        Ok(Reply { outcome: self.outcome(puzzle, &run), time: run.wall_time, nodes: None })
    }
}

fn in_a_race(rejection: Rejection) -> Verdict {
    match rejection.ruling {
        WrongAnswer => Verdict::Wrong(format!("its armies do not fit: {}", rejection.reason)),
        _ => malformed(&rejection.reason),
    }
}

fn cannot_write(why: io::Error) -> io::Error {
    io::Error::other(format!("cannot write a file of clauses: {why}"))
}

fn dimacs_file(puzzle: &Puzzle) -> io::Result<TempPath> {
    let file = tempfile::Builder::new().prefix("shtirlits-").suffix(".cnf").tempfile()?;
    let mut out = BufWriter::new(file);
    write_dimacs(&puzzle.into(), &mut out)?;
    Ok(out.into_inner()?.into_temp_path())
}
