//! Makes a puzzle that shows a fault simpler, for as long as it still shows one.

use shtirlits_puzzles::{Dice, Specimen};

use super::cut::Cut;
use super::deadline::Deadline;
use super::recipe::{Recipe, any_cap, shape_either_way};

/// Where no cut helps, fresh puzzles are tried until they add up to this many cells.
const FRESH_CELLS: usize = 500_000;

/// A fresh puzzle counts as so many cells more than it has, for the work that any puzzle takes.
const CELLS_OF_OVERHEAD: usize = 8;

/// A larger puzzle gets only long cuts. Anything finer would take long, and still leave it too large to
/// print.
const MOST_CELLS_TO_REFINE: usize = 2000;

/// Calls `fails` with ever smaller puzzles. If one shows the fault, `fails` returns it, with a solution
/// if one is known. The last one that it returned is the result.
pub(super) fn shrink(
    start: Specimen,
    deadline: Deadline,
    fails: impl FnMut(&Specimen) -> Option<Specimen>,
) -> Specimen {
    let mut shrinker = Shrinker { best: start, fails, deadline, dice: Dice::new(0) };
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
        Self {
            cells: specimen.puzzle().shape().cells(),
            cap: specimen.puzzle().max_army(),
            lacks_solution: specimen.solution().is_none(),
            sum: values(specimen).iter().map(|&value| usize::from(value)).sum(),
        }
    }
}

/// Its armies if they are known, and otherwise its clues.
fn values(specimen: &Specimen) -> &[u8] {
    match specimen.solution() {
        Some(armies) => armies.values(),
        None => specimen.puzzle().clues(),
    }
}

/// The same with one of those [`values`] changed.
fn with_value(specimen: &Specimen, cell: usize, value: u8) -> Specimen {
    specimen.with_army(cell, value).unwrap_or_else(|| specimen.with_clue(cell, value))
}

/// The puzzle of the known armies, with all above `level` one lower, under a cap that is one lower.
fn with_level_merged(specimen: &Specimen, level: u8) -> Option<Specimen> {
    let lowered = |&army: &u8| if army > level { army - 1 } else { army };
    let armies = specimen.solution()?.values().iter().map(lowered).collect();
    let puzzle = specimen.puzzle();
    Some(Specimen::from_armies(puzzle.shape(), armies, puzzle.max_army() - 1))
}

/// Any puzzle with at least about half of so many cells. Later rounds can shrink it further.
fn fresh_puzzle(most_cells: usize, dice: &mut Dice) -> Specimen {
    let cells = most_cells - dice.below(most_cells.div_ceil(2));
    let short_side = 1 + dice.below(cells.isqrt());
    let shape = shape_either_way(short_side, cells / short_side, dice);
    let recipe = Recipe::any(dice);
    let cap = any_cap(dice);
    recipe.make(shape, cap, dice)
}

struct Shrinker<F> {
    best: Specimen,
    fails: F,
    deadline: Deadline,
    dice: Dice,
}

impl<F: FnMut(&Specimen) -> Option<Specimen>> Shrinker<F> {
    /// Whether any way to shrink the puzzle has worked. The quickest ways come first.
    fn step(&mut self) -> bool {
        let shape = self.best.puzzle().shape();
        if shape.cells() > MOST_CELLS_TO_REFINE {
            return self.cut(shape.rows().max(shape.columns()) / 4);
        }
        self.cut(1) || self.lower_cap() || self.lower_values() || self.start_afresh()
    }

    /// Takes the first candidate that is simpler and still fails.
    fn try_each(&mut self, candidates: impl Iterator<Item = Specimen>) -> bool {
        let bar = Complexity::of(&self.best);
        for candidate in candidates {
            if self.deadline.has_passed() {
                break;
            }
            if Complexity::of(&candidate) < bar
                && let Some(failed) = (self.fails)(&candidate)
            {
                self.best = failed;
                return true;
            }
        }
        false
    }

    fn cut(&mut self, shortest: usize) -> bool {
        let best = self.best.clone();
        let cuts = Cut::all(best.puzzle().shape(), shortest);
        self.try_each(cuts.iter().flat_map(|cut| cut.apply(&best)))
    }

    /// Tries the same clues under each lower cap, and then the armies with one level merged into the
    /// next.
    fn lower_cap(&mut self) -> bool {
        let best = self.best.clone();
        let lower_levels = 0..best.puzzle().max_army();
        let capped = lower_levels.clone().map(|cap| best.clone().with_max_army(cap));
        let merged = lower_levels.filter_map(|level| with_level_merged(&best, level));
        self.try_each(capped.chain(merged))
    }

    fn lower_values(&mut self) -> bool {
        let cells = self.best.puzzle().shape().cells();
        let mut has_shrunk = false;
        for cell in 0..cells {
            let best = self.best.clone();
            let lower_values = 0..values(&best)[cell];
            has_shrunk |= self.try_each(lower_values.map(|value| with_value(&best, cell, value)));
        }
        has_shrunk
    }

    /// No cut turns a 7×9 grid into a 1×11, so this tries new puzzles in smaller shapes.
    fn start_afresh(&mut self) -> bool {
        let most_cells = self.best.puzzle().shape().cells() - 1;
        if most_cells == 0 {
            return false;
        }
        let mut dice = Dice::new(self.dice.below(1 << 24) as u64);
        let tries = FRESH_CELLS / (most_cells + CELLS_OF_OVERHEAD);
        self.try_each((0..tries).map(|_| fresh_puzzle(most_cells, &mut dice)))
    }
}
