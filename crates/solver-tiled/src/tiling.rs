//! Cuts the grid into tiles and solves them in rounds.
//!
//! A round takes, in a fixed order, every waiting tile that is clear of those already taken. They
//! read the same finished armies and write apart, so threads cannot change the answer.
//!
//! A tile is solved with a few cells of look-ahead, so that it seldom leaves its neighbours without
//! a solution. One that is stuck all the same comes back with a ring of its surroundings set free.
//! The ring can grow to the whole grid, so the method is complete.

use rayon::prelude::*;
use solver_core::{Armies, GiveUp, Meter, Puzzle, Shape};

use crate::rect::Rect;
use crate::search::Search;
use crate::window::{UNSET, Window};

#[derive(Clone, Debug)]
pub(crate) struct Tiling {
    pub(crate) side: usize,
    pub(crate) look_ahead: usize,
    pub(crate) first_ring: usize,
    pub(crate) ring_growth: usize,
}

impl Default for Tiling {
    /// Larger tiles waste less on overlap, and smaller ones stay in the cache. Rings grow fast since
    /// what a narrow one cannot mend is mostly a plateau, which may reach across the grid.
    fn default() -> Self {
        Self { side: 128, look_ahead: 3, first_ring: 8, ring_growth: 8 }
    }
}

#[derive(Clone, Copy)]
struct Job {
    tile: Rect,
    ring: usize,
}

impl Job {
    /// The cells that the job writes.
    fn free(self, grid: Shape) -> Rect {
        self.tile.grown(self.ring, grid)
    }
}

enum Attempt {
    Solved(Vec<u8>),
    Stuck,
}

/// What ends the rounds early.
enum Halt {
    NoSolution,
    GaveUp(GiveUp),
}

impl From<GiveUp> for Halt {
    fn from(why: GiveUp) -> Self {
        Self::GaveUp(why)
    }
}

impl Tiling {
    pub(crate) fn solve(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<Option<Armies>, GiveUp> {
        match self.fill(puzzle, meter) {
            Ok(armies) => Ok(Some(puzzle.answer(armies))),
            Err(Halt::NoSolution) => Ok(None),
            Err(Halt::GaveUp(why)) => Err(why),
        }
    }

    fn fill(&self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<u8>, Halt> {
        if puzzle.has_oversized_clue() {
            return Err(Halt::NoSolution);
        }
        let grid = puzzle.shape();
        let mut armies = vec![UNSET; grid.cells()];
        let mut waiting = self.tiles(grid);
        while !waiting.is_empty() {
            let round = self.take_round(&mut waiting, grid);
            let attempts = if let [only] = round[..] {
                // A small puzzle starts no threads.
                vec![self.attempt(puzzle, &armies, only, meter)?]
            } else {
                let allowance = meter.share();
                let attempt = |&job| self.attempt(puzzle, &armies, job, &mut allowance.meter());
                round.par_iter().with_max_len(1).map(attempt).collect::<Result<_, _>>()?
            };
            for (job, attempt) in round.into_iter().zip(attempts) {
                match attempt {
                    Attempt::Solved(found) => {
                        let free = job.free(grid);
                        for (row, found) in free.rows(grid).zip(found.chunks(free.width())) {
                            armies[row].copy_from_slice(found);
                        }
                    }
                    Attempt::Stuck => {
                        let ring = self.first_ring.max(job.ring * self.ring_growth);
                        waiting.insert(0, Job { ring, ..job });
                    }
                }
            }
            // A wide ring may have finished other tiles.
            waiting.retain(|job| job.tile.rows(grid).any(|row| armies[row].contains(&UNSET)));
            let left: usize = waiting.iter().map(|job| job.tile.width() * job.tile.height()).sum();
            meter.show_cells(grid.cells() - left);
        }
        Ok(armies)
    }

    /// Tiles of even size. A narrow grid gets long ones, with as many cells as a square would have.
    fn tiles(&self, grid: Shape) -> Vec<Job> {
        let (rows, columns) = (grid.rows(), grid.columns());
        let side = self.side * self.side / self.side.min(rows).min(columns);
        let (down, across) = (rows.div_ceil(side), columns.div_ceil(side));
        let (height, width) = (rows.div_ceil(down), columns.div_ceil(across));
        let corners = (0..rows)
            .step_by(height)
            .flat_map(|top| (0..columns).step_by(width).map(move |left| (top, left)));
        let tile = |(top, left)| Rect {
            top,
            left,
            bottom: rows.min(top + height),
            right: columns.min(left + width),
        };
        corners.map(|corner| Job { tile: tile(corner), ring: 0 }).collect()
    }

    /// Jobs are clear of each other when no clue has a neighbour in both of their windows.
    fn take_round(&self, waiting: &mut Vec<Job>, grid: Shape) -> Vec<Job> {
        let mut taken: Vec<Rect> = Vec::new();
        let is_clear = |job: &mut Job| {
            let reach = job.free(grid).grown(self.look_ahead + 1, grid);
            let is_clear = !taken.iter().rev().any(|other| other.overlaps(reach));
            taken.extend(is_clear.then_some(reach));
            is_clear
        };
        waiting.extract_if(.., is_clear).collect()
    }

    fn attempt(
        &self,
        puzzle: &Puzzle,
        armies: &[u8],
        job: Job,
        meter: &mut Meter,
    ) -> Result<Attempt, Halt> {
        let (grid, free) = (puzzle.shape(), job.free(puzzle.shape()));
        let window = Window::new(puzzle, free.grown(self.look_ahead, grid), meter)?;
        let facts = window.facts(puzzle, armies, free, meter)?;
        if let Some(facts) = Search::new(&window, facts, meter)?.run(meter)? {
            return Ok(Attempt::Solved(window.armies(&facts, free)));
        }
        // With nothing fixed, a window that has no solution proves that the grid has none. That
        // test costs a full search, so it waits until the first ring has failed too.
        let whole = Rect::whole(grid);
        if free == whole {
            return Err(Halt::NoSolution);
        }
        if job.ring > 0 {
            let facts = window.facts(puzzle, armies, whole, meter)?;
            Search::new(&window, facts, meter)?.run(meter)?.ok_or(Halt::NoSolution)?;
        }
        Ok(Attempt::Stuck)
    }
}
