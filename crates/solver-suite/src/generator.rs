//! Seeded puzzles. A seed gives the same ones on every platform and in every release, so nothing
//! here may use more than a portable generator's raw words and integer arithmetic.

use std::fmt;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use solver_core::{Armies, GridError, MAX_ARMY, Puzzle, Shape};

use crate::smooth::smooth_armies;

/// A kind of puzzle. It displays as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// From armies drawn evenly. Always solvable.
    #[default]
    Uniform,
    /// From armies drawn evenly from 0 to 2, so many are equal. Always solvable.
    Ties,
    /// From blurred noise cut into equally filled levels, so slopes are long. Always solvable.
    Smooth,
    /// `Uniform` with one clue moved by one. Solvable or not.
    NearMiss,
    /// Each clue drawn evenly from 0 to its cell's number of neighbours. Rarely solvable.
    Random,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] =
        &[Self::Uniform, Self::Ties, Self::Smooth, Self::NearMiss, Self::Random];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Ties => "ties",
            Self::Smooth => "smooth",
            Self::NearMiss => "near-miss",
            Self::Random => "random",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An endless stream of puzzles of one family and shape.
#[derive(Clone, Debug)]
pub struct Generator {
    family: Family,
    shape: Shape,
    max_army: u8,
    words: Xoshiro256PlusPlus,
}

impl Generator {
    /// The stream that `shtirlits gen` prints for this family, size and seed.
    pub fn new(family: Family, shape: Shape, seed: u64) -> Self {
        Self { family, shape, max_army: MAX_ARMY, words: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Makes its puzzles from armies of at most `max_army`, and gives them that cap.
    pub fn with_max_army(self, max_army: u8) -> Result<Self, GridError> {
        // The cap has to be one that a puzzle takes.
        Puzzle::new(1, 1, [0])?.with_max_army(max_army)?;
        Ok(Self { max_army, ..self })
    }

    /// The next puzzle of the stream, with no `Option` to unwrap.
    #[doc(hidden)]
    pub fn puzzle(&mut self) -> Puzzle {
        let shape = self.shape;
        let clues = match self.family {
            Family::Uniform => self.even_clues(self.max_army),
            Family::Ties => self.even_clues(self.max_army.min(2)),
            Family::Smooth => {
                let noise = (0..shape.cells()).map(|_| self.below(1 << 16) as u32).collect();
                clues_of(shape, smooth_armies(shape, noise, self.max_army))
            }
            Family::NearMiss => {
                let mut clues = self.even_clues(self.max_army);
                let cell = self.below(shape.cells());
                let at_top = usize::from(clues[cell]) == shape.neighbours(cell).count();
                let goes_up = clues[cell] == 0 || (!at_top && self.below(2) == 0);
                clues[cell] = if goes_up { clues[cell] + 1 } else { clues[cell] - 1 };
                clues
            }
            Family::Random => (0..shape.cells())
                .map(|cell| self.below(shape.neighbours(cell).count() + 1) as u8)
                .collect(),
        };
        Puzzle::new(shape.rows(), shape.columns(), clues)
            .and_then(|puzzle| puzzle.with_max_army(self.max_army))
            .expect("the shape and the cap are valid, and no clue is above 4")
    }

    fn even_clues(&mut self, top: u8) -> Vec<u8> {
        let armies: Vec<u8> =
            (0..self.shape.cells()).map(|_| self.below(usize::from(top) + 1) as u8).collect();
        clues_of(self.shape, armies)
    }

    /// One word scaled to `0..bound`. The bias is below 2⁻⁴⁰ for any bound used here.
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.words.next_u64()) * bound as u128) >> 64) as usize
    }
}

impl Iterator for Generator {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        Some(self.puzzle())
    }
}

fn clues_of(shape: Shape, armies: Vec<u8>) -> Vec<u8> {
    let armies = Armies::new(shape.rows(), shape.columns(), armies).expect("none is above the cap");
    Puzzle::from(&armies).clues().to_vec()
}
