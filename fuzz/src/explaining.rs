//! `explain`, dressed as a strategy so that a wrong core is cut down like any other fault.

use solver_suite::{
    Budget, Core, CoreCell, Explanation, GiveUp, Meter, Puzzle, Report, Solver, Tiled,
};

use crate::some_clues::can_be_met;

/// The witness is too plain for a core of more clues.
const MOST_CLUES: usize = 100;

/// Panics if armies fit a core, or if one that is called minimal has a clue to spare.
#[derive(Default)]
pub(crate) struct Explaining {
    tiled: Tiled,
}

impl Explaining {
    /// Explains with the thresholds of this `tiled`.
    pub(crate) fn with(tiled: Tiled) -> Self {
        Self { tiled }
    }
}

impl Solver for Explaining {
    fn name(&self) -> &'static str {
        "explaining"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let budget = budget.started();
        Meter::report(&budget, |meter| match self.tiled.explain(puzzle, &budget) {
            Explanation::Solved(armies) => Ok(Some(armies)),
            Explanation::Unknown(why) => Err(why),
            Explanation::NoSolution(core) => {
                check_core(puzzle, &core, meter)?;
                // A core that is not minimal says that `explain` ran out of its budget.
                if core.is_minimal() { Ok(None) } else { Err(GiveUp::NodeLimit) }
            }
        })
    }
}

fn check_core(puzzle: &Puzzle, core: &Core, meter: &mut Meter) -> Result<(), GiveUp> {
    let clues: Vec<CoreCell> = core.cells().collect();
    for cell in &clues {
        let is_the_puzzles = puzzle.get(cell.row, cell.column) == Some(cell.clue);
        assert!(is_the_puzzles, "explain's core has a clue that the puzzle lacks: {cell:?}");
    }
    if clues.len() > MOST_CLUES {
        return Ok(());
    }
    assert!(!can_be_met(puzzle, &clues, meter)?, "armies fit explain's core");
    if !core.is_minimal() {
        return Ok(());
    }
    for (index, cell) in clues.iter().enumerate() {
        let mut rest = clues.clone();
        rest.remove(index);
        assert!(can_be_met(puzzle, &rest, meter)?, "explain's minimal core can spare {cell:?}");
    }
    Ok(())
}
