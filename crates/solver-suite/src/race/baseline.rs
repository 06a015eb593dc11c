//! The records of an earlier race, and which of them belongs to a trial of this one.

use std::collections::HashMap;
use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::saved::{Saved, in_json};
use super::scoreboard::Scoreboard;
use super::trial::{Fingerprint, Trial};

/// This holds about half a million records.
const MOST_MEGABYTES: u64 = 256;

/// Saved records, of this release or an earlier one, for [`Scoreboard::changes`] to compare with.
#[derive(Clone, Debug, Default)]
pub struct Baseline {
    records: Vec<Saved>,
    /// Where the records with each key are. A race may hold one puzzle several times.
    places: HashMap<Key, Vec<usize>>,
}

/// What makes a record and a trial partners.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Key {
    strategy: String,
    puzzle: Identity,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Identity {
    Content(Fingerprint),
    /// Only for records of version 1, which say nothing of the content.
    Name(String),
}

impl Identity {
    /// A set's first puzzle has no number when it is the only one.
    fn of_name(name: &str) -> Self {
        Self::Name(name.strip_suffix("#1").unwrap_or(name).into())
    }
}

impl Key {
    fn of_record(record: &Saved) -> Self {
        let puzzle = match record.fingerprint() {
            Some(content) => Identity::Content(content),
            None => Identity::of_name(&record.puzzle),
        };
        Self { strategy: record.strategy.clone(), puzzle }
    }
}

impl Baseline {
    /// Reads what [`Scoreboard::json`] or `shtirlits compare --format json` wrote, up to 256 MB.
    pub fn read(json: impl Read) -> io::Result<Self> {
        let mut json = json.take(MOST_MEGABYTES << 20);
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(&mut json);
        let records = serde_json::from_reader::<_, Vec<Saved>>(BufReader::new(text));
        if json.limit() == 0 {
            return Err(io::Error::other(format!("it is over {MOST_MEGABYTES} MB")));
        }
        let records = records?;
        if let Some(flaw) = records.iter().find_map(Saved::flaw) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, flaw));
        }
        Ok(Self::of(records))
    }

    fn of(records: Vec<Saved>) -> Self {
        let mut places = HashMap::<Key, Vec<usize>>::new();
        for (place, record) in records.iter().enumerate() {
            places.entry(Key::of_record(record)).or_default().push(place);
        }
        for alike in places.values_mut() {
            alike.sort_by_key(|&place| !records[place].is_finished());
        }
        Self { records, places }
    }

    /// The same baseline, moved forward to a later race. A record that was not run again stays, and a
    /// finished one is replaced only by a finished one.
    #[must_use]
    pub fn merged_with(&self, later: &Scoreboard) -> Self {
        let mut records = self.records.clone();
        // Where a puzzle comes several times, each of its trials takes the next of its records.
        let mut taken = HashMap::<usize, usize>::new();
        for trial in later.trials() {
            let record = Saved::of(trial, later.is_partial);
            let alike = self.places_of(trial);
            let Some(&first) = alike.first() else {
                records.push(record);
                continue;
            };
            let earlier_trials = taken.entry(first).or_default();
            match alike.get(*earlier_trials) {
                Some(&place) if records[place].is_finished() && !record.is_finished() => {}
                Some(&place) => records[place] = record,
                None => records.push(record),
            }
            *earlier_trials += 1;
        }
        Self::of(records)
    }

    /// Its records, in the form that [`Self::read`] takes.
    pub fn json(&self) -> String {
        in_json(&self.records)
    }

    /// The record of the same entrant and puzzle. Of several, it is a finished one if there is any.
    pub(crate) fn partner(&self, trial: &Trial) -> Option<&Saved> {
        self.places_of(trial).first().map(|&place| &self.records[place])
    }

    /// How many of its records have no partner in this race.
    pub(crate) fn count_unraced(&self, race: &Scoreboard) -> usize {
        let mut is_raced = vec![false; self.records.len()];
        for trial in race.trials() {
            let alike = self.places_of(trial);
            if alike.first().is_some_and(|&first| !is_raced[first]) {
                for &place in alike {
                    is_raced[place] = true;
                }
            }
        }
        is_raced.into_iter().filter(|&is_raced| !is_raced).count()
    }

    /// The finished records come first.
    fn places_of(&self, trial: &Trial) -> &[usize] {
        let find = |puzzle| self.places.get(&Key { strategy: trial.strategy.into(), puzzle });
        let by_content = find(Identity::Content(trial.content));
        by_content.or_else(|| find(Identity::of_name(&trial.puzzle))).map_or(&[], Vec::as_slice)
    }
}
