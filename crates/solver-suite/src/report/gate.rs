//! What has changed since a baseline, and whether that is a regression.
//!
//! Nodes decide, since they repeat exactly and times do not. Time counts only if the baseline finished
//! a puzzle that now runs out of time, even on a second try with a longer limit.

use std::collections::HashMap;
use std::fmt;

use super::numbers::{Seconds, grouped, timed_ratio};
use super::table::Table;
use crate::race::{Baseline, Saved, Scoreboard, SecondTry, Timing, Trial, Verdict};

/// How each strategy's work has changed since a [`Baseline`]. It displays as a table, and then names
/// every regression but those in nodes.
///
/// ```
/// use solver_suite::{Baseline, Family, Generator, JUDGE_TIME_LIMIT, Shape, compare, strategy};
///
/// let puzzles = Generator::new(Family::NearMiss, Shape::new(3, 3)?, 0).take(10);
/// let solvers = [strategy("parallel").unwrap()];
/// let saved = compare(puzzles.clone(), &solvers, JUDGE_TIME_LIMIT).json();
///
/// let baseline = Baseline::read(saved.as_bytes())?;
/// let scoreboard = baseline.compare(puzzles, &solvers, JUDGE_TIME_LIMIT);
/// let changes = scoreboard.changes(&baseline).expect("the same puzzles");
/// print!("{changes}");
/// assert!(changes.regressions(0.0).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Changes {
    entrants: Vec<EntrantChanges>,
    /// Says how many records on each side found no partner.
    #[doc(hidden)]
    pub unmatched: String,
}

/// One entrant's race, held against the records that the baseline finished.
#[derive(Clone, Debug, Default)]
struct EntrantChanges {
    name: &'static str,
    finished_before: usize,
    /// How many of those it has finished again, at the first or the second try.
    finished_again: usize,
    /// The times of the puzzles that it finished within the limit in both races.
    times_before: Vec<Timing>,
    times_now: Vec<Timing>,
    sets: Vec<SetNodes>,
    /// The regressions that no tolerance excuses, as sentences.
    breakdowns: Vec<String>,
}

/// The sums of nodes in one set.
#[derive(Clone, Debug)]
struct SetNodes {
    set: String,
    before: u64,
    now: u64,
}

impl SetNodes {
    /// In percent. It is infinite if there were no nodes before and there are some now.
    fn rise(&self) -> f64 {
        if self.now == self.before {
            return 0.0;
        }
        100.0 * (self.now as f64 - self.before as f64) / self.before as f64
    }
}

impl Scoreboard {
    /// Pairs the records with those of the same strategies and puzzles in the baseline, whatever the
    /// puzzles are named there. `None` if the baseline finished none of them, so that nothing could be
    /// held against it.
    ///
    /// The race should come from [`Baseline::compare`]. In any other, a puzzle that is now cut off has had no
    /// second try, and is a regression at once.
    pub fn changes(&self, baseline: &Baseline) -> Option<Changes> {
        let of_entrant = |name| EntrantChanges::new(name, self, baseline);
        let entrants: Vec<EntrantChanges> = self.strategies().into_iter().map(of_entrant).collect();
        if entrants.iter().all(|entrant| entrant.finished_before == 0) {
            return None;
        }
        let new = self.trials().filter(|trial| baseline.partner(trial).is_none()).count();
        let old = baseline.count_unraced(self);
        let unmatched =
            format!("Records with no partner: {new} in this race, and {old} in the baseline.");
        Some(Changes { entrants, unmatched })
    }
}

impl EntrantChanges {
    fn new(name: &'static str, race: &Scoreboard, baseline: &Baseline) -> Self {
        let mut changes = Self { name, ..Self::default() };
        let mut places_of_sets = HashMap::new();
        for now in race.trials_of(name) {
            let before = baseline.partner(now).filter(|before| before.is_finished());
            if let Some(what) = breakdown(now, before) {
                changes.breakdowns.push(format!("{}: {name} {what}", now.puzzle));
            }
            let Some(before) = before else { continue };
            if !places_of_sets.contains_key(now.set()) {
                places_of_sets.insert(now.set(), changes.sets.len());
                changes.sets.push(SetNodes { set: now.set().into(), before: 0, now: 0 });
            }
            changes.add(now, before, places_of_sets[now.set()]);
        }
        changes
    }

