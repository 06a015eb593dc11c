//! `check`: a drop-in for a testlib checker.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use shtirlits_judge::{Ruling, read_saved, rule};

use crate::args::Check;
use crate::input::{Input, is_dash};
use crate::status::tell;

/// testlib's exit statuses.
#[derive(Clone, Copy)]
pub(crate) enum TestlibStatus {
    Accepted = 0,
    WrongAnswer = 1,
    Malformed = 2,
    Failure = 3,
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
    let failure = |error| Finding { status: TestlibStatus::Failure, message: format!("{error:#}") };
    let Some(report) = named(&args.report) else {
        let finding = examine(args)?;
        tell(finding.in_words());
        return Ok(finding.status);
    };
    let mut files = [&args.input, &args.output].into_iter().chain(&args.answer);
    let is_report = |path: &_| same_file::is_same_file(path, report).unwrap_or(false);
    ensure!(
        !report.is_file() || !files.any(is_report),
        "the report would replace {}",
        report.display()
    );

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

fn examine(args: &Check) -> Result<Finding> {
    let paths = [&args.input, &args.output].into_iter().chain(&args.answer);
    ensure!(paths.filter(|path| is_dash(path)).count() < 2, "only one file can be standard input");
    let puzzle =
        Input::of_puzzles(&args.input)?.puzzle(args.cap.max_army, "check takes one puzzle")?;
    let read = |Input { name, bytes }| {
        read_saved(bytes, &puzzle).with_context(|| format!("cannot read {name}"))
    };
    // It is the program's fault if it left no output.
    let output = match Input::open(&args.output) {
        Ok(output) => read(output)?,
        Err(error) => {
            return Ok(Finding { status: TestlibStatus::Malformed, message: format!("{error:#}") });
        }
    };
    let reference = named(&args.answer).map(|path| read(Input::open(path)?)).transpose()?;
    // A problem with a checker needs no answers, so its answer files are often empty.
    let reference = reference.filter(|text| !text.trim().is_empty());
    let (status, message) =
        match rule(&puzzle, &output, reference.as_deref(), &args.limit.budget())? {
            Ruling::Accepted => (TestlibStatus::Accepted, "ok".into()),
            Ruling::WrongArmies(why, None) => (TestlibStatus::WrongAnswer, why),
            Ruling::WrongArmies(why, Some(core)) => {
                (TestlibStatus::WrongAnswer, format!("{why}\n{core}"))
            }
            Ruling::Refuted(armies) => (
                TestlibStatus::WrongAnswer,
                format!("it says NO SOLUTION, but these armies fit:\n{armies}"),
            ),
            Ruling::Malformed(why) => (TestlibStatus::Malformed, why),
        };
    Ok(Finding { status, message })
}

impl Finding {
    fn in_words(&self) -> String {
        let verdict = match self.status {
            TestlibStatus::WrongAnswer => "wrong answer: ",
            TestlibStatus::Malformed => "wrong output format: ",
            TestlibStatus::Accepted | TestlibStatus::Failure => "",
        };
        format!("{verdict}{}", self.message.trim_end())
    }

    /// The form that testlib writes under `-appes`. It stays ASCII, whatever encoding it declares.
    fn in_xml(&self) -> String {
        let outcome = match self.status {
            TestlibStatus::Accepted => "accepted",
            TestlibStatus::WrongAnswer => "wrong-answer",
            TestlibStatus::Malformed => "presentation-error",
            TestlibStatus::Failure => "fail",
        };
        let ascii = self.message.trim_end().replace(|c| !matches!(c, ' '..='~'), ".");
        let message = html_escape::encode_double_quoted_attribute(&ascii);
        format!(
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{message}</result>\n"
        )
    }
}
