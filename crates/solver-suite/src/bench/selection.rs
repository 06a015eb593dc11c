//! What the arguments ask for. Criterion reads them too, but keeps what it read to itself, and the
//! filter is needed before any puzzle is made or checked.

use criterion::Criterion;
use regex::Regex;

/// Criterion's options that take no value. All others take one.
const SWITCHES: [&str; 16] = [
    "--bench",
    "--discard-baseline",
    "--exact",
    "--ignored",
    "--include-ignored",
    "--list",
    "--nocapture",
    "--noplot",
    "--quick",
    "--quiet",
    "--show-output",
    "--test",
    "--verbose",
    "--",
    "-n",
    "-v",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    List,
    /// Each benchmark runs once, as under `cargo test`.
    Test,
    Time,
}

enum Filter {
    Everything,
    Nothing,
    Exact(String),
    Pattern(Regex),
}

pub(super) struct Selection {
    pub(super) mode: Mode,
    filter: Filter,
    baseline: Option<String>,
}

impl Selection {
    pub(super) fn new(mut arguments: impl Iterator<Item = String>) -> Self {
        let (mut switches, mut text, mut baseline) = (Vec::new(), None, None);
        while let Some(argument) = arguments.next() {
            if SWITCHES.contains(&argument.as_str()) {
                switches.push(argument);
            } else if argument.starts_with('-') {
                let (option, attached) = split_option(&argument);
                let value = attached.map(str::to_owned).or_else(|| arguments.next());
                if matches!(option, "--baseline" | "-b") {
                    baseline = value;
                }
            } else {
                text = Some(argument);
            }
        }
        let has = |switch: &str| switches.iter().any(|given| given == switch);
        let mode = match () {
            () if has("--list") => Mode::List,
            () if has("--bench") && !has("--test") => Mode::Time,
            () => Mode::Test,
        };
        let filter = match text {
            _ if has("--ignored") => Filter::Nothing,
            None => Filter::Everything,
            Some(name) if has("--exact") => Filter::Exact(name),
            Some(pattern) => Regex::new(&pattern).map_or(Filter::Exact(pattern), Filter::Pattern),
        };
        Self { mode, filter, baseline }
    }

    /// Criterion panics at a benchmark that its baseline lacks, such as one of a new strategy. Here
    /// that benchmark is just timed, with nothing to compare.
    pub(super) fn configure(&self, criterion: Criterion) -> Criterion {
        let criterion = criterion.configure_from_args();
        match &self.baseline {
            Some(baseline) => criterion.retain_baseline(baseline.clone(), false),
            None => criterion,
        }
    }

    pub(super) fn is_everything(&self) -> bool {
        matches!(self.filter, Filter::Everything)
    }

    pub(super) fn matches(&self, name: &str) -> bool {
        match &self.filter {
            Filter::Everything => true,
            Filter::Nothing => false,
            Filter::Exact(exact) => exact == name,
            Filter::Pattern(pattern) => pattern.is_match(name),
        }
    }

    pub(super) fn say_nothing_matches(&self) {
        let text = match &self.filter {
            Filter::Everything | Filter::Nothing => return,
            Filter::Exact(exact) => exact,
            Filter::Pattern(pattern) => pattern.as_str(),
        };
        eprintln!("No benchmark matches `{text}`. `cargo bench -- --list` names them all.");
    }
}

/// An option's name, and its value if that is in the same word: `--baseline=x`, `-b=x` or `-bx`.
fn split_option(word: &str) -> (&str, Option<&str>) {
    match (word.split_once('='), word.split_at_checked(2)) {
        (Some((option, value)), _) => (option, Some(value)),
        (_, Some((option, value))) if option != "--" && !value.is_empty() => (option, Some(value)),
        _ => (word, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selection(arguments: &str) -> Selection {
        Selection::new(arguments.split(' ').map(String::from))
    }

    #[test]
    fn the_value_of_an_option_is_no_filter() {
        for arguments in ["--baseline x", "--baseline=x", "-b x", "-bx", "--sample-size 20 -b=x"] {
            let selection = selection(&format!("{arguments} --bench"));
            assert!(selection.is_everything() && selection.mode == Mode::Time, "{arguments}");
            assert_eq!(selection.baseline.as_deref(), Some("x"));
        }
    }

    #[test]
    fn a_filter_is_a_pattern_unless_exact() {
        let pattern = selection("--noplot 3x3.*peel --save-baseline x --list");
        assert!(pattern.matches("3x3-solvable/peel") && !pattern.matches("4x4-solvable/peel"));
        assert_eq!(pattern.mode, Mode::List);
        let exact = selection("--exact a/dp");
        assert!(exact.matches("a/dp") && !exact.matches("aa/dp"));
    }
}
