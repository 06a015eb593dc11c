//! A rayon pool for one call.
//!
//! Rayon's global pool panics where the system starts no threads, and in a shared pool the search
//! would wait behind other people's jobs while its clock runs.

use std::{panic, thread};

use rayon::ThreadPoolBuilder;

/// Runs `work` where rayon's iterators have a pool to themselves. `None` if there is to be only one
/// thread, or the system starts no more.
pub(crate) fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    // Rayon takes 0 for its default.
    let threads = rayon::current_thread_index().map_or(0, |_| rayon::current_num_threads());
    if threads == 1 {
        return None;
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
    if threads == 0 {
        return Some(pool.install(work));
    }
    // A thread of the caller's pool would take up that pool's other jobs while it waited in `install`.
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(work)).ok()?;
        Some(waiter.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pool_is_as_large_as_the_callers_and_is_not_the_callers() {
        for (threads, expected) in [(1, None), (3, Some((3, None)))] {
            let callers = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let look = || (rayon::current_num_threads(), callers.current_thread_index());
            assert_eq!(callers.install(|| on_own_threads(look)), expected);
        }
        assert!(on_own_threads(rayon::current_thread_index).flatten().is_some());
    }
}
