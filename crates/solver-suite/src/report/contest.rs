//! All entrants on the same puzzles, and who won there.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use super::miss::Miss;
use super::standing::{NodeCount, Standing};
use crate::race::{Scoreboard, Timing, Trial};

/// How each entrant did on some puzzles.
pub(super) struct Contest<'a, Key> {
    /// What the puzzles have in common, such as their set or their shape.
    pub(super) key: Key,
    pub(super) puzzles: usize,
    /// One for each entrant of the race, in its order.
    pub(super) entries: Vec<Entry<'a>>,
}

/// One entrant's part in a [`Contest`].
pub(super) struct Entry<'a> {
    pub(super) entrant: &'static str,
    /// `None` if it was given none of the puzzles.
    pub(super) standing: Option<Standing<'a>>,
    /// `None` unless it finished most of those that it was given.
    pub(super) median: Option<Timing>,
    pub(super) misses: Vec<MissCount>,
    pub(super) rank: Rank,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rank {
    /// Nobody is level with it.
    Winner,
    /// It is the leader or level with it, and not alone in that.
    Tied,
    Behind,
}

/// On how many puzzles an entrant missed in one way.
#[derive(Clone, Copy)]
pub(super) struct MissCount {
    pub(super) miss: Miss,
    pub(super) puzzles: usize,
}

impl Scoreboard {
    /// A contest for each value of `key`, in the order in which they first come.
    pub(super) fn contests_by<'a, Key: Copy + Eq + Hash>(
        &'a self,
        key: impl Fn(&'a Trial) -> Key,
    ) -> Vec<Contest<'a, Key>> {
        let mut keys = Vec::new();
        let mut trials_by_key: HashMap<Key, Vec<&Trial>> = HashMap::new();
        for trial in self.trials() {
            let trials = trials_by_key.entry(key(trial)).or_default();
            if trials.is_empty() {
                keys.push(key(trial));
            }
            trials.push(trial);
        }
        let entrants = self.strategies();
        let contest = |key| Contest::new(key, &trials_by_key[&key], &entrants, self.limit);
        keys.into_iter().map(contest).collect()
    }

    /// The contest on all puzzles.
    pub(super) fn whole_contest(&self) -> Contest<'_, ()> {
        let trials: Vec<&Trial> = self.trials().collect();
        Contest::new((), &trials, &self.strategies(), self.limit)
    }
}

impl<'a, Key> Contest<'a, Key> {
    fn new(key: Key, trials: &[&'a Trial], entrants: &[&'static str], limit: Duration) -> Self {
        let trials_of = |entrant| trials.iter().copied().filter(move |it| it.strategy == entrant);
        let puzzles = entrants.iter().map(|&entrant| trials_of(entrant).count()).max().unwrap_or(0);
        let mut entries = Vec::new();
        for &entrant in entrants {
            let own: Vec<&Trial> = trials_of(entrant).collect();
            let misses = count_misses(&own, puzzles, limit);
            let standing = Standing::new(own);
            let median = standing.as_ref().and_then(|standing| standing.median().timing);
            entries.push(Entry { entrant, standing, median, misses, rank: Rank::Behind });
        }
        let mut contest = Self { key, puzzles, entries };
        contest.rank();
        contest
    }

    /// It finished the most puzzles, and among those that did it has the least median. `None` if
    /// nobody finished most of them without a fault.
    pub(super) fn leader(&self) -> Option<&Entry<'a>> {
        let timed =
            self.entries.iter().filter(|entry| entry.median.is_some() && !entry.has_fault());
        timed.min_by_key(|entry| (Reverse(entry.finished().len()), entry.median_time()))
    }

    fn rank(&mut self) {
        let Some(leader) = self.leader() else { return };
        let level: Vec<usize> = (0..self.entries.len())
            .filter(|&place| self.entries[place].is_level_with(leader))
            .collect();
        let rank = if level.len() == 1 { Rank::Winner } else { Rank::Tied };
        for place in level {
            self.entries[place].rank = rank;
        }
    }
}

impl<'a> Entry<'a> {
    /// Every trial, from the quickest to the worst.
    pub(super) fn trials(&self) -> &[&'a Trial] {
        self.standing.as_ref().map_or(&[], |standing| &standing.trials)
    }

    /// The trials that it finished, the quickest first.
    pub(super) fn finished(&self) -> &[&'a Trial] {
        self.standing.as_ref().map_or(&[], Standing::finished)
    }

    pub(super) fn median_time(&self) -> Option<Duration> {
        Some(self.median?.time)
    }

    pub(super) fn median_nodes(&self) -> Option<NodeCount> {
        self.standing.as_ref()?.median_nodes()
    }

    pub(super) fn has(&self, miss: Miss) -> bool {
        self.misses.iter().any(|count| count.miss == miss)
    }

    fn has_fault(&self) -> bool {
        self.misses.iter().any(|count| count.miss.is_fault())
    }

    fn is_level_with(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (self.median, other.median) else { return false };
        !self.has_fault() && self.finished().len() == other.finished().len() && own.ties(theirs)
    }
}

fn count_misses(trials: &[&Trial], all_puzzles: usize, limit: Duration) -> Vec<MissCount> {
    let mut counts = Vec::new();
    for miss in Miss::ALL {
        let puzzles = match miss {
            Miss::NotRun => all_puzzles - trials.len(),
            _ => trials.iter().filter(|trial| Miss::of(trial, limit) == Some(miss)).count(),
        };
        if puzzles > 0 {
            counts.push(MissCount { miss, puzzles });
        }
    }
    counts
}
