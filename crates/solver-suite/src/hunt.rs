//! A search for the puzzles on which a strategy works hardest.

use std::panic::{AssertUnwindSafe, catch_unwind};

use shtirlits_puzzles::{Dice, Family, Specimen};
use solver_core::{Budget, GiveUp, GridError, MAX_ARMY, Outcome, Puzzle, Report, Shape, Solver};

use crate::mistake::mistake;
use crate::threads::on_one_thread;

/// The first tenth of the steps tries fresh puzzles of every family, to find a good start.
const SCOUTING_SHARE: u64 = 10;

/// A step is kept if it scores at least this share of the best so far, so the climb can cross a dip.
const LEAST_SHARE_KEPT: f64 = 0.75;

/// A seeded hill-climb on a strategy's nodes, which checks every answer on the way.
///
/// It starts from the hardest of some puzzles of every family. Each step changes a few cells that
/// lie close together, and is kept unless that makes the puzzle much easier than the hardest so far.
/// Within a release, the same settings always give the same puzzle.
///
/// ```
/// use solver_suite::{Hunt, Shape, strategy};
///
/// let hardest = Hunt::new(Shape::new(3, 3)?, 0).with_steps(500).run(&*strategy("peel").unwrap());
/// assert!(hardest.report.nodes > 20 && hardest.fault.is_none());
/// # Ok::<(), solver_suite::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hunt {
    shape: Shape,
    start: Option<Puzzle>,
    seed: u64,
    max_army: u8,
    steps: u64,
    nodes: u64,
}

/// What a [`Hunt`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// The puzzle that took the most nodes, or else the one that shows a fault.
    pub puzzle: Puzzle,
    /// How the strategy did on it. It gave up if the hunt's nodes ran out there.
    pub report: Report,
    /// How the rival of [`Hunt::run_against`] did on it.
    pub rival: Option<Report>,
    /// Who gave a wrong answer or panicked on it, as a sentence. That ends a hunt.
    pub fault: Option<String>,
}

impl Hardest {
    /// What the hunt climbs on: the strategy's nodes, for each of any rival's.
    fn score(&self) -> f64 {
        match &self.rival {
            None => self.report.nodes as f64,
            // Nobody knows how many more nodes the rival would have needed.
            Some(rival) if has_given_up(rival) => 0.0,
            Some(rival) => self.report.nodes as f64 / rival.nodes.max(1) as f64,
        }
    }

    fn ends_the_hunt(&self) -> bool {
        self.fault.is_some()
            || has_given_up(&self.report)
            || self.rival.as_ref().is_some_and(has_given_up)
    }
}

fn has_given_up(report: &Report) -> bool {
    matches!(report.outcome, Outcome::Unknown(_))
}

impl Hunt {
    /// How many puzzles a hunt tries unless told.
    pub const STEPS: u64 = 20_000;

    /// How many nodes it spends in all unless told.
    pub const NODES: u64 = 100_000_000;