    fn add(&mut self, now: &Trial, before: &Saved, place_of_set: usize) {
        let is_in_time = now.verdict.is_finished();
        let is_finished = is_in_time || now.second_try == Some(SecondTry::Finished);
        self.finished_before += 1;
        self.finished_again += usize::from(is_finished);
        if is_in_time {
            self.times_before.push(before.timing());
            self.times_now.push(now.timing());
        }
        if let Some(nodes_before) = before.nodes {
            // A run that did not finish must not pass for a gain.
            let nodes_now = if is_finished { now.nodes } else { now.nodes.max(nodes_before) };
            let set = &mut self.sets[place_of_set];
            set.before = set.before.saturating_add(nodes_before);
            set.now = set.now.saturating_add(nodes_now);
        }
    }

    fn reasons(&self, tolerance: f64) -> impl Iterator<Item = String> {
        let risen = self.sets.iter().filter(move |nodes| nodes.rise() > tolerance);
        let rises = risen.map(move |nodes| {
            let change = format!("{}, where {tolerance}% is allowed", in_percent(nodes.rise()));
            format!("{}: {} takes more nodes than in the baseline: {change}", nodes.set, self.name)
        });
        rises.chain(self.breakdowns.iter().cloned())
    }

    fn row(&self) -> [String; 6] {
        let nodes_before = self.sets.iter().map(|set| set.before).fold(0, u64::saturating_add);
        let nodes_now = self.sets.iter().map(|set| set.now).fold(0, u64::saturating_add);
        let bound = if self.finished_again < self.finished_before { "≥ " } else { "" };
        let worst_rise = self.sets.iter().map(SetNodes::rise).reduce(f64::max).unwrap_or(0.0);
        [
            self.name.into(),
            format!("{} of {}", self.finished_again, self.finished_before),
            grouped(nodes_before),
            format!("{bound}{}", grouped(nodes_now)),
            in_percent(worst_rise),
            self.change_of_time(),
        ]
    }

    fn change_of_time(&self) -> String {
        if self.times_now.is_empty() {
            return "-".into();
        }
        let old = Timing::total(self.times_before.iter().copied());
        let new = Timing::total(self.times_now.iter().copied());
        let change = if new.ties(old) {
            "within the spread".into()
        } else if new.time < old.time {
            format!("{} times as fast", timed_ratio(old, new))
        } else {
            format!("{} times as slow", timed_ratio(new, old))
        };
        format!("from {old} to {new}: {change}")
    }
}

/// What an entrant did, if that is a regression whatever the tolerance. `before` is a finished record.
fn breakdown(now: &Trial, before: Option<&Saved>) -> Option<String> {
    match now.verdict {
        Verdict::Wrong(_) => return Some("is wrong on it".into()),
        Verdict::Crashed(_) => return Some("crashes on it".into()),
        _ => {}
    }
    // The rest are regressions only if the baseline finished the puzzle.
    let before = before?;
    let time_before = Seconds(before.timing().time);
    let what = match (&now.verdict, now.second_try) {
        (Verdict::TooLarge, _) => "now finds it too large".into(),
        (Verdict::NoAnswer(_), _) => "now gives no answer".into(),
        (Verdict::TimeLimit, Some(SecondTry::NotFinishedIn(limit))) => {
            format!("now does not finish even in {}", Seconds(limit))
        }
        (Verdict::TimeLimit, None) => {
            "is now cut off; Baseline::compare would give it a second try".into()
        }
        _ => return None,
    };
    Some(format!("took {time_before} before, and {what}"))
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
    /// than `tolerance` percent, when an answer is wrong, or when a puzzle that was finished no longer is.
    pub fn regressions(&self, tolerance: f64) -> Vec<&'static str> {
        let regressed =
            self.entrants.iter().filter(|entrant| entrant.reasons(tolerance).next().is_some());
        regressed.map(|entrant| entrant.name).collect()
    }

    /// A sentence for each of those regressions.
    #[doc(hidden)]
    pub fn reasons(&self, tolerance: f64) -> impl Iterator<Item = String> {
        self.entrants.iter().flat_map(move |entrant| entrant.reasons(tolerance))
    }

    /// One row for each strategy. The times are those of the puzzles that it finished both times.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let mut table =
            Table::new(["strategy", "finished", "nodes before", "nodes now", "worst set", "time"]);
        for entrant in &self.entrants {
            table.push(entrant.row());
        }
        table
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}{}", self.table().plain(), self.unmatched)?;
        for breakdown in self.entrants.iter().flat_map(|entrant| &entrant.breakdowns) {
            writeln!(f, "{breakdown}")?;
        }
        Ok(())
    }
}
