//! Numbers, rounded for people to read.

use std::fmt;
use std::time::Duration;

use crate::race::Timing;

/// Displays a time to three digits, in the unit that suits it.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.as_secs_f64();
        let (value, unit) = match seconds {
            ..0.9995e-6 => return write!(f, "{} ns", self.0.as_nanos()),
            ..0.9995e-3 => (seconds * 1e6, "µs"),
            ..0.9995 => (seconds * 1e3, "ms"),
            _ => (seconds, "s"),
        };
        let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
        write!(f, "{value:.decimals$} {unit}")
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// How many times `slow` is `fast`, to three digits at most.
pub(super) fn ratio(slow: Duration, fast: Duration) -> String {
    match slow.div_duration_f64(fast) {
        ratio @ ..10.0 => format!("{ratio:.2}"),
        ratio => {
            let whole = (ratio + 0.5) as u64;
            let unit = 10u64.pow(whole.checked_ilog10().unwrap_or(0).saturating_sub(2));
            grouped(whole.saturating_add(unit / 2) / unit * unit)
        }
    }
}

/// The same with its error, such as `2.03 ±6%`.
pub fn timed_ratio(slow: Timing, fast: Timing) -> String {
    let spread = slow.spread.zip(fast.spread).map(|(one, other)| one + other);
    ratio(slow.time, fast.time) + &plus_or_minus(spread)
}

/// Such as `1.97 ms ±3%`.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Seconds(self.time), plus_or_minus(self.spread))
    }
}

fn plus_or_minus(spread: Option<f64>) -> String {
    spread.map(|share| format!(" ±{:.0}%", 100.0 * share)).unwrap_or_default()
}

/// A limit as it was given, such as `0.25 s`.
pub(super) fn in_seconds(limit: Duration) -> String {
    format!("{} s", limit.as_secs_f64())
}
