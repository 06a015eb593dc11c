//! One run of CaDiCaL, from the first clause to the armies.

use shtirlits_cnf::Encoding;
use shtirlits_patch::Patch;
use solver_core::{Budget, GiveUp, Meter, Puzzle, Report};

pub(crate) fn search(puzzle: &Puzzle, budget: &Budget) -> Report {
    Meter::report(budget, |meter| {
        let cells = puzzle.shape().cells();
        let whole = Patch::from(puzzle);
        let encoding = Encoding::new(&whole);
        let mut cadical = cadical::Solver::new();
        for cell in 0..cells {
            meter.tick()?;
            meter.poll()?;
            encoding.clauses(cell, |clause| cadical.add_clause(clause.iter().copied()));
        }
        cadical.set_callbacks(Some(Watch { meter, status: Ok(()) }));
        let is_solvable = cadical.solve();
        if let Some(watch) = cadical.get_callbacks() {
            watch.status?;
        }
        let Some(is_solvable) = is_solvable else { return Err(GiveUp::Cancelled) };
        if !is_solvable {
            return Ok(None);
        }
        let army = |cell| encoding.army(cell, |variable| cadical.value(variable) == Some(true));
        Ok(Some(puzzle.answer((0..cells).map(army).collect())))
    })
}

/// Lets the budget stop CaDiCaL, and remembers why it did.
struct Watch<'a, 'b> {
    meter: &'a mut Meter<'b>,
    status: Result<(), GiveUp>,
}

impl cadical::Callbacks for Watch<'_, '_> {
    fn terminate(&mut self) -> bool {
        if self.status.is_ok() {
            self.status = self.meter.poll();
        }
        self.status.is_err()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _clause: &[i32]) {
        if self.status.is_ok() {
            self.status = self.meter.tick();
        }
    }
}
