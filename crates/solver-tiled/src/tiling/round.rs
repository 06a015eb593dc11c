//! One round: windows that are solved side by side, here and on the free threads of the current rayon
//! pool. One that has no solution stops the others.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use solver_core::{Allowance, GiveUp, Meter};

use super::rect::Rect;
use super::screening::Screening;
use super::window::{Solution, Surroundings, Unsolved, Window};
use super::{Blame, Halt};
use crate::memory::has_room_for_threads;
use crate::search::Stage;

/// For each window its solution, or `None` if it was left as too hard.
pub(super) fn solve_all(
    windows: &[Window],
    around: &Surroundings,
    screening: &Screening,
    blame: Blame,
    meter: &mut Meter,
) -> Result<Vec<Option<Solution>>, Halt> {
    meter.counters().inspect(|counters| counters.add("rounds", 1));
    let mut order: Vec<usize> = (0..windows.len()).collect();
    if windows.len() > 1 {
        // The heaviest go first, so that the threads end together.
        order.sort_by_cached_key(|&window| Reverse(windows[window].weight(around.patch)));
    }
    let round = Round {
        around,
        screening,
        blame,
        allowance: meter.share(),
        first_refuted: usize::MAX.into(),
        refuted_part: None.into(),
    };

    let has_failed = AtomicBool::new(false);
    let places = (0..order.len()).take_while(|_| !has_failed.load(Relaxed));
    let solve = |place: usize| {
        round.solve(&windows[order[place]], place).inspect_err(|_| has_failed.store(true, Relaxed))
    };
    let results = match has_room_for_threads(windows.iter().map(|window| window.with_clues.cells()))
    {
        true => shtirlits_threads::map(places, solve),
        false => places.map(solve).collect(),
    };
    if let Ok(Some(part)) = round.refuted_part.into_inner() {
        return Err(Halt::NoSolution(part));
    }
    let mut solutions = Vec::from_iter(windows.iter().map(|_| None));
    for (window, result) in order.into_iter().zip(results) {
        solutions[window] = result?;
    }
    Ok(solutions)
}

/// What the threads of a round share. Windows go by their places in the order of starting.
struct Round<'a> {
    around: &'a Surroundings<'a>,
    screening: &'a Screening<'a>,
    blame: Blame,
    allowance: &'a Allowance<'a>,
    /// The earliest place that has found a part with no solution.
    first_refuted: AtomicUsize,
    refuted_part: Mutex<Option<Rect>>,
}

impl Round<'_> {
    fn solve(&self, window: &Window, place: usize) -> Result<Option<Solution>, GiveUp> {
        let yields_to = match self.blame {
            Blame::Any => 0..usize::MAX,
            Blame::First => 0..place,
        };
        let keep_going = |stage: Stage| {
            if self.is_worth_screening(window, stage)
                && let Some(part) = self.screening.run(&mut self.allowance.meter())?
            {
                return Err(self.refute(part, place));
            }
            let is_over = yields_to.contains(&self.first_refuted.load(Relaxed));
            if is_over { Err(GiveUp::Cancelled) } else { Ok(()) }
        };
        match window.solve(self.around, &mut self.allowance.meter(), keep_going)? {
            Ok(solution) => Ok(Some(solution)),
            Err(Unsolved::Refuted) => Err(self.refute(window.with_clues, place)),
            Err(Unsolved::Left) => Ok(None),
        }
    }

    /// Whether this window shows that a late tile may have to wait long for its turn.
    fn is_worth_screening(&self, window: &Window, stage: Stage) -> bool {
        let is_large =
            self.around.patch.shape().cells() >= self.around.tuning.least_cells_to_screen_early;
        match stage {
            Stage::Opening => false,
            // Most repairs are costly for their size, and by then every tile has had its turn.
            Stage::CostlyOpening => is_large && !window.was_solved(self.around),
            Stage::Cycle => true,
        }
    }

    /// Returns what stops the caller.
    fn refute(&self, part: Rect, place: usize) -> GiveUp {
        if let Ok(mut first_part) = self.refuted_part.lock()
            && self.first_refuted.fetch_min(place, Relaxed) > place
        {
            *first_part = Some(part);
        }
        GiveUp::Cancelled
    }
}
