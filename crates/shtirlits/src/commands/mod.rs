//! One module for each command.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod hunt;
pub(crate) mod judge;
pub(crate) mod list;
pub(crate) mod solve;
pub(crate) mod tests;
pub(crate) mod trace;
