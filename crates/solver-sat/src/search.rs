//! One run of CaDiCaL, from the first clause to the armies.

use shtirlits_cnf::Encoding;
use shtirlits_patch::Patch;
use solver_core::{Armies, GiveUp, Puzzle};

/// Is told how many more nodes were taken, which may be none, and says whether to go on.
pub(crate) trait Spend: FnMut(u64) -> Result<(), GiveUp> {}

impl<F: FnMut(u64) -> Result<(), GiveUp>> Spend for F {}

pub(crate) fn search(puzzle: &Puzzle, mut spend: impl Spend) -> Result<Option<Armies>, GiveUp> {
    let cells = puzzle.shape().cells();
    let whole = Patch::from(puzzle);
    let encoding = Encoding::new(&whole);
    let mut cadical = cadical::Solver::new();
    for cell in 0..cells {
        spend(1)?;
        encoding.clauses(cell, |clause| cadical.add_clause(clause.iter().copied()));
    }
    cadical.set_callbacks(Some(Watch { spend, status: Ok(()) }));
    let is_solvable = cadical.solve();
    cadical.get_callbacks().map_or(Ok(()), |watch| watch.status)?;
    if !is_solvable.ok_or(GiveUp::Cancelled)? {
        return Ok(None);
    }
    let army = |cell| encoding.army(cell, |variable| cadical.value(variable) == Some(true));
    Ok(Some(puzzle.answer((0..cells).map(army).collect())))
}

/// Lets the budget stop CaDiCaL, and remembers why it did.
struct Watch<S> {
    spend: S,
    status: Result<(), GiveUp>,
}

impl<S: Spend> cadical::Callbacks for Watch<S> {
    fn terminate(&mut self) -> bool {
        self.status = self.status.and_then(|()| (self.spend)(0));
        self.status.is_err()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _clause: &[i32]) {
        self.status = self.status.and_then(|()| (self.spend)(1));
    }
}
