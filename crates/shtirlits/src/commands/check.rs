//! `check`: a drop-in for a testlib checker.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use shtirlits_judge::{Rejection, Ruling, read_saved, rule};
use solver_suite::Explanation;

use crate::args::Check;
use crate::input::{Input, is_dash};
use crate::output::{REFUTATION, is_same_file, refuse_precious};
use crate::status::tell;
use TestlibStatus::{Accepted, Failure, Malformed, WrongAnswer};

/// testlib's exit statuses.
#[derive(Clone, Copy)]
pub(crate) enum TestlibStatus {
    Accepted = 0,
    WrongAnswer = 1,
    Malformed = 2,
    Failure = 3,
}

impl From<TestlibStatus> for ExitCode {
    fn from(status: TestlibStatus) -> Self {
        Self::from(status as u8)
    }
}

struct Finding {
    status: TestlibStatus,
    message: String,
}

/// testlib spells its last option with one dash, which would be taken for five short ones.
pub(crate) fn respell(arguments: &mut [OsString]) {
    for word in arguments.iter_mut().take_while(|word| *word != "--") {
        if word == "-appes" || word == "-APPES" {
            *word = "--appes".into();
        }
    }
}

pub(crate) fn run(args: &Check) -> Result<TestlibStatus> {
    let failure = |error| Finding { status: Failure, message: format!("{error:#}") };
    let Some(report) = named(&args.report) else {
        let finding = examine(args)?;
        tell(finding.in_words());
        return Ok(finding.status);
    };
    let is_taken = files(args).any(|path| is_same_file(path, report));
    ensure!(!is_taken, "the report would replace {}", report.display());
    refuse_precious(report)?;

    let finding = examine(args).unwrap_or_else(failure);
    let text = if args.appes { finding.in_xml() } else { finding.message.trim_end().into() };
    fs::write(report, text).with_context(|| format!("cannot write to {}", report.display()))?;
    tell(format_args!("the verdict is in {}", report.display()));
    Ok(finding.status)
}

/// An empty argument stands for no file.
fn named(argument: &Option<PathBuf>) -> Option<&Path> {
    argument.as_deref().filter(|path| !path.as_os_str().is_empty())
}

fn files(args: &Check) -> impl Iterator<Item = &PathBuf> {
    [&args.input, &args.output].into_iter().chain(&args.answer)
}

fn examine(args: &Check) -> Result<Finding> {
    let from_stdin = files(args).filter(|path| is_dash(path)).count();
    ensure!(from_stdin < 2, "only one file can be standard input");
    let puzzle = Input::of_puzzles(&args.input, &args.cap)?.puzzle("check takes one puzzle")?;
    let read =
        |it: Input| read_saved(it.bytes, &puzzle).context(format!("cannot read {}", it.name));
    // It is the program's fault if it left no output.
    let output = match Input::open(&args.output) {
        Ok(output) => read(output)?,
        Err(why) => return Ok(Finding { status: Malformed, message: format!("{why:#}") }),
    };
    let reference = match named(&args.answer) {
        Some(path) => read(Input::open(path)?)?,
        None => String::new(),
    };

    let budget = args.limit.budget();
    let mut truth = None;
    // The test's own answer is never trusted. A problem with a checker needs none, so it is often empty.
    if !reference.trim().is_empty()
        && let Err(rejection) = rule(&puzzle, &reference, &mut truth, &budget)
    {
        bail!("the ANSWER file does not pass: {}", rejection.reason);
    }
    let Err(Rejection { ruling, reason, evidence }) = rule(&puzzle, &output, &mut truth, &budget)
    else {
        return Ok(Finding { status: Accepted, message: "ok".into() });
    };
    ensure!(ruling != Ruling::Unconfirmed, "{reason}");
    let message = match evidence.as_deref() {
        Some(Explanation::Solved(armies)) => format!("{REFUTATION}\n{armies}"),
        Some(Explanation::NoSolution(core)) => format!("{reason}\n{core}"),
        _ => reason,
    };
    let status = if ruling == Ruling::WrongAnswer { WrongAnswer } else { Malformed };
    Ok(Finding { status, message })
}

impl Finding {
    fn in_words(&self) -> String {
        let ruling = match self.status {
            WrongAnswer => "wrong answer: ",
            Malformed => "wrong output format: ",
            Accepted | Failure => "",
        };
        format!("{ruling}{}", self.message.trim_end())
    }

    /// The form that testlib writes under `-appes`. It stays ASCII, whatever encoding it declares.
    fn in_xml(&self) -> String {
        let outcome = match self.status {
            Accepted => "accepted",
            WrongAnswer => "wrong-answer",
            Malformed => "presentation-error",
            Failure => "fail",
        };
        let ascii = self.message.trim_end().replace(|c| !matches!(c, ' '..='~'), ".");
        let message = html_escape::encode_double_quoted_attribute(&ascii);
        format!(
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{message}</result>\n"
        )
    }
}
