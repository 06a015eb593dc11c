//! Ground that a formula gives.

use solver_suite::{Armies, MAX_ARMY, Puzzle};

/// The height of the ground at a column and a row, in a square grid with this side.
type Formula = fn(x: f64, y: f64, side: f64) -> f64;

/// Ground of any size. Its armies are its heights, rounded down and kept within 0 to 9.
#[derive(Clone, Copy)]
pub struct Pattern {
    name: &'static str,
    height: Formula,
}

pub(super) const fn pattern(name: &'static str, height: Formula) -> Pattern {
    Pattern { name, height }
}

impl Pattern {
    /// What it is called in tables.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its armies in a square grid.
    pub fn armies(self, side: usize) -> Armies {
        let army = |cell: usize| {
            let height = (self.height)((cell % side) as f64, (cell / side) as f64, side as f64);
            (height as u8).min(MAX_ARMY)
        };
        let armies: Vec<_> = (0..side * side).map(army).collect();
        Armies::new(side, side, armies).expect("the size is within the limit")
    }

    /// The puzzle of those armies.
    pub fn puzzle(self, side: usize) -> Puzzle {
        Puzzle::from(&self.armies(side))
    }
}
