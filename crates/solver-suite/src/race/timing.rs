//! Samples, and the time and spread that sum them up.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A shared machine's speed drifts by this factor. So a time within it is near the limit, and a lone
/// sample may be off by as much.
pub(crate) const NEAR: u32 = 2;

/// A run quicker than this mostly shows cold caches, so it only warms them up.
pub(super) const QUICK_RUN: Duration = Duration::from_millis(1);

/// A sample repeats the work for this long at least, which hides the cost of reading the clock.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(50);

const FEWEST_SAMPLES: usize = 3;
const MOST_SAMPLES: usize = 9;

/// Where code and data happen to lie in memory moves a time by this share, in every sample alike.
const LEAST_SPREAD: f64 = 0.03;

/// How many samples to take of work whose first run took `first`: as many as fit in `time`, or in a
/// second if that is less. A run of over ten seconds stands alone.
pub fn samples_wanted(first: Duration, time: Duration) -> usize {
    if first > Duration::from_secs(10) {
        return 1;
    }
    let fit = time.min(Duration::from_secs(1)).div_duration_f64(first);
    (fit as usize).clamp(FEWEST_SAMPLES, MOST_SAMPLES)
}

pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// One sample: the result of the work, and its mean time over as many runs as the clock needs. If the
/// first run is quick, it only wins back the caches from whoever ran before.
pub fn sample<T>(mut work: impl FnMut() -> T) -> (T, Duration) {
    let (result, first) = timed(&mut work);
    let (start, mut runs, mut time) = (Instant::now(), 0, Duration::ZERO);
    while first < SHORTEST_SAMPLE && time < SHORTEST_SAMPLE {
        let more = runs / 2 + 1;
        for _ in 0..more {
            black_box(&work());
        }
        (runs, time) = (runs + more, start.elapsed());
    }
    (result, time.checked_div(runs).unwrap_or(first))
}

/// A time, and how far it can be believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The median of its samples.
    pub time: Duration,
    /// How far the samples lie to either side, as a share of the time. `None` for a lone sample.
    pub spread: Option<f64>,
}

impl Timing {
    /// The spread is half the range of the samples. From seven samples on, the range runs from the
    /// second quickest to the second slowest. There has to be a sample.
    pub fn of(samples: &[Duration]) -> Self {
        let mut sorted = samples.to_vec();
        sorted.sort_unstable();
        let (count, margin) = (sorted.len(), usize::from(sorted.len() >= 7));
        let (time, range) = (sorted[count / 2], sorted[count - 1 - margin] - sorted[margin]);
        let spread = range.div_duration_f64(time.max(Duration::from_nanos(1))) / 2.0;
        Self { time, spread: (count > 1).then_some(spread.max(LEAST_SPREAD)) }
    }

    /// The time of all together. Drift moves them alike, so their spreads add up.
    pub fn total(timings: impl IntoIterator<Item = Self>) -> Self {
        let (mut time, mut width) = (Duration::ZERO, Some(0.0));
        for own in timings {
            time = time.saturating_add(own.time);
            width = width.zip(own.spread).map(|(sum, share)| sum + share * own.time.as_secs_f64());
        }
        Self { time, spread: width.map(|width| width / time.as_secs_f64().max(1e-9)) }
    }

    /// The median time, with the median spread. `None` if there are no timings.
    pub fn median(timings: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut timings = Vec::from_iter(timings);
        let middle = timings.len() / 2;
        timings.sort_by_key(|own| own.time);
        let time = timings.get(middle)?.time;
        timings.sort_by(|a, b| a.doubt().total_cmp(&b.doubt()));
        Some(Self { time, spread: timings[middle].spread })
    }

    /// Whether the spreads overlap, so that neither time can be called the shorter.
    pub fn ties(self, other: Self) -> bool {
        let width = |own: Self| own.time.as_secs_f64() * own.doubt();
        self.time.abs_diff(other.time).as_secs_f64() <= width(self) + width(other)
    }

    fn doubt(self) -> f64 {
        self.spread.unwrap_or(f64::from(NEAR - 1) / f64::from(NEAR + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(millis: &[u64]) -> Timing {
        Timing::of(&Vec::from_iter(millis.iter().map(|&time| Duration::from_millis(time))))
    }

    #[test]
    fn one_disturbed_sample_of_many_moves_neither_the_time_nor_the_spread() {
        let disturbed = timing(&[900, 90, 100, 110, 100, 80, 100]);
        assert_eq!(disturbed, Timing { time: Duration::from_millis(100), spread: Some(0.1) });
        assert_eq!(timing(&[100, 900, 100]).spread, Some(4.0));
    }

    #[test]
    fn times_tie_where_their_spreads_overlap() {
        let ties = |a, b| timing(a).ties(timing(b));
        assert!(
            ties(&[90, 100, 110], &[105, 120, 135]) && !ties(&[90, 100, 110], &[115, 120, 125])
        );
        assert!(ties(&[100; 3], &[105; 3]) && !ties(&[100; 3], &[107; 3]));
        assert!(ties(&[100], &[190]) && !ties(&[100], &[210]));
    }
}
