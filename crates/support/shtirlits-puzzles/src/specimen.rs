//! A puzzle with the armies that it was made from, and the ways to make one.

use solver_core::{Armies, MAX_ARMY, Puzzle, Shape, check};

use crate::dither::{bayer_armies, dithered_armies};
use crate::ground::Ground;
use crate::impossible::make_impossible;
use crate::lattice::{lattice_armies, spoilt_lattice_armies};
use crate::patchwork::patchwork_armies;
use crate::peaks::peak_armies;
use crate::scatter::{coin_armies, uniform_armies};
use crate::smooth::{blurred_armies, smooth_armies};
use crate::steep::steep_armies;
use crate::terraces::terraced_armies;
use crate::{Dice, Family};

/// A puzzle, and perhaps a solution that no strategy had a hand in.
#[derive(Clone, Debug)]
pub struct Specimen {
    puzzle: Puzzle,
    solution: Option<Armies>,
    /// What makes it again, if a few words can tell that.
    pub origin: Option<Origin>,
}

/// The stream whose first puzzle a specimen is.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "they are the options of `shtirlits gen`")]
pub struct Origin {
    pub family: Family,
    pub seed: u64,
}

impl Specimen {
    /// The puzzle that these armies solve. If one is above the cap, it may have no solution.
    pub fn from_armies(shape: Shape, armies: Vec<u8>, max_army: u8) -> Self {
        let armies = Armies::new(shape.rows(), shape.columns(), armies).expect("valid armies");
        let puzzle = Puzzle::from(&armies).with_max_army(max_army).expect("a valid cap");
        let is_within_cap = armies.values().iter().all(|&army| army <= max_army);
        Self { puzzle, solution: is_within_cap.then_some(armies), origin: None }
    }

    /// A puzzle of which no solution is known.
    pub fn from_clues(shape: Shape, clues: Vec<u8>, max_army: u8) -> Self {
        let puzzle = Puzzle::new(shape.rows(), shape.columns(), clues).expect("valid clues");
        puzzle.with_max_army(max_army).expect("a valid cap").into()
    }

    /// The first puzzle of a stream. It keeps its origin until it is changed.
    pub fn first_of(origin: Origin, shape: Shape) -> Self {
        let first = Self::of_family(origin.family, shape, MAX_ARMY, &mut Dice::new(origin.seed));
        Self { origin: Some(origin), ..first }
    }

    /// The next puzzle of a family.
    pub fn of_family(family: Family, shape: Shape, max_army: u8, dice: &mut Dice) -> Self {
        let ground: Ground = match family {
            Family::Uniform | Family::NearMiss | Family::Impossible => uniform_armies,
            Family::Ties => |shape, cap, dice| uniform_armies(shape, cap.min(2), dice),
            Family::Smooth => smooth_armies,
            Family::Steep => steep_armies,
            Family::Terraces => terraced_armies,
            Family::Lattice => lattice_armies,
            Family::SpoiltLattice => spoilt_lattice_armies,
            Family::Coins => coin_armies,
            Family::Dither => dithered_armies,
            Family::Bayer => bayer_armies,
            Family::Blur => blurred_armies,
            Family::Peaks => peak_armies,
            Family::Patchwork => patchwork_armies,
            Family::Random => {
                let clue = |cell| dice.up_to(shape.neighbours(cell).count() as u8);
                return Self::from_clues(shape, (0..shape.cells()).map(clue).collect(), max_army);
            }
        };
        let planted = Self::from_armies(shape, ground(shape, max_army, dice), max_army);
        let clues = match family {
            Family::NearMiss => move_one_clue(shape, planted.puzzle.clues().to_vec(), dice),
            Family::Impossible => make_impossible(shape, planted.puzzle.clues().to_vec(), dice),
            _ => return planted,
        };
        Self::from_clues(shape, clues, max_army)
    }

    /// The same with armies that were found since, if there are any and they fit.
    #[must_use]
    pub fn with_solution(self, armies: Option<Armies>) -> Self {
        let found = armies.filter(|armies| check(&self.puzzle, armies).is_ok());
        Self { solution: self.solution.or(found), ..self }
    }

    /// The same clues under another cap.
    #[must_use]
    pub fn with_max_army(self, max_army: u8) -> Self {
        let capped = Self::from(self.puzzle.with_max_army(max_army).expect("a valid cap"));
        capped.with_solution(self.solution)
    }

    /// The same with one clue changed.
    #[must_use]
    pub fn with_clue(&self, cell: usize, clue: u8) -> Self {
        let mut clues = self.puzzle.clues().to_vec();
        clues[cell] = clue;
        Self::from_clues(self.puzzle.shape(), clues, self.puzzle.max_army())
    }

    /// The puzzle that the solution gives with one army changed, if a solution is known.
    pub fn with_army(&self, cell: usize, army: u8) -> Option<Self> {
        let mut armies = self.solution.as_ref()?.values().to_vec();
        armies[cell] = army;
        Some(Self::from_armies(self.puzzle.shape(), armies, self.puzzle.max_army()))
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle alone.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// Armies that are known to fit.
    pub fn solution(&self) -> Option<&Armies> {
        self.solution.as_ref()
    }
}

impl From<Puzzle> for Specimen {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, solution: None, origin: None }
    }
}

fn move_one_clue(shape: Shape, mut clues: Vec<u8>, dice: &mut Dice) -> Vec<u8> {
    let cell = dice.below(shape.cells());
    let at_top = usize::from(clues[cell]) == shape.neighbours(cell).count();
    let goes_up = clues[cell] == 0 || (!at_top && dice.one_in(2));
    clues[cell] = if goes_up { clues[cell] + 1 } else { clues[cell] - 1 };
    clues
}
