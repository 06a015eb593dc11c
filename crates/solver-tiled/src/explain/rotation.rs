//! Finds many needed clues from one solve (*model rotation*).
//!
//! Armies that fit all clues of a core but one show that this one is needed. If a change of one
//! army mends it and breaks just one other, that other is needed too, and so on along a chain.
//!
//! ```text
//! clues     0  0  0  0
//! armies    4  5  5  5     only the first clue is broken
//!           4  4  5  5     only the second
//!           4  4  4  5     only the third
//! ```

use std::collections::HashSet;

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use crate::tiling::is_broken;

/// Sets one cell's army.
#[derive(Clone, Copy)]
struct Change {
    cell: usize,
    army: u8,
}

/// A stop on the walk, where one clue alone is broken.
struct Stop {
    /// The changes round that clue that are still to be tried.
    untried: Vec<Change>,
    /// What leads back to the stop before.
    way_back: Change,
}

/// Adds to `needed` the places in the grid whose clues these armies, or others a few changes away,
/// alone break. They must break that of `first` and no other. The walk turns back at those that are
/// known.
pub(super) fn rotate(
    patch: &Patch,
    mut armies: Vec<u8>,
    first: usize,
    needed: &mut HashSet<(usize, usize)>,
    meter: &Meter,
) -> Result<(), GiveUp> {
    let around = |cell| patch.shape.neighbours(cell).chain([cell]);
    let changes = |broken| {
        let of_cell = |cell| (0..=patch.max_army).map(move |army| Change { cell, army });
        around(broken).flat_map(of_cell).collect()
    };
    needed.insert(patch.place(first));
    let way_back = Change { cell: first, army: armies[first] };
    let mut path = vec![Stop { untried: changes(first), way_back }];
    while let Some(stop) = path.last_mut() {
        let Some(Change { cell, army }) = stop.untried.pop() else {
            armies[stop.way_back.cell] = stop.way_back.army;
            path.pop();
            continue;
        };
        let way_back = Change { cell, army: armies[cell] };
        armies[cell] = army;
        // The clue that was broken is among these, and no clue elsewhere has changed.
        let mut broken = around(cell).filter(|&other| is_broken(patch, &armies, other));
        if let Some(only) = broken.next()
            && broken.next().is_none()
            && !needed.contains(&patch.place(only))
        {
            meter.poll()?;
            needed.insert(patch.place(only));
            path.push(Stop { untried: changes(only), way_back });
        } else {
            armies[cell] = way_back.army;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use solver_core::{Budget, Puzzle};

    use super::*;

    #[test]
    fn the_walk_follows_a_chain_both_ways() {
        let puzzle = Puzzle::new(1, 8, [0; 8]).unwrap();
        let patch = Patch::from(&puzzle);
        let armies = vec![4, 4, 4, 5, 5, 5, 5, 5];
        let mut needed = HashSet::new();
        let walk = |meter: &mut Meter| rotate(&patch, armies, 2, &mut needed, meter);
        Meter::run(&Budget::default(), &mut 0, walk).unwrap();
        assert_eq!(needed, (0..8).map(|column| (0, column)).collect());
    }
}
