//! Threads that help a call for one round.
//!
//! They are the call's own, because a thread that waits in a rayon pool runs other jobs meanwhile, and
//! so someone else's puzzle could run on this call's clock.

use std::sync::{Arc, LazyLock};
use std::{env, panic, thread};

/// Each helper holds a copy. So many calls at once, as in a `par_iter`, start no more helpers than one.
static BADGE: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

/// As many as rayon would use here. To ask rayon outside a pool would build its global one, which
/// panics where the system starts no threads.
fn threads() -> usize {
    static OUTSIDE_POOLS: LazyLock<usize> = LazyLock::new(|| {
        let wanted = env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
        wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
    });
    rayon::current_thread_index().map_or_else(|| *OUTSIDE_POOLS, |_| rayon::current_num_threads())
}

/// Runs `work` here, and on further threads up to `most` in all, as far as the system starts them.
pub(super) fn with_helpers(most: usize, work: &(impl Fn() + Sync)) {
    thread::scope(|scope| {
        let start = |_| {
            let badge = Some(BADGE.clone()).filter(|all| Arc::strong_count(all) <= threads())?;
            thread::Builder::new().spawn_scoped(scope, move || (work(), drop(badge))).ok()
        };
        let helpers = Vec::from_iter((1..most).map_while(start));
        work();
        if let Some(payload) = helpers.into_iter().find_map(|helper| helper.join().err()) {
            panic::resume_unwind(payload);
        }
    });
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::Duration;

    use rayon::ThreadPoolBuilder;
    use rayon::prelude::*;

    use super::*;

    /// Larger than that of any other test, whose helpers count against this one's too.
    const THREADS: usize = 40;

    #[test]
    fn the_pool_bounds_the_helpers_of_one_call_and_of_many_at_once() {
        let (at_work, most_at_work) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            most_at_work.fetch_max(at_work.fetch_add(1, Relaxed) + 1, Relaxed);
            thread::sleep(Duration::from_millis(100));
            at_work.fetch_sub(1, Relaxed);
        };
        let most_in = |threads: usize, calls: usize| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| (0..calls).into_par_iter().for_each(|_| with_helpers(1000, &work)));
            most_at_work.swap(0, Relaxed)
        };
        assert_eq!(most_in(1, 1), 1);
        assert!((2..=THREADS).contains(&most_in(THREADS, 1)));
        assert!(most_in(THREADS, 10) < THREADS + 10);

        let caller = ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
        let fails_on_helper = || assert!(rayon::current_thread_index().is_some(), "planted");
        let call = || caller.install(|| with_helpers(2, &fails_on_helper));
        let payload = panic::catch_unwind(panic::AssertUnwindSafe(call)).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"planted"));
    }
}
