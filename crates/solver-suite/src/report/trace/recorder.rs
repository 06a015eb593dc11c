//! Takes the events of one search, and keeps their sums and its first steps.
//!
//! A step runs from a tick to the next cut or tick. Its grid is the one after its last move. So the cells that
//! a search clears when it backs up go with the next step, and the grid that failed stays in view.

use std::collections::BTreeMap;

use solver_core::{Cut, Event, Puzzle};

use super::steps::{Change, Step, Steps};
use super::tries::Tries;
use super::words::{self, Moves};

/// What a recorder has made of a search.
pub(super) struct Seen {
    pub(super) has_spoken: bool,
    pub(super) tries: Tries,
    pub(super) cuts: BTreeMap<&'static str, u64>,
    pub(super) steps: Steps,
    /// Why it needed no search, if a cut came before the first node.
    pub(super) refutation: Option<String>,
    /// A cell that it named and the grid does not have.
    pub(super) stray_cell: Option<usize>,
}

/// How often the cuts fired whose name lies at one address.
struct Fired {
    name: &'static str,
    times: u64,
}

pub(super) struct Recorder {
    puzzle: Puzzle,
    most_steps: usize,
    nodes: u64,
    seen: Seen,
    fired: Vec<Fired>,
    /// The grid as the events have left it. It is kept up only as long as steps are.
    grid: Vec<Option<u8>>,
    /// The same after the latest move, and at the end of the last step.
    grid_after_move: Vec<Option<u8>>,
    grid_of_last_step: Vec<Option<u8>>,
    /// The moves of the step that is under way, if one is.
    moves: Option<Moves>,
}

impl Recorder {
    pub(super) fn new(puzzle: Puzzle, most_steps: usize) -> Self {
        let empty = vec![None; puzzle.shape().cells()];
        let seen = Seen {
            has_spoken: false,
            tries: Tries::none(puzzle.shape()),
            cuts: BTreeMap::new(),
            steps: Steps::default(),
            refutation: None,
            stray_cell: None,
        };
        Self {
            puzzle,
            most_steps,
            nodes: 0,
            seen,
            fired: Vec::new(),
            grid: empty.clone(),
            grid_after_move: empty.clone(),
            grid_of_last_step: empty,
            moves: None,
        }
    }

    #[inline]
    pub(super) fn take(&mut self, event: Event) {
        if let Some(cell) = cell_of(event)
            && cell >= self.grid.len()
        {
            self.seen.stray_cell = Some(cell);
            return;
        }
        self.add_to_sums(event);
        if self.seen.steps.len() < self.most_steps {
            self.add_to_steps(event);
        }
    }

    pub(super) fn finish(mut self) -> Seen {
        self.end_step(None);
        for Fired { name, times } in self.fired {
            *self.seen.cuts.entry(name).or_default() += times;
        }
        if !self.seen.has_spoken {
            self.seen.steps = Steps::default();
        }
        self.seen
    }

    fn add_to_sums(&mut self, event: Event) {
        self.seen.has_spoken |= !matches!(event, Event::Node);
        match event {
            Event::Node => self.nodes += 1,
            Event::Put { cell, .. } | Event::Visit(cell) => self.seen.tries.counts[cell] += 1,
            Event::Cut(cut) => {
                self.count_cut(cut.name);
                if self.nodes == 0 {
                    self.seen.refutation = Some(words::reason(cut, &self.puzzle, &self.grid));
                }
            }
            _ => {}
        }
    }

    /// Most nodes end in a cut, and to compare the letters of its name would take longer than the node did.
    fn count_cut(&mut self, name: &'static str) {
        match self.fired.iter_mut().find(|fired| std::ptr::eq(fired.name, name)) {
            Some(fired) => fired.times += 1,
            None => self.fired.push(Fired { name, times: 1 }),
        }
    }

    #[cold]
    fn add_to_steps(&mut self, event: Event) {
        match event {
            Event::Node => {
                self.end_step(None);
                if self.seen.steps.len() < self.most_steps {
                    self.moves = Some(Moves::default());
                }
            }
            Event::Clear(cell) => self.grid[cell] = None,
            Event::Restart(armies) => {
                for (cell, army) in self.grid.iter_mut().enumerate() {
                    *army = armies.get(cell).copied();
                }
            }
            Event::Cut(cut) => {
                self.grid_after_move.copy_from_slice(&self.grid);
                self.end_step(Some(cut));
            }
            _ => self.add_move(event),
        }
    }

    fn add_move(&mut self, event: Event) {
        if let Event::Put { cell, army } = event {
            self.grid[cell] = Some(army);
        }
        self.grid_after_move.copy_from_slice(&self.grid);
        if let Some(moves) = &mut self.moves {
            moves.add(event);
        }
    }

    fn end_step(&mut self, cut: Option<Cut>) {
        let Some(moves) = self.moves.take() else { return };
        let grid = &self.grid_after_move;
        let mut changes = Vec::new();
        for (cell, &army) in grid.iter().enumerate() {
            if army != self.grid_of_last_step[cell] {
                changes.push(Change { cell, army });
            }
        }
        self.grid_of_last_step.copy_from_slice(grid);
        self.seen.steps.push(Step {
            changes,
            cells: moves.cells(),
            action: moves.in_words(self.puzzle.shape(), grid),
            reason: cut.map(|cut| words::reason(cut, &self.puzzle, grid)),
            fault: cut.and_then(|cut| cut.cell),
        });
    }
}

fn cell_of(event: Event) -> Option<usize> {
    match event {
        Event::Put { cell, .. } | Event::Clear(cell) | Event::Visit(cell) | Event::Check(cell) => {
            Some(cell)
        }
        Event::Cut(cut) => cut.cell,
        _ => None,
    }
}
