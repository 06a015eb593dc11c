//! A rayon pool that one call has to itself.
//!
//! Rayon's global pool panics where the system starts no threads, and in a shared pool the search
//! would wait behind other people's jobs while its clock runs.

use std::{panic, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

thread_local! {
    /// Waking threads is far cheaper than starting them, so each caller keeps its pool.
    static KEPT: Option<ThreadPool> = ThreadPoolBuilder::new().build().ok();
}

/// Runs `work` where rayon's iterators have a pool to themselves. `None` if there is to be only one
/// thread, or the system starts no more.
pub(crate) fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    let is_inside_a_pool = rayon::current_thread_index().is_some();
    if !is_inside_a_pool {
        // This fails only while the calling thread ends.
        let on_kept_pool = KEPT.try_with(|pool| pool.as_ref().map(|pool| pool.install(work)));
        return on_kept_pool.unwrap_or(None);
    }
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return None;
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
    // A thread of the caller's pool would take up that pool's jobs while it waited in `install`. So a new
    // thread does the waiting.
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(work)).ok()?;
        match waiter.join() {
            Ok(result) => Some(result),
            Err(payload) => panic::resume_unwind(payload),
        }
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
