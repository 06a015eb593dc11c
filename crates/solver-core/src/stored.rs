//! The grids through serde. Each is read by way of its constructor, so it is valid too.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Armies, MAX_ARMY, Puzzle};

/// A puzzle as it is stored. An unknown field is refused, as it may be a misspelt cap.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct Stored<Row> {
    clues: Vec<Row>,
    #[serde(default = "no_cap")]
    max_army: u8,
}

fn no_cap() -> u8 {
    MAX_ARMY
}

/// In JSON, `{"clues": [[0, 1], [1, 0]], "max_army": 9}`.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let clues = self.rows().collect();
        Stored { clues, max_army: self.max_army() }.serialize(serializer)
    }
}

/// With no `max_army`, the cap is 9.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Vec<u8>> { clues, max_army } = Stored::deserialize(deserializer)?;
        let puzzle = Self::from_rows(clues).and_then(|puzzle| puzzle.with_max_army(max_army));
        puzzle.map_err(D::Error::custom)
    }
}

/// An array of rows.
impl Serialize for Armies {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
