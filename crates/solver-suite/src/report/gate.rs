//! What has changed since a baseline, and whether that is a regression.
//!
//! Nodes decide, since they repeat exactly and times do not. A puzzle that is now cut off counts with
//! its old nodes or those at the cut, whichever is more, so a slower machine alone fails nothing. Time
//! decides only where it is beyond doubt.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use super::numbers::{Seconds, grouped, timed_ratio};
use super::table::Table;
use crate::race::{Baseline, Fingerprint, Record, Saved, Scoreboard, Timing, Verdict, distinct};

/// A puzzle that left this factor to spare, and is now cut off twice, has become slower on any machine.
const SAFE_MARGIN: u32 = 10;

/// How each strategy's work has changed since a [`Baseline`]. It displays as a table, and then names
/// every regression but those in nodes.
///
/// ```
/// use std::time::Duration;
///
/// use solver_suite::{Baseline, Family, Generator, Shape, compare, strategy};
///
/// let puzzles = Generator::new(Family::NearMiss, Shape::new(3, 3)?, 0).take(10);
/// let race = || compare(puzzles.clone(), &[strategy("parallel").unwrap()], Duration::from_secs(9));
/// let saved = race().json();
///
/// let changes = race().changes(&Baseline::read(saved.as_bytes())?).expect("the same puzzles");
/// print!("{changes}");
/// assert!(changes.regressions(0.0).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Changes {
    /// Each record of the race, with its partner in the baseline if it has one.
    pairs: Vec<Pair>,
    /// How many records of the baseline have no partner.
    left_over: usize,
    limit: Duration,
}

#[derive(Clone, Debug)]
struct Pair {
    now: Record,
    before: Option<Saved>,
}

/// What makes two records partners, besides their strategy.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Content(Fingerprint),
    /// Only for records of version 1. A set's first puzzle has no number when it is the only one.
    Name(&'a str),
}

impl<'a> Key<'a> {
    fn new(fingerprint: Option<Fingerprint>, name: &'a str) -> Self {
        fingerprint.map_or(Self::Name(name.strip_suffix("#1").unwrap_or(name)), Self::Content)
    }
}

impl Scoreboard {
    /// Pairs the records with those of the same strategies and puzzles in the baseline, whatever the
    /// puzzles are named there. `None` if there is no such pair.
    pub fn changes<'a>(&'a self, Baseline(saved): &'a Baseline) -> Option<Changes> {
        let key = |old: &'a Saved| (&*old.strategy, Key::new(old.fingerprint(), &old.puzzle));
        let keys = |Record { puzzle, trial }: &'a Record| {
            [Some(trial.puzzle), None].map(|content| (trial.strategy, Key::new(content, puzzle)))
        };
        let by_key: HashMap<_, _> = saved.iter().map(|old| (key(old), old)).collect();
        let pair = |now: &'a Record| {
            let before = keys(now).iter().find_map(|key| by_key.get(key)).map(|&old| old.clone());
            Pair { now: now.clone(), before }
        };
        let pairs = Vec::from_iter(self.records.iter().map(pair));
        let raced: HashSet<_> = self.records.iter().flat_map(keys).collect();
        let left_over = saved.iter().filter(|old| !raced.contains(&key(old))).count();
        (left_over < saved.len()).then_some(Changes { pairs, left_over, limit: self.limit })
    }
}

impl Pair {
    fn finished_before(&self) -> Option<&Saved> {
        self.before.as_ref().filter(|old| old.is_finished())
    }

    /// A regression that no tolerance excuses.
    fn breakdown(&self, limit: Duration) -> Option<String> {
        let (Record { puzzle, trial }, before) = (&self.now, self.finished_before());
        let what = match (&trial.verdict, before.map(|old| old.timing().time)) {
            (Verdict::Wrong(_), _) => "is wrong on it".into(),
            (Verdict::Crashed(_), _) => "crashes on it".into(),
            (Verdict::TooLarge, Some(_)) => "finished it before, and now finds it too large".into(),
            (Verdict::TimeLimit, Some(time))
                if time < limit / SAFE_MARGIN && trial.is_cut_off_twice =>
            {
                format!("took {} before, and is now cut off twice", Seconds(time))
            }
            _ => return None,
        };
        Some(format!("{puzzle}: {} {what}", trial.strategy))
    }
}

/// The sums of nodes, over the puzzles that were finished before.
#[derive(Default)]
struct Nodes {
    before: u64,
    now: u64,
}

