//! One module for each command, and `replies` for the loop that `solve` and `count` share.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod hunt;
pub(crate) mod judge;
pub(crate) mod list;
mod replies;
pub(crate) mod solve;
/// The command `shtirlits tests`.
pub(crate) mod tests;
pub(crate) mod trace;
