//! What `peel` tells a watcher is true of the grid that its moves make.

use std::sync::{Arc, Mutex};

use shtirlits_contract::{cases, small_cases};
use solver_core::{Cut, Event};
use solver_peel::{Budget, Peel, Puzzle, Solver};

struct Replay {
    puzzle: Puzzle,
    /// An empty cell will get a smaller army than any so far, and `None` compares so.
    grid: Vec<Option<u8>>,
    nodes: u64,
    /// Of the present node: whether it has been cut, and whether it has said or put anything.
    is_cut: bool,
    has_move: bool,
}

impl Replay {
    fn take(&mut self, event: Event) {
        match event {
            Event::Node => {
                self.end_node();
                self.nodes += 1;
            }
            Event::Put { cell, army } => {
                self.grid[cell] = Some(army);
                self.has_move = true;
            }
            Event::Clear(cell) => self.grid[cell] = None,
            Event::Say(_) => {
                assert!(!self.has_move, "it says that all wait, and has lifted some");
                self.has_move = true;
            }
            Event::Cut(cut) => {
                assert!(self.bears_out(cut), "{cut:?} at {:?} on\n{}", self.grid, self.puzzle);
                self.is_cut = true;
            }
            _ => panic!("it has no use for {event:?}"),
        }
    }

    fn end_node(&mut self) {
        assert!(self.is_cut || self.cells().all(|cell| self.is_sound(cell)));
        assert!(self.has_move || self.nodes == 0);
        self.is_cut = false;
        self.has_move = false;
    }

    fn cells(&self) -> std::ops::Range<usize> {
        0..self.grid.len()
    }

    fn clue(&self, cell: usize) -> usize {
        self.puzzle.clues()[cell].into()
    }

    fn neighbours(&self, cell: usize, counts: impl Fn(usize) -> bool) -> usize {
        self.puzzle.shape().neighbours(cell).filter(|&other| counts(other)).count()
    }

    fn larger(&self, cell: usize) -> usize {
        self.neighbours(cell, |other| self.grid[other] > self.grid[cell])
    }

    fn is_sound(&self, cell: usize) -> bool {
        match self.grid[cell] {
            Some(_) => self.larger(cell) == self.clue(cell),
            None => self.larger(cell) <= self.clue(cell),
        }
    }

    fn bears_out(&self, Cut { name, reason, cell, .. }: Cut) -> bool {
        let sides = |cell| self.neighbours(cell, |_| true);
        let is_no_pit = |cell| self.clue(cell) != sides(cell);
        let is_ready =
            |cell: usize| self.grid[cell].is_none() && self.larger(cell) == self.clue(cell);
        let touches_0 = |cell| self.neighbours(cell, |other| self.grid[other] == Some(0)) > 0;
        let waits_below_0 = self.cells().any(|cell| is_ready(cell) && touches_0(cell));
        let says = |words| reason.unwrap().contains(words);
        match (name, cell) {
            ("too many larger neighbours", Some(cell)) => self.larger(cell) > self.clue(cell),
            ("no smaller army left", None) => waits_below_0,
            ("no cell for the next army", None) => self.grid.contains(&None) && !waits_below_0,
            ("impossible clues", None) if says("is above") => self.puzzle.has_oversized_clue(),
            ("impossible clues", Some(cell)) => self.clue(cell) > self.neighbours(cell, is_no_pit),
            ("impossible clues", None) if says("add up") => {
                let borders = self.cells().map(sides).sum::<usize>() / 2;
                self.cells().map(|cell| self.clue(cell)).sum::<usize>() > borders
            }
            _ => false,
        }
    }
}

#[test]
fn every_cut_has_its_reason_and_the_moves_end_in_the_answer() {
    for case in small_cases().chain(cases(3, 3, 3)) {
        let puzzle = &case.puzzle;
        let grid = vec![None; puzzle.shape().cells()];
        let replay =
            Replay { puzzle: puzzle.clone(), grid, nodes: 0, is_cut: false, has_move: false };
        let replay = Arc::new(Mutex::new(replay));
        let watching = Arc::clone(&replay);
        let budget =
            Budget::default().with_watcher(move |event| watching.lock().unwrap().take(event));
        let report = Peel::default().solve_within(puzzle, &budget);
        let mut replay = replay.lock().unwrap();
        // A search with no solution ends in a cut, and one with a solution does not.
        assert_eq!(replay.is_cut, report.outcome.armies().is_none(), "{puzzle}");
        replay.end_node();
        assert_eq!(replay.nodes, report.nodes, "{puzzle}");
        if let Some(armies) = report.outcome.armies() {
            assert!(armies.values().iter().copied().map(Some).eq(replay.grid.clone()), "{puzzle}");
        }
    }
}