impl Nodes {
    fn of<'a>(pairs: impl IntoIterator<Item = &'a Pair>) -> Self {
        let mut sum = Self::default();
        for pair in pairs {
            let Some(before) = pair.finished_before().and_then(|old| old.nodes) else { continue };
            let least = if pair.now.trial.verdict.is_finished() { 0 } else { before };
            sum.before = sum.before.saturating_add(before);
            sum.now = sum.now.saturating_add(pair.now.trial.nodes.max(least));
        }
        sum
    }

    /// In percent. It is infinite if there were no nodes before and there are some now.
    fn rise(&self) -> f64 {
        let (before, now) = (self.before as f64, self.now as f64);
        if now == before { 0.0 } else { 100.0 * (now - before) / before }
    }
}

fn in_percent(rise: f64) -> String {
    match rise {
        0.0 => "none".into(),
        f64::INFINITY => "up from 0".into(),
        _ => format!("{rise:+.2}%"),
    }
}

impl Changes {
    /// The strategies that have regressed. That is when the nodes of any set of puzzles rose by more
    /// than `tolerance` percent, when an answer is wrong, when a finished puzzle is now too large, or
    /// when one that took under a tenth of the limit is now cut off twice.
    pub fn regressions(&self, tolerance: f64) -> Vec<&'static str> {
        let strategies = self.strategies().into_iter();
        strategies.filter(|name| !self.reasons_of(name, tolerance).is_empty()).collect()
    }

    /// A sentence for each regression of a strategy.
    #[doc(hidden)]
    pub fn reasons_of(&self, strategy: &str, tolerance: f64) -> Vec<String> {
        let risen = self.rises(strategy).into_iter().filter(|&(_, rise)| rise > tolerance);
        let risen = risen.map(|(set, rise)| {
            let change = format!("{}, where {tolerance}% is allowed", in_percent(rise));
            format!("{set}: {strategy} takes more nodes than in the baseline: {change}")
        });
        risen.chain(self.pairs_of(strategy).filter_map(|pair| pair.breakdown(self.limit))).collect()
    }

    /// One row for each strategy. The times are those of the puzzles that it finished both times.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let header = ["strategy", "finished", "nodes before", "nodes now", "worst set", "time"];
        let mut table = Table::new(header);
        for name in self.strategies() {
            let before =
                Vec::from_iter(self.pairs_of(name).filter(|own| own.finished_before().is_some()));
            let both =
                Vec::from_iter(before.iter().filter(|own| own.now.trial.verdict.is_finished()));
            let old = Timing::total(both.iter().flat_map(|own| &own.before).map(Saved::timing));
            let new = Timing::total(both.iter().map(|own| own.now.trial.timing()));
            let (nodes, rises) = (Nodes::of(before.iter().copied()), self.rises(name).into_iter());
            let bound = if both.len() < before.len() { "≥ " } else { "" };
            table.push([
                name.into(),
                format!("{} of {}", both.len(), before.len()),
                grouped(nodes.before),
                format!("{bound}{}", grouped(nodes.now)),
                in_percent(rises.map(|(_, rise)| rise).fold(f64::MIN, f64::max)),
                match both.len() {
                    0 => "-".into(),
                    _ if new.ties(old) => format!("{new}, within the spread of {old}"),
                    _ => format!("{new}, beyond the spread: {} times {old}", timed_ratio(new, old)),
                },
            ]);
        }
        table
    }

    /// Says how many records on each side found no partner.
    #[doc(hidden)]
    pub fn unmatched(&self) -> String {
        let new = self.pairs.iter().filter(|pair| pair.before.is_none()).count();
        let old = self.left_over;
        format!("Records with no partner: {new} in this race, and {old} in the baseline.")
    }

    fn strategies(&self) -> Vec<&'static str> {
        distinct(self.pairs.iter().map(|pair| pair.now.trial.strategy))
    }

    fn pairs_of(&self, strategy: &str) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(move |pair| pair.now.trial.strategy == strategy)
    }

    /// Each set of puzzles, with the rise in the strategy's nodes there.
    fn rises(&self, strategy: &str) -> Vec<(&str, f64)> {
        let rise =
            |set| Nodes::of(self.pairs_of(strategy).filter(|own| own.now.set() == set)).rise();
        let sets = distinct(self.pairs.iter().map(|pair| pair.now.set()));
        sets.into_iter().map(|set| (set, rise(set))).collect()
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}{}", self.table().plain(), self.unmatched())?;
        let mut breakdowns = self.pairs.iter().filter_map(|pair| pair.breakdown(self.limit));
        breakdowns.try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}
