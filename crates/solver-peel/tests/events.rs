//! What `peel` tells a watcher is true of the grid that its moves make.

use shtirlits_contract::{cases, small_cases};
use solver_core::{Cut, Event, Fault};
use solver_peel::{Budget, Peel, Puzzle};

struct Replay<'a> {
    puzzle: &'a Puzzle,
    /// An empty cell will get a smaller army than any so far, and `None` compares so.
    grid: Vec<Option<u8>>,
    nodes: u64,
}

impl Replay<'_> {
    fn take(&mut self, event: Event) {
        match event {
            Event::Put { cell, army } => self.grid[cell] = Some(army),
            Event::Clear(cell) => self.grid[cell] = None,
            Event::Node(Ok(())) => assert!(self.cells().all(|cell| self.is_sound(cell))),
            Event::Node(Err(cut)) | Event::Refuted(cut) => {
                assert!(self.bears_out(cut), "{cut:?} at {:?} on\n{}", self.grid, self.puzzle);
            }
            Event::Check(_) => panic!("it checks no full grid"),
        }
        self.nodes += u64::from(matches!(event, Event::Node(_)));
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

    fn bears_out(&self, Cut { fault, cell }: Cut) -> bool {
        let sides = |cell| self.neighbours(cell, |_| true);
        let is_no_pit = |cell| self.clue(cell) != sides(cell);
        let is_ready =
            |cell: usize| self.grid[cell].is_none() && self.larger(cell) == self.clue(cell);
        let touches_0 = |cell| self.neighbours(cell, |other| self.grid[other] == Some(0)) > 0;
        let waits_below_0 = self.cells().any(|cell| is_ready(cell) && touches_0(cell));
        match (fault, cell) {
            (Fault::TooMany, Some(cell)) => self.larger(cell) > self.clue(cell),
            (Fault::NoArmyLeft, None) => waits_below_0,
            (Fault::NoNewZero, None) => self.grid.contains(&None) && !waits_below_0,
            (Fault::Oversized, None) => self.puzzle.has_oversized_clue(),
            (Fault::NoRoom, Some(cell)) => self.clue(cell) > self.neighbours(cell, is_no_pit),
            (Fault::TooFewBorders, None) => {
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
        let mut replay = Replay { puzzle, grid: vec![None; puzzle.shape().cells()], nodes: 0 };
        let report = Peel::default().trace(puzzle, &Budget::default(), |event| replay.take(event));
        assert_eq!(replay.nodes, report.nodes, "{puzzle}");
        if let Some(armies) = report.outcome.armies() {
            assert!(armies.values().iter().copied().map(Some).eq(replay.grid), "{puzzle}");
        }
    }
}
