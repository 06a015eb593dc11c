//! One run of CaDiCaL, from the first clause to the armies.

use shtirlits_cnf::Encoding;
use shtirlits_patch::Patch;
use solver_core::{Budget, GiveUp, Meter, Puzzle, Report};

pub(crate) fn search(puzzle: &Puzzle, budget: &Budget) -> Report {
    Meter::report(budget, |meter| {
        let (whole, cells) = (Patch::from(puzzle), puzzle.shape().cells());
        let (encoding, mut cadical) = (Encoding::new(&whole), cadical::Solver::new());
        for cell in 0..cells {
            meter.tick().and_then(|()| meter.poll())?;
            encoding.clauses(cell, |clause| cadical.add_clause(clause.iter().copied()));
        }
        cadical.set_callbacks(Some(Watch { meter, status: Ok(()) }));
        let is_solvable = cadical.solve();
        cadical.get_callbacks().map_or(Ok(()), |watch| watch.status)?;
        let army = |cell| encoding.army(cell, |variable| cadical.value(variable) == Some(true));
        let armies = || puzzle.answer((0..cells).map(army).collect());
        Ok(is_solvable.ok_or(GiveUp::Cancelled)?.then(armies))
    })
}

/// Lets the budget stop CaDiCaL, and remembers why it did.
struct Watch<'a, 'b> {
    meter: &'a mut Meter<'b>,
    status: Result<(), GiveUp>,
}

impl cadical::Callbacks for Watch<'_, '_> {
    fn terminate(&mut self) -> bool {
        self.status = self.status.and_then(|()| self.meter.poll());
        self.status.is_err()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _clause: &[i32]) {
        self.status = self.status.and_then(|()| self.meter.tick());
    }
}
