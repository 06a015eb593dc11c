//! Threads for the strategies, as far as the system has any to give.
//!
//! | module | job |
//! | --- | --- |
//! | `pool` | whether rayon has threads to run on |
//! | `sharing` | shares work with them, and never waits behind anyone else's |
//!
//! The items serve the workspace alone, and are hidden because they may change with it.

mod pool;
mod sharing;

#[doc(hidden)]
pub use {pool::available, sharing::map};
