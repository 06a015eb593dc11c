//! Puzzles from a fuzzer's bytes.
//!
//! A fuzzer starts with a few bytes and lengthens them slowly, so cells read straight from them
//! would stay 0. Here the first bytes seed a whole puzzle of some kind, and each later group edits
//! one cell, which gives the fuzzer small steps to steer by.

use std::time::Duration;

use shtirlits_puzzles::{Dice, Specimen};
use solver_core::{Outcome, Solver};

use super::disagreement::Disagreement;
use super::puzzles::{Recipe, shape};
use super::tester::{Limits, Probe, Tester};
use crate::threads::on_one_thread;

const SEED_BYTES: usize = 8;

/// More edits than this would leave nothing of the puzzle.
const MOST_EDITS: usize = 64;

/// The body of a fuzz target: tries a strategy on the puzzle that `bytes` stand for, and cuts that
/// down if it shows a fault.
///
/// If a strategy has not returned after a minute, this writes the puzzle to standard error and ends
/// the process. libFuzzer then saves the input, as it does for a crash.
///
/// ```
/// // In a target: fuzz_target!(|bytes: &[u8]| solver_suite::fuzz(&Mine, bytes).unwrap());
/// solver_suite::fuzz(&solver_suite::Auto::default(), b"any bytes")?;
/// # Ok::<(), solver_suite::Disagreement>(())
/// ```
pub fn fuzz(solver: &dyn Solver, bytes: &[u8]) -> Result<(), Disagreement> {
    Fuzzer::default().run(&[solver], bytes)
}

/// [`fuzz`] with settings, and for several strategies at once.
#[derive(Clone, Debug)]
pub struct Fuzzer {
    longest_side: usize,
    nodes: u64,
}

impl Default for Fuzzer {
    fn default() -> Self {
        Self { longest_side: 10, nodes: 10_000 }
    }
}

impl Fuzzer {
    /// Most grids have up to this many cells a side, from 1 to 1,000. The rest are thin strips with
    /// no more cells than a square of that side. The default is 10.
    #[must_use]
    pub fn with_longest_side(self, side: usize) -> Self {
        Self { longest_side: side.clamp(1, 1000), ..self }
    }

    /// The node limit of each run, 10,000 by default. Unlike time, nodes are the same when a
    /// finding is replayed.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Tries each strategy, with the others as witnesses against its `NoSolution`.
    pub fn run(&self, solvers: &[&dyn Solver], bytes: &[u8]) -> Result<(), Disagreement> {
        let (seed, edits) = bytes.split_at(bytes.len().min(SEED_BYTES));
        let seed = seed.iter().rev().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        let mut dice = Dice::new(seed);
        let edits = edits.as_chunks().0.iter().take(MOST_EDITS);
        let specimen = edits.fold(self.specimen(&mut dice), edit);
        // Most faults are wrong answers, so most runs check only the answer.
        let probes = if dice.one_in(32) { Probe::QUICK } else { &[] };
        let limits = Limits { nodes: self.nodes, time: Duration::from_secs(10) };

        let test = |tester: Tester, on: &Specimen| tester.test_and_shrink(on, probes, limits);
        on_one_thread(|| {
            let (mut deniers, mut witness) = (Vec::new(), None);
            for &solver in solvers {
                match test(Tester { solver, second_witness: None }, &specimen)?.report.outcome {
                    Outcome::Solved(armies) => witness = witness.or(Some((solver, armies))),
                    Outcome::NoSolution => deniers.push(solver),
                    Outcome::Unknown(_) => {}
                }
            }
            // If one has found armies, those that said `NoSolution` are tested again against it.
            let (second_witness @ Some(_), armies) = witness.unzip() else { return Ok(()) };
            let specimen = specimen.with_solution(armies);
            let retest = |solver| test(Tester { solver, second_witness }, &specimen).map(drop);
            deniers.into_iter().try_for_each(retest)
        })
    }

    fn specimen(&self, dice: &mut Dice) -> Specimen {
        let side = self.longest_side;
        let size = if dice.one_in(4) {
            let short = 1 + dice.below(side.min(3));
            let long = 1 + dice.below(side * side / short);
            dice.pick(&[[short, long], [long, short]])
        } else {
            [(); 2].map(|()| 1 + dice.below(side))
        };
        Recipe::make_any(shape(size), dice)
    }
}

/// Changes one army, so that the puzzle stays solvable. Now and then, or if no armies are known, it
/// changes a clue instead.
fn edit(specimen: Specimen, &[row, column, value]: &[u8; 3]) -> Specimen {
    let (shape, cap) = (specimen.puzzle().shape(), specimen.puzzle().max_army());
    let [row, column] = [row, column].map(usize::from);
    let cell = row % shape.rows() * shape.columns() + column % shape.columns();
    let planted = specimen.with_army(cell, value % (cap + 1)).filter(|_| value / 16 != 10);
    let clue = value % (shape.neighbours(cell).count() as u8 + 1);
    planted.unwrap_or_else(|| specimen.with_clue(cell, clue))
}
