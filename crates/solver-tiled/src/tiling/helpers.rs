//! Threads that help the calling one.
//!
//! They are the call's own, because a thread that waits in a rayon pool runs other jobs meanwhile, and
//! so someone else's puzzle could run on this call's clock.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, panic, thread};

/// How many helpers all calls have together. It is the count of a semaphore, so that many calls at
/// once, as in a `par_iter`, start no more helpers than one would.
static HELPERS: AtomicUsize = AtomicUsize::new(0);

/// The right to have one helper. It is given back when it is dropped.
struct Permit;

impl Permit {
    fn try_acquire() -> Option<Self> {
        let most_helpers = threads() - 1;
        let one_more = |helpers| (helpers < most_helpers).then_some(helpers + 1);
        match HELPERS.fetch_update(Relaxed, Relaxed, one_more) {
            Ok(_) => Some(Self),
            Err(_) => None,
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        HELPERS.fetch_sub(1, Relaxed);
    }
}

/// As many as rayon would use here. To ask rayon outside a pool would build its global one, which
/// panics where the system starts no threads.
fn threads() -> usize {
    static OUTSIDE_POOLS: LazyLock<usize> = LazyLock::new(|| {
        let wanted = env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
        let threads = wanted.or_else(|| thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get)
    });
    let is_in_pool = rayon::current_thread_index().is_some();
    if is_in_pool { rayon::current_num_threads() } else { *OUTSIDE_POOLS }
}

/// Runs `work` here, and on further threads up to `most` in all, as far as the system starts them.
pub(super) fn with_helpers(most: usize, work: &(impl Fn() + Sync)) {
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for _ in 1..most {
            let Some(permit) = Permit::try_acquire() else { break };
            let help = move || {
                work();
                drop(permit);
            };
            let Ok(helper) = thread::Builder::new().spawn_scoped(scope, help) else { break };
            helpers.push(helper);
        }
        work();
        for helper in helpers {
            if let Err(payload) = helper.join() {
                panic::resume_unwind(payload);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rayon::ThreadPoolBuilder;
    use rayon::prelude::*;

    use super::*;

    /// Larger than that of any other test, whose helpers count against this one's too.
    const THREADS: usize = 40;

    #[test]
    fn the_pool_bounds_the_helpers_of_one_call_and_of_many_at_once() {
        let at_work = AtomicUsize::new(0);
        let most_at_work = AtomicUsize::new(0);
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
