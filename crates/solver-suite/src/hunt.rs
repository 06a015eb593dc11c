//! A search for the puzzles on which a strategy works hardest.

use shtirlits_puzzles::{Dice, Family, Specimen};
use solver_core::{Budget, GridError, MAX_ARMY, Outcome, Puzzle, Report, Shape, Solver};

use crate::threads::on_one_thread;

/// The first tenth of the steps tries fresh puzzles of every family, to find a good start.
const SCOUTING_SHARE: u64 = 10;

/// A step is kept if it falls at most a quarter below the most nodes so far, so the climb can cross a
/// dip.
const SLACK: u64 = 4;

/// A seeded hill-climb on a strategy's nodes.
///
/// It starts from the hardest of some puzzles of every family. Each step changes a few cells that
/// lie close together, and is kept unless that makes the puzzle much easier than the hardest so far.
/// Within a release, the same settings always give the same puzzle.
///
/// ```
/// use solver_suite::{Hunt, Shape, strategy};
///
/// let hardest = Hunt::new(Shape::new(3, 3)?, 0).with_steps(500).run(&*strategy("peel").unwrap());
/// assert!(hardest.report.nodes > 20);
/// # Ok::<(), solver_suite::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hunt {
    shape: Shape,
    seed: u64,
    max_army: u8,
    steps: u64,
    nodes: u64,
}

/// What a [`Hunt`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// The puzzle that took the most nodes.
    pub puzzle: Puzzle,
    /// How the strategy did on it. It gave up if the hunt's nodes ran out there.
    pub report: Report,
}

impl Hunt {
    /// How many puzzles a hunt tries unless told.
    pub const STEPS: u64 = 20_000;

    /// How many nodes it spends in all unless told.
    pub const NODES: u64 = 100_000_000;

    /// A hunt among puzzles of this shape.
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self { shape, seed, max_army: MAX_ARMY, steps: Self::STEPS, nodes: Self::NODES }
    }

    /// Gives the puzzles this cap.
    pub fn with_max_army(self, max_army: u8) -> Result<Self, GridError> {
        let max_army = Puzzle::new(1, 1, [0])?.with_max_army(max_army)?.max_army();
        Ok(Self { max_army, ..self })
    }

    /// Ends after this many puzzles, and one at least.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Ends once the strategy has taken this many nodes on all puzzles together.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Hunts on one thread, where nodes repeat exactly. It also ends if the strategy gives up.
    pub fn run(&self, solver: &dyn Solver) -> Hardest {
        on_one_thread(|| self.climb(solver))
    }

    fn climb(&self, solver: &dyn Solver) -> Hardest {
        let (dice, mut nodes_left) = (&mut Dice::new(self.seed), self.nodes);
        let mut attempt = |specimen: &Specimen| {
            let puzzle = specimen.puzzle().clone();
            let report = solver.solve_within(&puzzle, &Budget::default().with_nodes(nodes_left));
            nodes_left = nodes_left.saturating_sub(report.nodes);
            Hardest { puzzle, report }
        };

        let mut current = self.scout(dice);
        let mut hardest = attempt(&current);
        let mut scouting_nodes = 0;
        for step in 1..self.steps {
            let has_scouted = scouting_nodes >= self.nodes / SCOUTING_SHARE;
            let is_scouting = step < self.steps / SCOUTING_SHARE && !has_scouted;
            let next = if is_scouting { self.scout(dice) } else { self.step(&current, dice) };
            let tried = attempt(&next);
            let (nodes, record) = (tried.report.nodes, hardest.report.nodes);
            scouting_nodes = nodes.saturating_add(scouting_nodes);
            if nodes >= record - if is_scouting { 0 } else { record / SLACK } {
                current = next.with_solution(tried.report.outcome.armies().cloned());
            }
            let has_given_up = matches!(tried.report.outcome, Outcome::Unknown(_));
            if nodes > record {
                hardest = tried;
            }
            if has_given_up {
                break;
            }
        }
        hardest
    }

    fn scout(&self, dice: &mut Dice) -> Specimen {
        let (family, cap) = (dice.pick(Family::ALL), self.max_army);
        // With one level more than the cap allows, a proof that there is no solution can be long.
        let made_with = dice.pick(&[cap, MAX_ARMY.min(cap + 1)]);
        Specimen::of_family(family, self.shape, made_with, dice).with_max_army(cap)
    }

    fn step(&self, from: &Specimen, dice: &mut Dice) -> Specimen {
        let (mut next, mut cell) = (from.clone(), dice.below(self.shape.cells()));
        let changes_armies = dice.one_in(2);
        for _ in 0..=dice.below(3) {
            let neighbours: Vec<usize> = self.shape.neighbours(cell).collect();
            let planted = next.with_army(cell, dice.up_to(self.max_army));
            let with_clue = || next.with_clue(cell, dice.up_to(neighbours.len() as u8));
            next = planted.filter(|_| changes_armies).unwrap_or_else(with_clue);
            cell = neighbours.get(dice.below(neighbours.len())).copied().unwrap_or(cell);
        }
        next
    }
}
