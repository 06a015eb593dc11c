//! Cuts down a puzzle that shows a fault.
//!
//! Dropping a row of clues nearly always leaves a puzzle with no solution, which hides most faults.
//! So where armies are known, each cut is tried on them first, and the clues are worked out again.

use std::ops::Range;
use std::time::{Duration, Instant};

use shtirlits_puzzles::{Dice, Specimen};
use solver_core::Shape;

use super::puzzles::{Recipe, shape};

/// Shrinking stops after this long. That matters only for a slow fault, such as a late return.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Where no cut helps, fresh puzzles are tried until they add up to this many cells.
const FRESH_CELLS: usize = 500_000;

/// A larger puzzle is not edited cell by cell. That would take long, and a fault that needs such a
/// puzzle comes from its size rather than its values.
const MOST_CELLS_TO_EDIT: usize = 2000;

/// Calls `fails` with ever smaller puzzles. If one shows the fault, `fails` returns it, with a solution
/// if one is known. The last one that it returned is the result.
pub(super) fn shrink(
    start: Specimen,
    fails: impl FnMut(&Specimen) -> Option<Specimen>,
) -> Specimen {
    let mut shrinker = Shrinker { best: start, fails, start: Instant::now(), dice: Dice::new(0) };
    while shrinker.step() {}
    shrinker.best
}

/// Fewer cells are simpler, then a lower cap, then lower armies, and then lower clues.
#[derive(PartialEq, PartialOrd)]
struct Complexity {
    cells: usize,
    cap: u8,
    lacks_solution: bool,
    sum: usize,
}

impl Complexity {
    fn of(specimen: &Specimen) -> Self {
        let (cells, cap) = (values(specimen).len(), specimen.puzzle().max_army());
        let sum = values(specimen).iter().map(|&value| usize::from(value)).sum();
        Self { cells, cap, lacks_solution: specimen.solution().is_none(), sum }
    }
}

/// Its armies if they are known, and otherwise its clues.
fn values(specimen: &Specimen) -> &[u8] {
    specimen.solution().map_or(specimen.puzzle().clues(), |armies| armies.values())
}

/// The rows and the columns that a cut removes. One of the two is empty.
struct Cut {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Cut {
    /// Long cuts first: half of a side at each end and between, then a quarter, and so on.
    fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let longest = shape.rows().max(shape.columns());
        let lengths = std::iter::successors(Some(longest / 2), |length| Some(length / 2));
        lengths.take_while(|&length| length > 0).flat_map(move |length| {
            let ranges = move |side: usize| {
                let last = side.saturating_sub(length);
                let starts = (0..last).step_by(length.max(side / 16)).chain([last]);
                starts.filter(move |_| last > 0).rev().map(move |start| start..start + length)
            };
            let of_rows = ranges(shape.rows()).map(|rows| Self { rows, columns: 0..0 });
            of_rows.chain(ranges(shape.columns()).map(|columns| Self { rows: 0..0, columns }))
        })
    }

    /// The puzzles that the cut can leave: that of the remaining armies, the remaining clues lowered
    /// to the neighbour counts, and the remaining clues as they are.
    fn apply(&self, specimen: &Specimen) -> Vec<Specimen> {
        let (from, cap) = (specimen.puzzle().shape(), specimen.puzzle().max_army());
        let to = shape([from.rows() - self.rows.len(), from.columns() - self.columns.len()]);
        let is_kept = |&cell: &usize| {
            !self.rows.contains(&(cell / from.columns()))
                && !self.columns.contains(&(cell % from.columns()))
        };
        let rest =
            |all: &[u8]| Vec::from_iter((0..all.len()).filter(is_kept).map(|cell| all[cell]));
        let clues = rest(specimen.puzzle().clues());
        let fitted = (0..to.cells()).map(|cell| clues[cell].min(to.neighbours(cell).count() as u8));
        let of_armies =
            specimen.solution().map(|own| Specimen::from_armies(to, rest(own.values()), cap));
        let of_clues = [fitted.collect(), clues].map(|clues| Specimen::from_clues(to, clues, cap));
        of_armies.into_iter().chain(of_clues).collect()
    }
}

struct Shrinker<F> {
    best: Specimen,
    fails: F,
    start: Instant,
    dice: Dice,
}

impl<F: FnMut(&Specimen) -> Option<Specimen>> Shrinker<F> {
    /// Whether any way to shrink the puzzle has worked. The quickest ways come first.
    fn step(&mut self) -> bool {
        self.cut() || self.lower_cap() || self.lower_values() || self.start_afresh()
    }

    /// Takes the first candidate that is simpler and still fails.
    fn try_each(&mut self, candidates: impl IntoIterator<Item = Specimen>) -> bool {
        let bar = Complexity::of(&self.best);
        let in_time = candidates.into_iter().take_while(|_| self.start.elapsed() < TIME_LIMIT);
        let mut simpler = in_time.filter(|candidate| Complexity::of(candidate) < bar);
        let found = simpler.find_map(|candidate| (self.fails)(&candidate));
        found.map(|found| self.best = found).is_some()
    }

    fn cut(&mut self) -> bool {
        let best = self.best.clone();
        self.try_each(Cut::all(best.puzzle().shape()).flat_map(|cut| cut.apply(&best)))
    }

    /// Tries the same clues under each lower cap, and then the armies with one level merged into the
    /// next.
    fn lower_cap(&mut self) -> bool {
        let best = self.best.clone();
        let (shape, cap) = (best.puzzle().shape(), best.puzzle().max_army());
        let merged = |level: u8| {
            let armies =
                best.solution()?.values().iter().map(|&army| army - u8::from(army > level));
            Some(Specimen::from_armies(shape, armies.collect(), cap - 1))
        };
        let capped = (0..cap).map(|cap| best.clone().with_max_army(cap));
        self.try_each(capped.chain((0..cap).filter_map(merged)))
    }

    fn lower_values(&mut self) -> bool {
        let cells = self.best.puzzle().shape().cells();
        let mut has_shrunk = false;
        for cell in (0..cells).filter(|_| cells <= MOST_CELLS_TO_EDIT) {
            let best = self.best.clone();
            let lowered =
                |value| best.with_army(cell, value).unwrap_or_else(|| best.with_clue(cell, value));
            has_shrunk |= self.try_each((0..values(&best)[cell]).map(lowered));
        }
        has_shrunk
    }

    /// No cut turns a 7×9 grid into a 1×11, so this tries new puzzles in smaller shapes.
    fn start_afresh(&mut self) -> bool {
        let most = self.best.puzzle().shape().cells() - 1;
        let mut dice = Dice::new(self.dice.below(1 << 24) as u64);
        let tries = if most == 0 { 0 } else { FRESH_CELLS / (most + 8) };
        let fresh = (0..tries).map(|_| {
            // It keeps at least half of the cells, since later rounds can shrink the puzzle further.
            let cells = most - dice.below(most.div_ceil(2));
            let short = 1 + dice.below(cells.isqrt());
            let size = dice.pick(&[[short, cells / short], [cells / short, short]]);
            Recipe::make_any(shape(size), &mut dice)
        });
        self.try_each(fresh)
    }
}
