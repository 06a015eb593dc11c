//! Conflict-driven clause learning on one board.
//!
//! | module, from the bottom up | job |
//! | --- | --- |
//! | `trail` | what is known, in order, and why |
//! | `clauses` | the learnt clauses and their watches |
//! | `bulk` | the first propagation, many cells at a time |
//! | `knowledge`, `queue` | propagation |
//! | `analysis` | from a conflict to a clause |
//! | `hints`, `preferences` | what the tiling would like |
//! | `beliefs`, `guess` | which way to decide a cell |
//! | `activity`, `decider` | which cell to decide next |
//! | `odometer` | how far it has come, for other threads |
//! | `engine` | the loop: propagate, learn, decide |
//! | `schedule` | which mode, and for how long |

mod activity;
mod analysis;
mod beliefs;
mod bulk;
mod clauses;
mod decider;
mod engine;
mod guess;
mod hints;
mod knowledge;
mod odometer;
mod preferences;
mod queue;
mod schedule;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use engine::{Search, Status};
pub(crate) use hints::{Assumption, Hints, Nogood};
pub(crate) use odometer::Odometer;
pub(crate) use schedule::Turn;
