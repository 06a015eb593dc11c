//! What every strategy promises, as checks for its own tests. The right answers come from the
//! definition: every grid of armies is tried, and its clues are worked out.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use solver_core::{Armies, Budget, Event, GiveUp, Outcome, Puzzle, Report, Shape, Solver, check};

/// No test needs more, so a search that goes astray fails the test and does not hang it.
const MOST_NODES: u64 = 5_000_000;

/// A puzzle and the truth about it.
pub struct Case {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its first solution in dictionary order.
    pub first: Option<Armies>,
    /// How many solutions it has.
    pub solutions: u64,
}

/// The solutions of a puzzle that has some.
struct Solutions {
    first: Armies,
    count: u64,
}

/// Every row of digits below these bases, in dictionary order.
fn digits(bases: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    std::iter::successors(Some(vec![0; bases.len()]), move |row: &Vec<u8>| {
        let place = (0..row.len()).rfind(|&place| row[place] + 1 < bases[place])?;
        let mut next = row.clone();
        next[place] += 1;
        next[place + 1..].fill(0);
        Some(next)
    })
}

/// Every puzzle of this size and cap. Past four cells, no clue is above its number of neighbours.
pub fn cases(rows: usize, columns: usize, cap: u8) -> impl Iterator<Item = Case> {
    let shape = Shape::new(rows, columns).expect("a small size");
    let mut solvable = HashMap::new();
    for values in digits(vec![cap + 1; shape.cells()]) {
        let armies = Armies::new(rows, columns, values).expect("a valid cap");
        let puzzle = Puzzle::from(&armies);
        let solutions = solvable.entry(puzzle).or_insert(Solutions { first: armies, count: 0 });
        solutions.count += 1;
    }
    let most = |cell| if shape.cells() <= 4 { 4 } else { shape.neighbours(cell).count() as u8 };
    let bases = (0..shape.cells()).map(|cell| most(cell) + 1).collect();
    digits(bases).map(move |clues| {
        let puzzle = Puzzle::new(rows, columns, clues).expect("valid clues");
        let solutions = solvable.remove(&puzzle);
        let puzzle = puzzle.with_max_army(cap).expect("a valid cap");
        match solutions {
            Some(Solutions { first, count }) => {
                Case { puzzle, first: Some(first), solutions: count }
            }
            None => Case { puzzle, first: None, solutions: 0 },
        }
    })
}

/// Every puzzle of up to six cells under the caps 0 to 3, and of up to three cells under the cap 9.
pub fn small_cases() -> impl Iterator<Item = Case> {
    let sizes = (1..=6).flat_map(|rows| (1..=6 / rows).map(move |columns| (rows, columns)));
    sizes.flat_map(|(rows, columns)| {
        let caps: &[u8] = if rows * columns <= 3 { &[0, 1, 2, 3, 9] } else { &[0, 1, 2, 3] };
        caps.iter().flat_map(move |&cap| cases(rows, columns, cap))
    })
}

/// Solves a puzzle that is written as text, under a cap.
pub fn report(solver: &dyn Solver, text: &str, cap: u8) -> Report {
    let puzzle = text.parse::<Puzzle>().expect("a puzzle").with_max_army(cap).expect("a valid cap");
    solver.solve_within(&puzzle, &Budget::default().with_nodes(MOST_NODES))
}

/// Which solution a strategy has to give.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// Any that fits.
    Any,
    /// The first in dictionary order.
    First,
}

/// Asserts that it agrees with the definition on all these cases, and returns the sum of its nodes.
pub fn assert_right(solver: &dyn Solver, wanted: Wanted, cases: impl Iterator<Item = Case>) -> u64 {
    let mut nodes = 0;
    for Case { puzzle, first, .. } in cases {
        let report = solver.solve_within(&puzzle, &Budget::default().with_nodes(MOST_NODES));
        let is_right = match &report.outcome {
            Outcome::Solved(armies) if wanted == Wanted::Any => check(&puzzle, armies).is_ok(),
            outcome => *outcome == first.map_or(Outcome::NoSolution, Outcome::Solved),
        };
        assert!(is_right, "{report:?} on {puzzle:?}");
        nodes += report.nodes;
    }
    nodes
}

/// Asserts that it gives up for the right reason wherever it is stopped on this puzzle, and that the
/// nodes which it reports are just enough.
pub fn assert_honours_budgets(solver: &dyn Solver, text: &str) {
    let puzzle = text.parse().expect("a puzzle");
    let full = report(solver, text, 9);
    let ample = || Budget::default().with_nodes(MOST_NODES);
    let within = |budget: Budget| solver.solve_within(&puzzle, &budget);
    assert_eq!(within(ample().with_nodes(full.nodes)), full);
    assert_eq!(within(ample().with_time(Duration::from_secs(3600))), full);
    for nodes in [0, full.nodes / 2, full.nodes - 1] {
        let starved = Report::new(Outcome::Unknown(GiveUp::NodeLimit), nodes);
        assert_eq!(within(ample().with_nodes(nodes)), starved);
        let cancelled = within(ample().with_fuse(1 + nodes, GiveUp::Cancelled));
        assert_eq!(cancelled.outcome, Outcome::Unknown(GiveUp::Cancelled));
    }
    let late = ample().with_time(Duration::ZERO);
    assert_eq!(within(late).outcome, Outcome::Unknown(GiveUp::TimeLimit));
    let flag = Arc::new(AtomicBool::new(true));
    assert_eq!(within(ample().with_cancel(flag)).outcome, Outcome::Unknown(GiveUp::Cancelled));
}

/// What a watcher has seen of a search.
#[derive(Default)]
struct Watched {
    nodes: u64,
    /// The nodes in which it named a cell.
    placed_nodes: u64,
    is_placed: bool,
    grid: HashMap<usize, u8>,
}

impl Watched {
    fn take(&mut self, event: Event) {
        match event {
            Event::Node => {
                self.nodes += 1;
                self.is_placed = false;
            }
            Event::Put { cell, army } => {
                self.grid.insert(cell, army);
            }
            Event::Clear(cell) => {
                self.grid.remove(&cell);
            }
            Event::Restart(armies) => self.grid = armies.iter().copied().enumerate().collect(),
            _ => {}
        }
        let names_cell = matches!(event, Event::Put { .. } | Event::Visit(_) | Event::Check(_));
        if names_cell && !self.is_placed {
            self.is_placed = true;
            self.placed_nodes += 1;
        }
    }
}

/// Asserts that a watcher changes nothing, and hears of a cell in each node. If the strategy shows armies,
/// they have to end as its answer. The puzzle must have a solution, and be searched on one thread.
pub fn assert_shows_its_search(solver: &dyn Solver, text: &str) {
    let watched = Arc::new(Mutex::new(Watched::default()));
    let watching = Arc::clone(&watched);
    let watcher = move |event: Event| watching.lock().expect("it does not panic").take(event);
    let budget = Budget::default().with_nodes(MOST_NODES).with_watcher(watcher);
    let seen = solver.solve_within(&text.parse().expect("a puzzle"), &budget);
    assert_eq!(seen, report(solver, text, 9));

    let watched = watched.lock().expect("it does not panic");
    assert_eq!([watched.nodes, watched.placed_nodes], [seen.nodes; 2]);
    let answer = seen.outcome.armies().expect("a solution").values().iter().copied();
    assert!(watched.grid.is_empty() || watched.grid == answer.enumerate().collect());
    assert!(solver.about().contains("A node is") || solver.about().contains("Its nodes are"));
}
