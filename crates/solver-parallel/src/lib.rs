//! The search of `pruned`, split by rayon on the first cell's values.
//!
//! Ten branches are too uneven to keep even two cores busy: a corner with clue 2 leaves only one
//! alive. So each is split again on the next cells, `0 0 …`, `0 1 …` and so on, until there are
//! plenty. Threads take them in that order. The earliest branch with a solution wins, so the answer
//! is the one `pruned` gives, and later branches stop at once.
//!
//! An easy puzzle takes less time than waking a thread, so the search begins on the calling one, and
//! only what is left after a short try is split. The gain is greatest where there is no solution,
//! since every branch has to be searched.
//!
//! ```
//! use solver_parallel::{Outcome, Parallel, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "020/202/032".parse()?;
//! let report = Parallel::default().solve_within(&puzzle, &Default::default());
//! assert_eq!((report.outcome, report.nodes), (Outcome::NoSolution, 199_910));
//! # Ok::<(), solver_parallel::ParseError>(())
//! ```

mod pool;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;
pub use solver_core::prelude::*;
use solver_core::{Found, Meter};
use solver_pruned::Branch;

/// The split goes on until there are this many branches, or each fixes this many cells.
const PLENTY: usize = 64;
const DEEPEST: usize = 8;

/// `pruned` on all cores. A node is one army placed, on any thread.
///
/// Inside a rayon pool it uses as many threads as that has. Elsewhere it uses one for each core, or
/// as many as `RAYON_NUM_THREADS` says.
#[derive(Clone, Debug)]
pub struct Parallel {
    short_try: u64,
}

impl Default for Parallel {
    /// The short try takes a few times what it costs to split the search and wake the threads.
    fn default() -> Self {
        Self::with_short_try(80_000)
    }
}

impl Parallel {
    /// Splits after so many nodes, for tests that must reach the threads.
    #[doc(hidden)]
    pub fn with_short_try(nodes: u64) -> Self {
        Self { short_try: nodes }
    }
}

impl Solver for Parallel {
    fn name(&self) -> &'static str {
        "parallel"
    }

    fn about(&self) -> &'static str {
        "It searches as pruned does. If that takes long, it splits what is left into branches for all cores \
         to search. A node is one army placed, on any thread."
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let limit = budget.nodes().unwrap_or(u64::MAX);
        let mut whole = Branch::default();
        let short_try = budget.started().with_nodes(limit.min(self.short_try));
        let alone = Meter::report(&short_try, |meter| whole.search(puzzle, meter));
        if alone.outcome != Outcome::Unknown(GiveUp::NodeLimit) {
            return alone;
        }
        let rest = short_try.with_nodes(limit - alone.nodes);
        let together = Meter::report(&rest, |meter| search_on_all_cores(whole, puzzle, meter));
        Report::new(together.outcome, alone.nodes + together.nodes)
    }
}

/// A branch that has a solution, or has given up. Either way it beats all later ones: past a branch that
/// gave up, a solution might not be the first.
struct Winner {
    place: usize,
    found: Found,
}

fn search_on_all_cores(whole: Branch, puzzle: &Puzzle, meter: &mut Meter) -> Found {
    let branches = split(whole, puzzle, meter)?;
    let allowance = meter.share();
    let is_beaten: Vec<AtomicBool> = branches.iter().map(|_| AtomicBool::new(false)).collect();
    let search = |place: usize| {
        let mut meter = allowance.meter_until(&is_beaten[place]);
        let found = branches[place].clone().search(puzzle, &mut meter);
        if found == Ok(None) {
            return None;
        }
        for later in &is_beaten[place..] {
            later.store(true, Relaxed);
        }
        Some(Winner { place, found })
    };

    let open_places = || (0..branches.len()).take_while(|&place| !is_beaten[place].load(Relaxed));
    // Unlike `par_iter`, `par_bridge` hands the branches out in their order.
    let on_threads =
        || open_places().par_bridge().filter_map(search).min_by_key(|winner| winner.place);
    let earliest = match pool::on_own_threads(on_threads) {
        Some(earliest) => earliest,
        None => open_places().find_map(search),
    };
    earliest.map_or(Ok(None), |winner| winner.found)
}

fn split(whole: Branch, puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Branch>, GiveUp> {
    let mut branches = vec![whole];
    for _ in 0..DEEPEST {
        for branch in std::mem::take(&mut branches) {
            meter.poll()?;
            branches.extend(branch.split(puzzle, meter)?);
        }
        if branches.len() >= PLENTY {
            break;
        }
    }
    Ok(branches)
}
