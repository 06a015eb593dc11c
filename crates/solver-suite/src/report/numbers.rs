//! Numbers, rounded for people to read.

use std::fmt;
use std::time::Duration;

use crate::race::Timing;

/// Displays a time to three digits, in the unit that suits it.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = Unit::of(self.0);
        write!(f, "{} {}", unit.digits(self.0.as_secs_f64()), unit.symbol)
    }
}

/// A unit of time.
struct Unit {
    symbol: &'static str,
    per_second: f64,
    /// No time is kept to less than a nanosecond.
    most_decimals: usize,
}

impl Unit {
    fn of(time: Duration) -> Self {
        match time.as_secs_f64() {
            ..0.9995e-6 => Self { symbol: "ns", per_second: 1e9, most_decimals: 0 },
            ..0.9995e-3 => Self { symbol: "µs", per_second: 1e6, most_decimals: 2 },
            ..0.9995 => Self { symbol: "ms", per_second: 1e3, most_decimals: 2 },
            _ => Self { symbol: "s", per_second: 1.0, most_decimals: 2 },
        }
    }

    fn digits(&self, seconds: f64) -> String {
        let value = seconds * self.per_second;
        let decimals = match value {
            ..9.995 => 2,
            ..99.95 => 1,
            _ => 0,
        };
        format!("{value:.*}", decimals.min(self.most_decimals))
    }
}

/// Such as `1.97 ms ±3%`, or `1.97 ms (1.91–9.30)` if the spread is lopsided.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match spread_of(*self) {
            Some(spread) => write!(f, "{} {spread}", Seconds(self.time)),
            None => Seconds(self.time).fmt(f),
        }
    }
}

/// Such as `±3%`, or a range in the unit of the time. `None` for a lone sample.
pub(super) fn spread_of(timing: Timing) -> Option<String> {
    let spread = timing.spread?;
    if let Some(share) = spread.to_either_side() {
        return Some(plus_or_minus(share));
    }
    let unit = Unit::of(timing.time);
    let seconds = timing.time.as_secs_f64();
    let least = unit.digits(seconds * (1.0 - spread.below));
    let most = unit.digits(seconds * (1.0 + spread.above));
    Some(format!("({least}–{most})"))
}

/// How many times `slow` is `fast`, with its spread: `2.03 ±6%`, or `2.03 (1.91–9.10)` if that is
/// lopsided.
pub fn timed_ratio(slow: Timing, fast: Timing) -> String {
    let ratio = ratio(slow.time, fast.time);
    let rounded = rounded_ratio(ratio);
    let (Some(of_slow), Some(of_fast)) = (slow.spread, fast.spread) else { return rounded };
    let spread = of_slow.over(of_fast);
    if let Some(share) = spread.to_either_side() {
        return format!("{rounded} {}", plus_or_minus(share));
    }
    let least = rounded_ratio(ratio * (1.0 - spread.below));
    let most = rounded_ratio(ratio * (1.0 + spread.above));
    format!("{rounded} ({least}–{most})")
}

fn plus_or_minus(share: f64) -> String {
    format!("±{:.0}%", 100.0 * share)
}

/// How many times `slow` is `fast`. A time that is too short for the clock counts as a nanosecond.
pub(super) fn ratio(slow: Duration, fast: Duration) -> f64 {
    let shortest = Duration::from_nanos(1);
    slow.max(shortest).div_duration_f64(fast.max(shortest))
}

/// A ratio to three digits at most. A small one keeps two, however many zeros come first.
pub(super) fn rounded_ratio(ratio: f64) -> String {
    if ratio > 0.0 && ratio < 0.1 {
        let zeros = (-ratio.log10()) as usize;
        return format!("{ratio:.*}", zeros + 2);
    }
    if ratio < 10.0 {
        return format!("{ratio:.2}");
    }
    let whole = ratio.round() as u64;
    let dropped_digits = whole.checked_ilog10().unwrap_or(0).saturating_sub(2);
    let unit = 10u64.pow(dropped_digits);
    grouped(whole.saturating_add(unit / 2) / unit * unit)
}

/// A whole number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Such as `1 set` or `1,200 sets`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count as u64))
}

/// Such as `3 of 1,200`.
pub(super) fn part_of(part: usize, whole: usize) -> String {
    format!("{} of {}", grouped(part as u64), grouped(whole as u64))
}

/// A limit as it was given, such as `0.25 s`.
pub(super) fn in_seconds(limit: Duration) -> String {
    format!("{} s", limit.as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(micros: [u64; 3]) -> Timing {
        Timing::of(&micros.map(Duration::from_micros))
    }

    #[test]
    fn a_lopsided_spread_is_a_range() {
        assert_eq!(timing([1900, 2000, 2100]).to_string(), "2.00 ms ±5%");
        assert_eq!(timing([1900, 2000, 16_700]).to_string(), "2.00 ms (1.90–16.7)");
        assert_eq!(timing([500, 2000, 2100]).to_string(), "2.00 ms (0.50–2.10)");
    }

    #[test]
    fn the_range_of_a_ratio_pairs_each_end_with_the_opposite_one() {
        assert_eq!(timed_ratio(timing([200; 3]), timing([100; 3])), "2.00 ±6%");
        let ratio = timed_ratio(timing([300, 400, 900]), timing([50, 100, 200]));
        assert_eq!(ratio, "4.00 (1.50–18)");
    }

    #[test]
    fn a_ratio_is_never_rounded_to_nothing() {
        let rounded = [0.00042, 0.5, 20.4, 377_400.0].map(rounded_ratio);
        assert_eq!(rounded, ["0.00042", "0.50", "20", "377,000"]);
    }
}
