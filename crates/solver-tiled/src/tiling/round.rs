//! One round: parts of the grid that are worked on side by side, here and on the free threads of the
//! current rayon pool. One that has no solution stops the others.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use solver_core::{GiveUp, Meter};

use super::rect::Rect;

/// What ends the rounds early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// No armies fit the clues in this part.
    NoSolution(Rect),
    GaveUp(GiveUp),
}

impl From<GiveUp> for Halt {
    fn from(why: GiveUp) -> Self {
        Self::GaveUp(why)
    }
}

/// Which part is named where several of a round have no solution.
#[derive(Clone, Copy)]
pub(crate) enum Blame {
    /// The quickest, which stops all the others.
    Any,
    /// The first that was started, so that threads cannot change it. It stops only later ones.
    First,
}

/// What `work` makes of each number below `count`, in their order.
pub(super) fn side_by_side<T: Send>(
    count: usize,
    blame: Blame,
    meter: &mut Meter,
    work: impl Fn(usize, &mut Meter) -> Result<T, Halt> + Sync,
) -> Result<Vec<T>, Halt> {
    meter.counters().inspect(|counters| counters.add("rounds", 1));
    let allowance = meter.share();
    let is_moot = Vec::from_iter((0..count).map(|_| AtomicBool::new(false)));
    let places = (0..count).take_while(|&place| !is_moot[place].load(Relaxed));
    let work = |place: usize| {
        work(place, &mut allowance.meter_until(&is_moot[place])).inspect_err(|halt| {
            let stops_all = matches!((halt, blame), (Halt::NoSolution(_), Blame::Any));
            let moot = if stops_all { &is_moot[..] } else { &is_moot[place..] };
            moot.iter().for_each(|flag| flag.store(true, Relaxed));
        })
    };
    let results = shtirlits_threads::map(places, work);
    let mut halts = results.iter().filter_map(|result| result.as_ref().err());
    match halts.find(|halt| matches!(halt, Halt::NoSolution(_))) {
        Some(&refutation) => Err(refutation),
        None => results.into_iter().collect(),
    }
}
