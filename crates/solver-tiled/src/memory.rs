//! Gives up where the system has no memory, since an allocation that fails would end the process.
//!
//! Whatever grows with the grid or with a window is asked for first. That leaves the allocations
//! themselves plain, and they are sure to succeed unless another thread takes the room in between.
//! So a round uses several threads only where there is room for the worst on all of them.

use shtirlits_threads::{THREAD_BYTES, has_room};
use solver_core::GiveUp;

/// Less than this is taken without asking first.
const SMALL_BYTES: usize = 128 << 10;

/// What a window takes for each cell at the end of the hardest search.
const WORST_BYTES_PER_CELL: usize = 1024;

/// Gives up unless there is room for so many things of so many bytes, and for small things beside.
#[inline]
pub(crate) fn need_room(count: usize, bytes_each: usize) -> Result<(), GiveUp> {
    let bytes = count.saturating_mul(bytes_each);
    let is_there = bytes < SMALL_BYTES || has_room(bytes.saturating_add(SMALL_BYTES));
    if is_there { Ok(()) } else { Err(GiveUp::OutOfMemory) }
}

/// Whether the pool's threads can work side by side on windows of these many cells.
pub(crate) fn has_room_for_threads(windows: impl ExactSizeIterator<Item = usize>) -> bool {
    // A small puzzle starts no threads.
    if windows.len() < 2 || !shtirlits_threads::available() {
        return false;
    }
    let threads = rayon::current_num_threads().min(windows.len());
    let (largest, all) = windows.fold((0, 0), |(most, sum), cells| (cells.max(most), sum + cells));
    let worst = largest.saturating_mul(WORST_BYTES_PER_CELL).saturating_add(THREAD_BYTES);
    // Each window leaves its armies behind, at a byte a cell.
    has_room(worst.saturating_mul(threads).saturating_add(all))
}
