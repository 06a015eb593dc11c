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
use crate::race::{Baseline, Fingerprint, Saved, Scoreboard, Timing, Trial, Verdict, distinct};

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
    pairs: Vec<Pair>,
    limit: Duration,
    /// Says how many records on each side found no partner.
    #[doc(hidden)]
    pub unmatched: String,
}

/// A record of the race, with its partner in the baseline if that was finished.
#[derive(Clone, Debug)]
struct Pair {
    now: Trial,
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
        let keys = |now: &'a Trial| {
            [Some(now.content), None].map(|it| (now.strategy, Key::new(it, &now.puzzle)))
        };
        let by_key: HashMap<_, _> = saved.iter().map(|old| (key(old), old)).collect();
        let partner = |now| keys(now).iter().find_map(|key| by_key.get(key).copied());
        let raced: HashSet<_> = self.trials().flat_map(keys).collect();
        let old = saved.iter().filter(|old| !raced.contains(&key(old))).count();
        let new = self.trials().filter(|now| partner(now).is_none()).count();
        let unmatched =
            format!("Records with no partner: {new} in this race, and {old} in the baseline.");
        let finished = |now| partner(now).filter(|old| old.is_finished()).cloned();
        let pair = |now: &'a Trial| Pair { now: now.clone(), before: finished(now) };
        let (pairs, limit) = (self.trials().map(pair), self.limit);
        (old < saved.len()).then(|| Changes { pairs: pairs.collect(), limit, unmatched })
    }
}

impl Pair {
    /// A regression that no tolerance excuses.
    fn breakdown(&self, limit: Duration) -> Option<String> {
        let Trial { puzzle, strategy, verdict, is_cut_off_twice, .. } = &self.now;
        let what = match (verdict, self.before.as_ref().map(|old| old.timing().time)) {
            (Verdict::Wrong(_), _) => "is wrong on it".into(),
            (Verdict::Crashed(_), _) => "crashes on it".into(),
            (Verdict::TooLarge, Some(_)) => "finished it before, and now finds it too large".into(),
            (Verdict::TimeLimit, Some(time)) if *is_cut_off_twice && time < limit / SAFE_MARGIN => {
                format!("took {} before, and is now cut off twice", Seconds(time))
            }
            _ => return None,
        };
        Some(format!("{puzzle}: {strategy} {what}"))
    }
}

/// The sums of nodes, over the puzzles that were finished before.
#[derive(Default)]
struct Nodes {
    before: u64,
    now: u64,
}

impl Nodes {
    fn of<'a>(pairs: impl Iterator<Item = &'a Pair>) -> Self {
        let mut sum = Self::default();
        for (now, before) in pairs.filter_map(|it| Some((&it.now, it.before.as_ref()?.nodes?))) {
            let least = if now.verdict.is_finished() { 0 } else { before };
            sum.before = sum.before.saturating_add(before);
            sum.now = sum.now.saturating_add(now.nodes.max(least));
        }
        sum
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
        let has_regressed = |name: &&str| self.reasons_of(name, tolerance).next().is_some();
        self.strategies().into_iter().filter(has_regressed).collect()
    }

    /// A sentence for each of those regressions.
    #[doc(hidden)]
    pub fn reasons(&self, tolerance: f64) -> impl Iterator<Item = String> {
        self.strategies().into_iter().flat_map(move |name| self.reasons_of(name, tolerance))
    }

    fn reasons_of(&self, strategy: &str, tolerance: f64) -> impl Iterator<Item = String> {
        let risen = self.rises(strategy).filter(move |&(_, rise)| rise > tolerance);
        let risen = risen.map(move |(set, rise)| {
            let change = format!("{}, where {tolerance}% is allowed", in_percent(rise));
            format!("{set}: {strategy} takes more nodes than in the baseline: {change}")
        });
        risen.chain(self.pairs_of(strategy).filter_map(|pair| pair.breakdown(self.limit)))
    }

    /// One row for each strategy. The times are those of the puzzles that it finished both times.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let mut table =
            Table::new(["strategy", "finished", "nodes before", "nodes now", "worst set", "time"]);
        for name in self.strategies() {
            let before = || self.pairs_of(name).filter(|own| own.before.is_some());
            let both = Vec::from_iter(before().filter(|own| own.now.verdict.is_finished()));
            let old = Timing::total(both.iter().flat_map(|own| &own.before).map(Saved::timing));
            let new = Timing::total(both.iter().map(|own| own.now.timing()));
            let nodes = Nodes::of(before());
            let bound = if both.len() < before().count() { "≥ " } else { "" };
            table.push([
                name.into(),
                format!("{} of {}", both.len(), before().count()),
                grouped(nodes.before),
                format!("{bound}{}", grouped(nodes.now)),
                in_percent(self.rises(name).map(|(_, rise)| rise).fold(f64::MIN, f64::max)),
                match both.len() {
                    0 => "-".into(),
                    _ if new.ties(old) => format!("{new}, within the spread of {old}"),
                    _ => format!("{new}, beyond the spread: {} times {old}", timed_ratio(new, old)),
                },
            ]);
        }
        table
    }

    fn strategies(&self) -> Vec<&'static str> {
        distinct(self.pairs.iter().map(|pair| pair.now.strategy))
    }

    fn pairs_of(&self, strategy: &str) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(move |pair| pair.now.strategy == strategy)
    }

    /// Each set of puzzles, with the rise in the strategy's nodes there, in percent. That is infinite
    /// if there were none before and there are some now.
    fn rises(&self, strategy: &str) -> impl Iterator<Item = (&str, f64)> {
        distinct(self.pairs.iter().map(|pair| pair.now.set())).into_iter().map(move |set| {
            let nodes = Nodes::of(self.pairs_of(strategy).filter(|own| own.now.set() == set));
            let (before, now) = (nodes.before as f64, nodes.now as f64);
            (set, if now == before { 0.0 } else { 100.0 * (now - before) / before })
        })
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}{}", self.table().plain(), self.unmatched)?;
        self.reasons(f64::INFINITY).try_for_each(|reason| writeln!(f, "{reason}"))
    }
}