    /// A hunt among puzzles of this shape.
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self {
            shape,
            start: None,
            seed,
            max_army: MAX_ARMY,
            steps: Self::STEPS,
            nodes: Self::NODES,
        }
    }

    /// A hunt that climbs from this puzzle, and keeps its shape and its cap.
    pub fn from_puzzle(puzzle: Puzzle, seed: u64) -> Self {
        let among_its_shape = Self::new(puzzle.shape(), seed);
        Self { max_army: puzzle.max_army(), start: Some(puzzle), ..among_its_shape }
    }

    /// Gives the puzzles this cap.
    pub fn with_max_army(self, max_army: u8) -> Result<Self, GridError> {
        // The cap has to be one that a puzzle takes.
        Puzzle::new(1, 1, [0])?.with_max_army(max_army)?;
        Ok(Self { max_army, ..self })
    }

    /// Ends after this many puzzles, and one at least.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Ends once the strategy, or its rival, has taken this many nodes on all puzzles together.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Hunts on one thread, where nodes repeat exactly. It also ends if the strategy gives up.
    pub fn run(&self, solver: &dyn Solver) -> Hardest {
        self.run_telling(solver, None, || {})
    }

    /// Hunts for the puzzle on which the strategy takes the most nodes for each of the rival's. That is
    /// where it loses to the rival.
    pub fn run_against(&self, solver: &dyn Solver, rival: &dyn Solver) -> Hardest {
        self.run_telling(solver, Some(rival), || {})
    }

    /// Either of those, with a call after each puzzle.
    #[doc(hidden)]
    pub fn run_telling(
        &self,
        solver: &dyn Solver,
        rival: Option<&dyn Solver>,
        after_each: impl Fn() + Send,
    ) -> Hardest {
        let hunted = Hunted { solver, nodes_left: self.nodes };
        let rival = rival.map(|solver| Hunted { solver, nodes_left: self.nodes });
        on_one_thread(move || self.climb(hunted, rival, after_each))
    }

    fn climb(
        &self,
        mut hunted: Hunted,
        mut rival: Option<Hunted>,
        after_each: impl Fn(),
    ) -> Hardest {
        let dice = &mut Dice::new(self.seed);
        let mut current = match &self.start {
            Some(puzzle) => Specimen::from(puzzle.clone()).with_max_army(self.max_army),
            None => self.scout(dice),
        };
        let mut hardest = attempt(&current, &mut hunted, rival.as_mut());
        if hardest.ends_the_hunt() {
            return hardest;
        }
        current = current.with_solution(hardest.report.outcome.armies().cloned());

        for step in 1..self.steps {
            after_each();
            let rivals_nodes_left = rival.as_ref().map_or(u64::MAX, |rival| rival.nodes_left);
            let nodes_spent = self.nodes - hunted.nodes_left.min(rivals_nodes_left);
            let is_scouting = self.start.is_none()
                && step < self.steps / SCOUTING_SHARE
                && nodes_spent < self.nodes / SCOUTING_SHARE;
            let next = if is_scouting { self.scout(dice) } else { self.step(&current, dice) };
            let tried = attempt(&next, &mut hunted, rival.as_mut());

            let least_share = if is_scouting { 1.0 } else { LEAST_SHARE_KEPT };
            if tried.score() >= least_share * hardest.score() {
                current = next.with_solution(tried.report.outcome.armies().cloned());
            }
            let is_last = tried.ends_the_hunt();
            if tried.fault.is_some() || tried.score() > hardest.score() {
                hardest = tried;
            }
            if is_last {
                break;
            }
        }
        hardest
    }

    fn scout(&self, dice: &mut Dice) -> Specimen {
        let family = dice.pick(Family::ALL);
        // With one level more than the cap allows, a proof that there is no solution can be long.
        let made_with = dice.pick(&[self.max_army, MAX_ARMY.min(self.max_army + 1)]);
        Specimen::of_family(family, self.shape, made_with, dice).with_max_army(self.max_army)
    }

    /// Changes one to three cells along a short walk: their armies if a solution is known, or their clues.
    fn step(&self, from: &Specimen, dice: &mut Dice) -> Specimen {
        let mut next = from.clone();
        let mut cell = dice.below(self.shape.cells());
        let changes_armies = dice.one_in(2);
        for _ in 0..=dice.below(3) {
            let neighbours: Vec<usize> = self.shape.neighbours(cell).collect();
            next = match next.with_army(cell, dice.up_to(self.max_army)) {
                Some(with_army) if changes_armies => with_army,
                _ => next.with_clue(cell, dice.up_to(neighbours.len() as u8)),
            };
            cell = neighbours.get(dice.below(neighbours.len())).copied().unwrap_or(cell);
        }
        next
    }
}

/// A strategy, and the nodes that it may still take.
struct Hunted<'a> {
    solver: &'a dyn Solver,
    nodes_left: u64,
}

/// What a strategy made of a puzzle.
struct Checked {
    report: Report,
    fault: Option<String>,
}

impl Hunted<'_> {
    fn solve(&mut self, specimen: &Specimen) -> Checked {
        let name = self.solver.name();
        let budget = Budget::default().with_nodes(self.nodes_left);
        let solve = AssertUnwindSafe(|| self.solver.solve_within(specimen.puzzle(), &budget));
        let Ok(report) = catch_unwind(solve) else {
            let report = Report::new(Outcome::Unknown(GiveUp::Cancelled), 0);
            return Checked { report, fault: Some(format!("{name} panics")) };
        };
        self.nodes_left = self.nodes_left.saturating_sub(report.nodes);
        let fault =
            mistake(specimen, &report.outcome).map(|what| format!("{name} is wrong: {what}"));
        Checked { report, fault }
    }
}

fn attempt(specimen: &Specimen, hunted: &mut Hunted, rival: Option<&mut Hunted>) -> Hardest {
    let Checked { report, fault } = hunted.solve(specimen);
    let mut tried = Hardest { puzzle: specimen.puzzle().clone(), report, rival: None, fault };
    if let Some(rival) = rival {
        let rivals = rival.solve(specimen);
        tried.rival = Some(rivals.report);
        tried.fault = tried.fault.or(rivals.fault);
    }
    tried
}
