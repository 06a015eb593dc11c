//! The plan that solves the ground round each hole again, until no hole is left.
//!
//! A repair takes in a reach round its hole, and goes further along the chain that keeps the hole out.
//!
//! The holes that a repair leaves need a longer reach than any that it started with. So in the end some
//! repair spans the grid, and that has no rim on which it could leave a hole.

use std::collections::VecDeque;

use solver_core::{GiveUp, Meter};

use super::chains::{Chain, Tracer};
use super::crew::{Job, Plan, carry_out};
use super::dots::Dots;
use super::halt::{Halt, Step};
use super::holes::{Hole, Holes};
use super::ledger::Ledger;
use super::placed::Task;
use super::rect::Rect;
use super::window::{Solution, Window};
use crate::search::{Odometer, Turn};
use crate::tuning::{
    CHAIN_MARGIN, CHAIN_REACHES, HARD_REPAIR_GROWTH, LOOSENED_REACHES, MOST_LOOSENINGS,
    REPAIR_GROWTH, REPAIR_WIDENINGS, most_open_jobs,
};

pub(super) fn repair_all(
    task: Task,
    dots: &Dots,
    holes: Holes,
    ledger: &mut Ledger,
    meter: &mut Meter,
) -> Step {
    let queue: VecDeque<usize> = holes.cells().collect();
    let most_open = most_open_jobs(task.grid().cells()).min(queue.len());
    let tracer = Tracer::new(task.grid(), task.patch.max_army);
    let mut repairs = Repairs { task, dots, ledger, holes, tracer, queue, busy: Vec::new() };
    carry_out(&mut repairs, most_open, meter)
}

/// A repair that has been handed out.
struct Repair {
    free: Rect,
    /// How many holes it started with.
    holes: usize,
    /// The longest among those.
    reach: usize,
    /// The holes whose own repairs would come too near to it.
    held_back: Vec<usize>,
}

struct RepairJob<'a>(Window<'a>);

impl Job for RepairJob<'_> {
    type Output = Solution;

    fn solve(self, odometer: &Odometer, meter: &mut Meter) -> Result<Solution, Halt> {
        let solution = self.0.solve(odometer, meter)?;
        Ok(solution.expect("the usual turns end in a verdict"))
    }
}

struct Repairs<'a> {
    task: Task<'a>,
    dots: &'a Dots,
    ledger: &'a mut Ledger,
    holes: Holes,
    tracer: Tracer,
    /// The cells to look at. Each hole is here, or is held back by a busy repair.
    queue: VecDeque<usize>,
    busy: Vec<Repair>,
}

impl<'a> Plan for Repairs<'a> {
    type Job = RepairJob<'a>;

    fn next_job(&mut self, meter: &mut Meter) -> Result<Option<RepairJob<'a>>, Halt> {
        while let Some(cell) = self.queue.pop_front() {
            meter.poll()?;
            let Some(hole) = self.holes.at(cell) else { continue };
            let near = self.round(hole);
            if self.hold_back(cell, near) {
                continue;
            }
            let Some(chain) = self.chain_of(hole, meter)? else {
                self.holes.remove(cell);
                continue;
            };
            let free = self.widened(near.spanning(self.along(chain, hole)));
            if self.hold_back(cell, free) {
                continue;
            }
            return Ok(Some(self.start(free, meter)?));
        }
        Ok(None)
    }

    fn enter(&mut self, solution: Solution, meter: &mut Meter) -> Step {
        let Solution { sheet, was_hard, .. } = solution;
        let place = self.busy.iter().position(|repair| repair.free == sheet.part);
        let repair = self.busy.swap_remove(place.expect("it was handed out"));
        let left = self.ledger.commit(&sheet, meter)?;
        let has_gained = 2 * left.len() < repair.holes;
        let growth = if was_hard {
            HARD_REPAIR_GROWTH
        } else if has_gained {
            1
        } else {
            REPAIR_GROWTH
        };
        let reach = growth * repair.reach + 1;
        for entry in left {
            self.holes.add(Hole { entry, reach });
            self.queue.push_front(entry.cell);
        }
        self.queue.extend(repair.held_back);
        Ok(())
    }
}

impl<'a> Repairs<'a> {
    fn reach(&self, hole: Hole) -> usize {
        hole.reach.max(self.task.tuning.repair_reach)
    }

    /// The cells within its reach.
    fn round(&self, hole: Hole) -> Rect {
        let grid = self.task.grid();
        Rect::of_cell(hole.entry.cell, grid).grown(self.reach(hole), grid)
    }

    /// The cells round a chain, as far as they are within so many reaches of its hole. A chain may cross
    /// the grid, and can often be shortened close by.
    fn along(&self, chain: Chain, hole: Hole) -> Rect {
        let grid = self.task.grid();
        let spot = Rect::of_cell(hole.entry.cell, grid);
        let limit = spot.grown(CHAIN_REACHES * self.reach(hole), grid);
        chain.span.spanning(spot).common(limit).grown(CHAIN_MARGIN, grid)
    }

    /// Gives the other holes in a part the room of a first repair.
    fn widened(&self, mut part: Rect) -> Rect {
        for _ in 0..REPAIR_WIDENINGS {
            for hole in self.holes.within(part) {
                part = part.spanning(self.round(Hole { reach: 0, ..hole }));
            }
        }
        part
    }

    /// Lets a hole wait if a repair of this part would come too near to a busy one, and says whether.
    fn hold_back(&mut self, cell: usize, free: Rect) -> bool {
        let claim = free.grown(self.task.tuning.look_ahead + 1, self.task.grid());
        let Some(repair) = self.busy.iter_mut().find(|repair| repair.free.overlaps(claim)) else {
            return false;
        };
        repair.held_back.push(cell);
        true
    }

    /// What keeps a hole out of the ledger. `None` if it is in by now.
    fn chain_of(&mut self, hole: Hole, meter: &Meter) -> Result<Option<Chain>, GiveUp> {
        let mut chain = self.ledger.fill(hole.entry, &mut self.tracer, meter)?;
        for _ in 0..MOST_LOOSENINGS {
            let Some(Chain { span, has_loose_end: true }) = chain else { break };
            self.ledger.loosen(span, meter)?;
            chain = self.ledger.fill(hole.entry, &mut self.tracer, meter)?;
        }
        Ok(chain)
    }

    fn start(&mut self, free: Rect, meter: &Meter) -> Result<RepairJob<'a>, GiveUp> {
        meter.count("repairs", 1);
        let holes = self.holes.take(free);
        let reach =
            holes.iter().map(|&hole| self.reach(hole)).max().expect("it is put round a hole");
        self.busy.push(Repair { free, holes: holes.len(), reach, held_back: Vec::new() });

        let mut window = Window::new(self.task, self.dots, free, Turn::USUAL);
        window.earlier = Some(self.ledger.erase(free));
        self.ledger.loosen(free.grown(LOOSENED_REACHES * reach, self.task.grid()), meter)?;
        window.preferred = Some(self.ledger.copy(window.area()));
        Ok(RepairJob(window))
    }
}
