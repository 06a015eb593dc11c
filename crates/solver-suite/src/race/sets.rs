//! The puzzles of a race, in named sets.

use std::io;

use shtirlits_puzzles::{Generator, Specimen};
use solver_core::Puzzle;

/// The puzzles of a race, in named sets. The tables, the page and the gate all go set by set, so a loss on
/// one kind of puzzle is not lost among the others.
///
/// ```
/// use solver_suite::{Family, Generator, JUDGE_TIME_LIMIT, Sets, Shape, compare, strategy};
///
/// let shape = Shape::new(4, 4)?;
/// let sets = Sets::default()
///     .with_generated(Generator::new(Family::Steep, shape, 0), 5)
///     .with_generated(Generator::new(Family::Ties, shape, 0), 5)
///     .with_puzzles("classic", ["030/303/012".parse()?]);
/// let scoreboard = compare(sets, &[strategy("peel").unwrap()], JUDGE_TIME_LIMIT);
/// assert_eq!(scoreboard.sets(), ["steep-4x4-seed0", "ties-4x4-seed0", "classic"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Plain puzzles convert into this too. They do not know their family, so those of one size make a set.
#[derive(Default)]
pub struct Sets(Vec<Set>);

struct Set {
    name: String,
    count: u64,
    specimens: Box<dyn Iterator<Item = io::Result<Specimen>>>,
}

/// One puzzle of a set.
pub struct Entry {
    /// That of its set, with `#1`, `#2` and so on if the set has several puzzles.
    pub name: String,
    /// The puzzle, with any armies that it was made from.
    pub specimen: Specimen,
}

impl Sets {
    /// Adds the next `count` puzzles of a generator, under the name that `shtirlits compare` gives them.
    #[must_use]
    pub fn with_generated(self, mut generator: Generator, count: u64) -> Self {
        let name = generator.name();
        self.with_stream(name, count, std::iter::repeat_with(move || Ok(generator.specimen())))
    }

    /// Adds puzzles of your own.
    #[must_use]
    pub fn with_puzzles(
        self,
        name: impl Into<String>,
        puzzles: impl IntoIterator<Item = Puzzle>,
    ) -> Self {
        let specimens: Vec<Specimen> = puzzles.into_iter().map(Specimen::from).collect();
        self.with_stream(name.into(), specimens.len() as u64, specimens.into_iter().map(Ok))
    }

    /// Adds so many puzzles of a stream. They are taken only when their turn has come.
    #[doc(hidden)]
    #[must_use]
    pub fn with_stream(
        mut self,
        name: String,
        count: u64,
        specimens: impl Iterator<Item = io::Result<Specimen>> + 'static,
    ) -> Self {
        self.0.push(Set { name, count, specimens: Box::new(specimens) });
        self
    }

    /// How many puzzles there are in all. `None` if they are too many to count.
    #[doc(hidden)]
    pub fn count(&self) -> Option<u64> {
        self.0.iter().try_fold(0, |sum, set| set.count.checked_add(sum))
    }

    /// The puzzles of the first set, then those of the second, and so on.
    #[doc(hidden)]
    pub fn into_entries(self) -> impl Iterator<Item = io::Result<Entry>> {
        self.0.into_iter().flat_map(|Set { name, count, specimens }| {
            (1..=count).zip(specimens).map(move |(number, specimen)| {
                let name = if count == 1 { name.clone() } else { format!("{name}#{number}") };
                Ok(Entry { name, specimen: specimen? })
            })
        })
    }
}

impl<I: IntoIterator<Item = Puzzle>> From<I> for Sets {
    fn from(puzzles: I) -> Self {
        let mut sets = Self::default();
        // The number keeps the order of the puzzles, and the part before it names their set.
        for (number, puzzle) in (1u64..).zip(puzzles) {
            sets = sets.with_puzzles(format!("{}#{number}", puzzle.shape()), [puzzle]);
        }
        sets
    }
}
