//! One round: windows that are solved side by side.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use solver_core::Meter;

use super::helpers::with_helpers;
use super::window::{Draft, Halt, Solution, Window};

/// The solution of each window, in their order. They are started in that order, and one that halts
/// stops only the later ones. So threads cannot change which part is named for having no solution.
pub(super) fn solve_all(
    windows: &[Window],
    draft: &Draft,
    meter: &mut Meter,
) -> Result<Vec<Option<Solution>>, Halt> {
    meter.count("rounds", 1);
    let (allowance, next) = (meter.share(), AtomicUsize::new(0));
    let is_moot = Vec::from_iter(windows.iter().map(|_| AtomicBool::new(false)));
    let results = Vec::from_iter(windows.iter().map(|_| OnceLock::new()));
    with_helpers(windows.len(), &|| {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for place in places.take_while(|&it| it < windows.len() && !is_moot[it].load(Relaxed)) {
            let solve = || windows[place].solve(draft, &mut allowance.meter_until(&is_moot[place]));
            if results[place].get_or_init(solve).is_err() {
                is_moot[place..].iter().for_each(|flag| flag.store(true, Relaxed));
            }
        }
    });
    results.into_iter().map(|result| result.into_inner().expect("none before it halted")).collect()
}
