//! Whether rayon has threads to run on.
//!
//! Its global pool panics where the system starts none, as under a judge's limit on processes. The
//! pool gets one try, and rayon does not tell later how that went, so the strategies share this record.
//!
//! The items serve the workspace alone, and are hidden because they may change with it.

use std::error::Error;
use std::hint::black_box;
use std::sync::OnceLock;

use rayon::ThreadPoolBuilder;

/// Reserved for a moment and never touched, so it takes no memory.
const ROOM_BYTES: usize = 64 << 20;

static HAS_GLOBAL_POOL: OnceLock<bool> = OnceLock::new();

/// Whether a parallel iterator may be used here. If not, the work has to stay on the calling thread.
#[doc(hidden)]
pub fn available() -> bool {
    // On WebAssembly rayon falls back to the calling thread by itself.
    cfg!(target_family = "wasm")
        || rayon::current_thread_index().is_some()
        || *HAS_GLOBAL_POOL.get_or_init(|| build(ThreadPoolBuilder::new()))
}

/// Sets the number of threads before any work, and says whether they could be had.
#[doc(hidden)]
pub fn start(count: usize) -> bool {
    let try_pool = || count > 1 && build(ThreadPoolBuilder::new().num_threads(count));
    *HAS_GLOBAL_POOL.get_or_init(try_pool) || count == 1
}

/// An error with no I/O error behind it says that the program has built the pool already.
fn build(pool: ThreadPoolBuilder) -> bool {
    has_room() && pool.build_global().err().is_none_or(|error| error.source().is_none())
}

/// With very little address space, threads would start and then leave no memory for their work.
fn has_room() -> bool {
    let mut probe = Vec::<u8>::new();
    let is_reserved = probe.try_reserve_exact(ROOM_BYTES).is_ok();
    black_box(probe);
    is_reserved
}
