//! Whether armies meet the clues of a patch.

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use crate::tuning::CELLS_PER_POLL;

/// Whether the cell has a clue that these armies do not meet.
#[inline]
pub(crate) fn is_broken(patch: &Patch, armies: &[u8], cell: usize) -> bool {
    let larger = patch.shape.neighbours(cell).filter(|&other| armies[other] > armies[cell]);
    patch.clue(cell).is_some_and(|clue| larger.count() != usize::from(clue))
}

/// Whether no army is above the cap, and no clue is broken.
pub(super) fn all_fit(patch: &Patch, armies: &[u8], meter: &Meter) -> Result<bool, GiveUp> {
    let columns = patch.shape.columns();
    let mut larger = vec![0; columns];
    for (row, own) in armies.chunks(columns).enumerate() {
        let start = row * columns;
        if start % CELLS_PER_POLL < columns {
            meter.poll()?;
        }
        larger.fill(0);
        count_larger(&mut larger[1..], &own[1..], own);
        count_larger(&mut larger, own, &own[1..]);
        count_larger(&mut larger, own, &armies[start + columns..]);
        if row > 0 {
            count_larger(&mut larger, own, &armies[start - columns..]);
        }
        // With no early exit, the compiler checks many cells at once.
        let mut fits = true;
        for ((&clue, &count), &army) in patch.clues[start..].iter().zip(&larger).zip(own) {
            fits &= ((clue == count) | (clue == Patch::BLANK)) & (army <= patch.max_army);
        }
        if !fits {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Adds one to the count of each cell whose neighbour is larger, as far as there are neighbours.
fn count_larger(counts: &mut [u8], own: &[u8], neighbours: &[u8]) {
    for ((count, own), neighbour) in counts.iter_mut().zip(own).zip(neighbours) {
        *count += u8::from(neighbour > own);
    }
}
