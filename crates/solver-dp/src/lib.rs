//! A dynamic programme that sweeps a narrow grid along its longer side, one cell at a time.
//!
//! The empty cells depend on the filled ones only through the *frontier*. That is the last filled cell
//! of each column, with its army and the number of larger neighbours that it is still owed. Fillings
//! with the same frontier are merged. For the column of clues `1 / 0` with armies up to 2:
//!
//! ```text
//! after the first cell    army 0, owed 1: one way     army 1, owed 1: one way
//! after the second        army 1, owed 0: one way     army 2, owed 0: two ways
//! ```
//!
//! So there are three solutions. A grid `w` wide has some (cap + 1)ʷ frontiers at each step, and the
//! number of steps is the number of cells. Pick it to [count](Dp::count) solutions, or for a time
//! that no choice of clues can make explode. Past [its sizes](Dp::most_cells) it gives up at once.
//!
//! ```
//! use solver_dp::{Budget, Dp, Puzzle};
//!
//! let puzzle: Puzzle = "3\n1 2 1\n1 2 1\n1 1 0".parse()?;
//! assert_eq!(Dp::default().count(&puzzle, &Budget::default())?, 10_872u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counts;
mod frontier;
mod strip;

pub use num_bigint::BigUint;
pub use solver_core::prelude::*;
use solver_core::{Found, Meter};

use counts::Counts;
use frontier::{Layer, State, Stepper};
use strip::Strip;

/// The frontier dynamic programme. A node is one frontier carried past one cell.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dp;

impl Dp {
    /// The most cells that it takes in a grid with this shorter side and cap, or 0 if that is too
    /// wide. The crate's README has a table of these limits.
    pub fn most_cells(shorter_side: usize, max_army: u8) -> usize {
        strip::most_cells(shorter_side, max_army)
    }

    /// The exact number of solutions. It keeps only the current frontiers and their counts.
    ///
    /// A count has digits in proportion to the cells, so on a long grid the time grows with the square
    /// of the length. Near the limit on cells that is hours.
    pub fn count(&self, puzzle: &Puzzle, budget: &Budget) -> Result<BigUint, GiveUp> {
        Meter::run(budget, &mut 0, |meter| {
            let strip = Strip::new(puzzle)?;
            if puzzle.has_oversized_clue() {
                return Ok(BigUint::ZERO);
            }
            let mut stepper = Stepper::new(&strip);
            let mut layer = vec![State::default()];
            let mut counts = Counts::start();
            for step in 0..strip.steps() {
                layer = stepper.advance(&layer, step, meter)?;
                counts = counts.sums(layer.iter().map(|state| state.sources()))?;
                meter.poll()?;
            }
            Ok(counts.total())
        })
    }
}

impl Solver for Dp {
    fn name(&self) -> &'static str {
        "dp"
    }

    fn about(&self) -> &'static str {
        "It passes over the cells one by one, and keeps every way to fill the last row of them, which is the \
         frontier. A node is one frontier carried past a cell, and counts as a try there."
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| solve(puzzle, meter))
    }
}

/// Sweeps forward, then follows each frontier back to one that it came from. To keep every layer
/// would take gigabytes, so it keeps one in √n and works the others out again on the way back.
fn solve(puzzle: &Puzzle, meter: &mut Meter) -> Found {
    let strip = Strip::new(puzzle)?;
    if puzzle.has_oversized_clue() {
        return Ok(None);
    }
    let mut stepper = Stepper::new(&strip);
    let stretch = strip.steps().isqrt();
    let mut sweep = |start: &Layer, first: usize| {
        let mut layers: Vec<Layer> = Vec::new();
        for step in first..strip.steps().min(first + stretch) {
            let from = layers.last().unwrap_or(start);
            layers.push(stepper.advance(from, step, meter)?);
        }
        Ok(layers)
    };

    // The layer before each stretch.
    let mut kept = vec![vec![State::default()]];
    for (index, first) in (0..strip.steps()).step_by(stretch).enumerate() {
        match sweep(&kept[index], first)?.pop() {
            Some(last) if !last.is_empty() => kept.push(last),
            _ => return Ok(None),
        }
    }

    let mut armies = vec![0; strip.steps()];
    // The place of the solution's state in the present layer. Any state of the last one will do.
    let mut chosen = 0;
    for (index, first) in (0..strip.steps()).step_by(stretch).enumerate().rev() {
        let layers = sweep(&kept[index], first)?;
        for (offset, layer) in layers.iter().enumerate().rev() {
            armies[strip.cell(first + offset)] = layer[chosen].newest_army(&strip);
            chosen = layer[chosen].sources().next().expect("some state leads to it");
        }
    }
    Ok(Some(puzzle.answer(armies)))
}
