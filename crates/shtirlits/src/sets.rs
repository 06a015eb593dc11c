//! Named sets of puzzles: those of whole files, or seeded ones.

use std::io::{self, BufWriter, Seek, Write};

use anyhow::{Context, Result, ensure};
use solver_suite::{BatchReader, Generator, MAX_ARMY, Specimen, grouped};
use tempfile::SpooledTempFile;

use crate::args::Seeded;
use crate::input::{BYTES_IN_MEMORY, Input};

/// This is enough for the judge's whole input space.
const MOST_PUZZLES: u64 = 2_000_000;
/// This is enough for sixteen of the largest grids.
const MOST_CELLS: u64 = 1 << 28;

/// The refusal to give a program puzzles with a cap.
pub(crate) const NO_CAP: &str =
    "the text that a program reads holds no cap, so the largest army must be 9";

const CANNOT_KEEP: &str = "cannot keep the puzzles in a temporary file";

pub(crate) struct Sets {
    pub(crate) sets: Vec<Set>,
    /// Whether any puzzle has a cap below 9, which the text for a program cannot hold.
    pub(crate) has_cap: bool,
    /// The puzzles of the first set, then those of the second, and so on.
    pub(crate) specimens: Box<dyn Iterator<Item = io::Result<Specimen>>>,
}

/// A file, or one family at one size.
#[derive(Clone)]
pub(crate) struct Set {
    pub(crate) name: String,
    pub(crate) count: u64,
}

impl Sets {
    /// Every family at the first size, then at the second, and so on. One that is named twice comes once.
    pub(crate) fn generate(seeded: &Seeded, max_army: u8) -> Result<Self> {
        let (seed, count, mut sets, mut streams) = (seeded.seed, seeded.count, vec![], vec![]);
        for &size in &seeded.sizes {
            for &family in &seeded.families {
                let name = format!("{family}-{size}-seed{seed}");
                if sets.iter().all(|set: &Set| set.name != name) {
                    let mut stream = Generator::new(family, size, seed).with_max_army(max_army)?;
                    streams.push((0..count).map(move |_| Ok(stream.specimen())));
                    sets.push(Set { name, count });
                }
            }
        }
        let specimens = Box::new(streams.into_iter().flatten());
        Ok(Self { sets, has_cap: max_army < MAX_ARMY, specimens })
    }

    /// Reads every input to its end, so that bad input costs no work. The puzzles are kept as text, so
    /// that their number does not weigh on memory.
    pub(crate) fn read(inputs: impl Iterator<Item = Result<Input<'static>>>) -> Result<Self> {
        let mut text = BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY));
        let (mut sets, mut puzzles, mut cells, mut has_cap) = (Vec::new(), 0, 0, false);
        for input in inputs {
            let input = input?;
            let (name, earlier) = (input.name.clone(), puzzles);
            input.each(|puzzle| {
                (puzzles, cells) = (puzzles + 1, cells + puzzle.shape().cells() as u64);
                ensure!(
                    puzzles <= MOST_PUZZLES && cells <= MOST_CELLS,
                    "{name}: one run takes at most {} puzzles, with {} cells in all",
                    grouped(MOST_PUZZLES),
                    grouped(MOST_CELLS)
                );
                if puzzle.max_army() == MAX_ARMY {
                    return write!(text, "{puzzle}").context(CANNOT_KEEP);
                }
                has_cap = true;
                writeln!(text, "{}", serde_json::to_string(&puzzle)?).context(CANNOT_KEEP)
            })?;
            sets.push(Set { name, count: puzzles - earlier });
        }
        text.rewind().context(CANNOT_KEEP)?;
        let read = BatchReader::new(text.into_parts().0).map(|it| it.map_err(io::Error::other));
        Ok(Self { sets, has_cap, specimens: Box::new(read.map(|puzzle| Ok(puzzle?.into()))) })
    }

    /// `None` if the puzzles are too many to count.
    pub(crate) fn count(&self) -> Option<u64> {
        self.sets.iter().try_fold(0, |sum, set| set.count.checked_add(sum))
    }

    /// Each puzzle, with what `label` makes of its set and its place there, from 1.
    pub(crate) fn labelled(
        self,
        label: fn(&Set, u64) -> String,
    ) -> impl Iterator<Item = (String, io::Result<Specimen>)> {
        let labels = move |set: Set| (1..=set.count).map(move |place| label(&set, place));
        self.sets.into_iter().flat_map(labels).zip(self.specimens)
    }
}
