//! A strategy to copy and improve: fill the cells in reading order, and back up as soon as one has
//! too many larger neighbours, or too few with none left to come.

use solver_suite::{Budget, Cut, Event, Found, Meter, Puzzle, Report, Solver};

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
fn search(puzzle: &Puzzle, meter: &mut Meter) -> Found {
    let mut armies = vec![0];
    loop {
        // This one line honours the limits on time and nodes, and the cancel flag.
        meter.tick()?;
        let latest = armies.len() - 1;
        // The lines with `show` are only for `trace`. This one gives it the heat map.
        meter.show(Event::Put { cell: latest, army: armies[latest] });

        if let Err(cut) = inspect(puzzle, &armies) {
            meter.show(Event::Cut(cut));
            while armies.last() == Some(&puzzle.max_army()) {
                armies.pop();
                meter.show(Event::Clear(armies.len()));
            }
            let Some(army) = armies.last_mut() else { return Ok(None) };
            *army += 1;
        } else if armies.len() < puzzle.shape().cells() {
            armies.push(0);
        } else {
            return Ok(Some(puzzle.answer(armies)));
        }
    }
}

/// Checks the latest cell and its filled neighbours.
fn inspect(puzzle: &Puzzle, armies: &[u8]) -> Result<(), Cut> {
    let latest = armies.len() - 1;
    for cell in puzzle.shape().neighbours(latest).filter(|&other| other < latest) {
        check(puzzle, armies, cell)?;
    }
    check(puzzle, armies, latest)
}

/// Whether a filled cell can still meet its clue.
fn check(puzzle: &Puzzle, armies: &[u8], cell: usize) -> Result<(), Cut> {
    let army = armies[cell];
    let clue = usize::from(puzzle.clues()[cell]);
    let around = puzzle.shape().neighbours(cell).map(|other| armies.get(other));
    let larger = around.clone().flatten().filter(|&&other| other > army).count();
    let empty = around.clone().filter(Option::is_none).count();
    if larger > clue {
        return Err(Cut::new("too many larger neighbours").at(cell));
    }
    if larger + empty < clue {
        return Err(Cut::new("too few larger neighbours").at(cell));
    }
    Ok(())
}
