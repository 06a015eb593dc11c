//! A strategy to copy and improve: fill the cells in reading order, and back up as soon as one has
//! too many larger neighbours, or too few with none left to come.

use solver_suite::{Armies, Budget, GiveUp, Meter, Puzzle, Report, Solver};

/// A node is one army placed.
pub struct Mine;

impl Solver for Mine {
    fn name(&self) -> &'static str {
        "mine"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| search(puzzle, meter))
    }
}

/// `Ok(None)` says that there is no solution, and `Err` that the search gave up.
fn search(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Armies>, GiveUp> {
    let mut armies = vec![0];
    loop {
        // This one line honours the limits on time and nodes, and the cancel flag.
        meter.tick()?;
        let latest = armies.len() - 1;
        let mut touched = puzzle.shape().neighbours(latest).chain([latest]);
        if touched.all(|cell| cell > latest || can_fit(puzzle, &armies, cell)) {
            if armies.len() == puzzle.shape().cells() {
                return Ok(Some(puzzle.answer(armies)));
            }
            armies.push(0);
        } else if let Some(cell) = armies.iter().rposition(|&army| army < puzzle.max_army()) {
            armies.truncate(cell + 1);
            armies[cell] += 1;
        } else {
            return Ok(None);
        }
    }
}

/// Whether a filled cell can still meet its clue.
fn can_fit(puzzle: &Puzzle, armies: &[u8], cell: usize) -> bool {
    let around = puzzle.shape().neighbours(cell).map(|other| armies.get(other));
    let larger = around.clone().flatten().filter(|&&army| army > armies[cell]).count();
    let empty = around.filter(Option::is_none).count();
    (larger..=larger + empty).contains(&usize::from(puzzle.clues()[cell]))
}
