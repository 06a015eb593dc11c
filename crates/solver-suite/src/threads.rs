//! Threads for a strategy that is being tested or counted.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// An overflow of the stack cannot be caught, so a search that recurses for each cell gets room.
/// Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

fn pool(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok()
}

thread_local! {
    static ONE_THREAD: Option<ThreadPool> = pool(1);
    static THREE_THREADS: Option<ThreadPool> = pool(3);
}

/// Where the system starts no threads, the calling one does the work.
fn run<T: Send>(pool: &Option<ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    if let Some(pool) = pool { pool.install(work) } else { work() }
}

/// Runs `work` where rayon has one thread, so that nodes repeat exactly.
pub(crate) fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    ONE_THREAD.with(|pool| run(pool, work))
}

pub(crate) fn on_three_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    THREE_THREADS.with(|pool| run(pool, work))
}

pub(crate) fn is_on_one_thread() -> bool {
    rayon::current_thread_index().is_some() && rayon::current_num_threads() == 1
}
