//! Streams of seeded puzzles.

use solver_core::{GridError, MAX_ARMY, Puzzle, Shape};

use crate::{Dice, Family, Specimen};

/// An endless stream of puzzles of one family and shape.
#[derive(Clone, Debug)]
pub struct Generator {
    family: Family,
    shape: Shape,
    seed: u64,
    max_army: u8,
    dice: Dice,
}

impl Generator {
    /// The stream that `shtirlits gen` prints for this family, size and seed.
    pub fn new(family: Family, shape: Shape, seed: u64) -> Self {
        Self { family, shape, seed, max_army: MAX_ARMY, dice: Dice::new(seed) }
    }

    /// What a race calls its puzzles, such as `steep-4x4-seed0`.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        format!("{}-{}-seed{}", self.family, self.shape, self.seed)
    }

    /// Makes its puzzles from armies of at most `max_army`, and gives them that cap.
    pub fn with_max_army(self, max_army: u8) -> Result<Self, GridError> {
        // The cap has to be one that a puzzle takes.
        Puzzle::new(1, 1, [0])?.with_max_army(max_army)?;
        Ok(Self { max_army, ..self })
    }

    /// The next puzzle of the stream, with no `Option` to unwrap.
    pub fn puzzle(&mut self) -> Puzzle {
        self.specimen().into_puzzle()
    }

    /// The same with the armies that it was made from, if it was made from any.
    #[doc(hidden)]
    pub fn specimen(&mut self) -> Specimen {
        Specimen::of_family(self.family, self.shape, self.max_army, &mut self.dice)
    }
}

impl Iterator for Generator {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        Some(self.puzzle())
    }
}
