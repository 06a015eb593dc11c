//! Takes strategies up the ladder of puzzles that a fuzzer's bytes stand for.
//!
//! A fault may show at once, or only after millions of nodes. So half of the inputs get the fewest
//! nodes, a quarter get twice as many, an eighth four times, and so on. Each depth then takes about the
//! same share of the time, and the wait for a fault grows only in proportion to its depth.

use std::time::Duration;

use shtirlits_puzzles::{Dice, Specimen};
use solver_core::{GiveUp, Outcome, Report, Solver};

use super::deadline::Deadline;
use super::disagreement::Disagreement;
use super::finding::test_and_shrink;
use super::ladder::Ladder;
use super::probes::{Plan, Probe};
use super::subject::{Subject, is_answer};
use crate::threads::on_one_thread;

/// The node limit of the cheapest inputs, and of the dearest.
const FEWEST_NODES: u64 = 1 << 11;
const MOST_NODES: u64 = 1 << 27;

/// A ladder ends at one cell for so many nodes. A strategy that is linear in the cells then spends
/// about as many on all of it as another does on the puzzle that it gives up.
const NODES_PER_CELL: u64 = 64;

/// A shorter run is hardly worth a thread.
const LONG_RUN_NODES: u64 = 1 << 15;

const LONGEST_SIDE: usize = 1000;

/// An input is left after this long, so that a strategy with slow nodes does not stall the fuzzer on
/// a dear one. libFuzzer reports an input as slow after ten seconds.
const TIME_PER_INPUT: Duration = Duration::from_secs(5);

/// The body of a fuzz target: tries a strategy on the puzzles that `bytes` stand for, and cuts down
/// one that shows a fault.
///
/// ```
/// // In a target: fuzz_target!(|bytes: &[u8]| solver_suite::fuzz(&Mine, bytes).unwrap());
/// solver_suite::fuzz(&solver_suite::Auto::default(), b"any bytes")?;
/// # Ok::<(), solver_suite::Disagreement>(())
/// ```
///
/// The puzzles grow until the strategy runs out of nodes. Half of all inputs allow 2,048 nodes, a
/// quarter twice as many, and so on up to 134 million. An input is left after five seconds.
///
/// A strategy's panic is a fault like any other. libFuzzer's panic hook would abort before the puzzle is
/// known, so in a build by `cargo fuzz` the hook is not called while a strategy runs. In any other build
/// the hook is left alone.
///
/// If a strategy does not return, this writes the puzzle to standard error within a minute, and ends
/// the process. libFuzzer then saves the input, as it does for a crash.
pub fn fuzz(solver: &dyn Solver, bytes: &[u8]) -> Result<(), Disagreement> {
    Fuzzer::default().run(&[solver], bytes)
}

/// [`fuzz`] with ceilings, and for several strategies at once.
#[derive(Clone, Debug)]
pub struct Fuzzer {
    longest_side: usize,
    most_nodes: u64,
}

impl Default for Fuzzer {
    fn default() -> Self {
        Self { longest_side: LONGEST_SIDE, most_nodes: MOST_NODES }
    }
}

impl Fuzzer {
    /// No grid has more cells a side than this, from 1 to the default of 1,000. Only thin strips are
    /// longer, and they have no more cells than a square of that side.
    #[must_use]
    pub fn with_longest_side(self, side: usize) -> Self {
        Self { longest_side: side.clamp(1, LONGEST_SIDE), ..self }
    }

    /// No run gets more nodes than this. Most get far fewer than the default of 134 million anyway.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { most_nodes: nodes, ..self }
    }

    /// Tries each strategy, with the others as witnesses against its `NoSolution`.
    pub fn run(&self, solvers: &[&dyn Solver], bytes: &[u8]) -> Result<(), Disagreement> {
        on_one_thread(|| self.climb(solvers, bytes))
    }

    fn climb(&self, solvers: &[&dyn Solver], bytes: &[u8]) -> Result<(), Disagreement> {
        // A fuzzer keeps the inputs that reach new code, and those are the dear ones. Their offspring
        // would soon take all the time, so a change to any byte draws the cost anew.
        let mut dice = Dice::new(crc32fast::hash(bytes).into());
        let nodes = self.draw_nodes(&mut dice);
        let most_cells = usize::try_from(nodes / NODES_PER_CELL).unwrap_or(usize::MAX);
        let nodes = nodes.min(self.most_nodes);

        let deadline = Deadline::after(TIME_PER_INPUT);
        let mut climbers: Vec<Subject> =
            solvers.iter().map(|&solver| Subject::new(solver, deadline)).collect();
        for specimen in Ladder::new(bytes, most_cells, self.longest_side) {
            let plan = Plan { nodes, probes: draw_probes(&mut dice) };
            climbers = try_each(&climbers, specimen, plan)?;
            if climbers.is_empty() || deadline.has_passed() {
                break;
            }
        }
        Ok(())
    }

    /// Doubles the fewest nodes for as long as a coin shows heads, or until they reach the ceiling.
    fn draw_nodes(&self, dice: &mut Dice) -> u64 {
        let mut nodes = FEWEST_NODES;
        while nodes < self.most_nodes && dice.one_in(2) {
            nodes = nodes.saturating_mul(2);
        }
        nodes
    }
}

/// Most faults are wrong answers, so most runs check only the answer.
fn draw_probes(dice: &mut Dice) -> &'static [Probe] {
    match dice.below(64) {
        0 => Probe::QUICK,
        1..4 => &[Probe::Repeat],
        _ => Probe::NONE,
    }
}

/// A strategy may start its threads only after much work, and a run that finishes near its limit is
/// rare. So such a run is always repeated on several threads.
fn is_long_run(report: &Report, plan: Plan) -> bool {
    is_answer(&report.outcome) && report.nodes > LONG_RUN_NODES.max(plan.nodes / 4)
}

/// Holds the strategies against each other on one puzzle, and returns those that go on to the next.
fn try_each<'a>(
    climbers: &[Subject<'a>],
    mut specimen: Specimen,
    plan: Plan,
) -> Result<Vec<Subject<'a>>, Disagreement> {
    let mut going_on = Vec::new();
    let mut deniers = Vec::new();
    let mut finder = None;
    for &subject in climbers {
        let report = test_and_shrink(subject, &specimen, plan)?;
        if is_long_run(&report, plan) {
            test_and_shrink(subject, &specimen, Plan { probes: &[Probe::Repeat], ..plan })?;
        }
        match report.outcome {
            Outcome::Solved(armies) => {
                specimen = specimen.with_solution(Some(armies));
                finder.get_or_insert(subject.solver);
            }
            Outcome::NoSolution => deniers.push(subject),
            // It may take the next shape, as a strategy for squares does.
            Outcome::Unknown(GiveUp::TooLarge) => {}
            Outcome::Unknown(_) => continue,
        }
        going_on.push(subject);
    }

    // If one has found armies, those that said `NoSolution` before it are tested again against it.
    if finder.is_some() {
        for denier in deniers {
            test_and_shrink(Subject { second_witness: finder, ..denier }, &specimen, plan)?;
        }
    }
    Ok(going_on)
}
