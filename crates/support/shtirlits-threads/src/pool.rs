//! Whether rayon has threads to run on.
//!
//! Rayon's global pool panics where the system starts no threads, as under a judge's limit on
//! processes. A process can try to build that pool only once, and rayon does not tell later whether
//! the try succeeded. So the result is recorded here, for all strategies.

use std::error::Error;
use std::sync::OnceLock;
use std::thread;

use rayon::ThreadPoolBuilder;

static HAS_GLOBAL_POOL: OnceLock<bool> = OnceLock::new();

/// Whether rayon may be used here. If not, the work has to stay on the calling thread.
pub fn available() -> bool {
    // On WebAssembly rayon falls back to the calling thread by itself.
    cfg!(target_family = "wasm")
        || rayon::current_thread_index().is_some()
        || *HAS_GLOBAL_POOL.get_or_init(build)
}

fn build() -> bool {
    match ThreadPoolBuilder::new().build_global() {
        Ok(()) => true,
        // An error with no I/O error behind it means that the program has already tried to build
        // the pool.
        Err(error) => error.source().is_none() && has_earlier_try_succeeded(),
    }
}

/// The only way to ask rayon is to use the pool, which panics if the try failed. A new thread asks,
/// so where the system still starts none, nobody does.
fn has_earlier_try_succeeded() -> bool {
    thread::Builder::new().spawn(rayon::current_num_threads).is_ok_and(|asked| asked.join().is_ok())
}
