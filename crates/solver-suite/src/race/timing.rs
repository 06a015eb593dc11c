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

/// A spread is lopsided if its sides differ by more than this share of the time.
const MOST_UNEVENNESS: f64 = 0.1;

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
    if first >= SHORTEST_SAMPLE {
        return (result, first);
    }
    let start = Instant::now();
    let mut runs = 0;
    let mut time = Duration::ZERO;
    while time < SHORTEST_SAMPLE {
        let more = runs / 2 + 1;
        for _ in 0..more {
            black_box(&work());
        }
        runs += more;
        time = start.elapsed();
    }
    (result, time / runs)
}

/// How far the samples reach to each side of their median, as shares of it. The sides are kept apart
/// because a disturbance only ever makes a sample slower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// Towards the quickest sample.
    pub below: f64,
    /// Towards the slowest sample.
    pub above: f64,
}

impl Spread {
    /// What is assumed of a lone sample: that its ends are a factor of [`NEAR`] apart.
    const OF_LONE_SAMPLE: Self = {
        let share = (NEAR - 1) as f64 / (NEAR + 1) as f64;
        Self { below: share, above: share }
    };

    /// The spread of the ratio of a time with this spread to one with the spread `divisor`.
    pub(crate) fn over(self, divisor: Self) -> Self {
        let least = (1.0 - self.below) / (1.0 + divisor.above);
        let most = (1.0 + self.above) / (1.0 - divisor.below);
        Self { below: 1.0 - least, above: most - 1.0 }
    }

    /// The mean of the two sides. `None` if they differ so much that it would describe neither.
    pub(crate) fn to_either_side(self) -> Option<f64> {
        let is_even = (self.above - self.below).abs() <= MOST_UNEVENNESS;
        is_even.then_some(self.width() / 2.0)
    }

    fn width(self) -> f64 {
        self.below + self.above
    }
}

/// A time, and how far it can be believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The median of its samples.
    pub time: Duration,
    /// `None` for a lone sample.
    pub spread: Option<Spread>,
}

impl Timing {
    /// The spread runs from the quickest sample to the slowest. From seven samples on, it leaves those
    /// two out. There has to be a sample.
    pub fn of(samples: &[Duration]) -> Self {
        let mut sorted = samples.to_vec();
        sorted.sort_unstable();
        let time = sorted[sorted.len() / 2];
        if sorted.len() == 1 {
            return Self { time, spread: None };
        }
        let left_out = usize::from(sorted.len() >= 7);
        let quickest = sorted[left_out];
        let slowest = sorted[sorted.len() - 1 - left_out];
        let below = share(time - quickest, time).max(LEAST_SPREAD);
        let above = share(slowest - time, time).max(LEAST_SPREAD);
        Self { time, spread: Some(Spread { below, above }) }
    }

    /// The time of all together. Drift moves them alike, so their spreads add up.
    pub fn total(timings: impl IntoIterator<Item = Self>) -> Self {
        let timings: Vec<Self> = timings.into_iter().collect();
        let time =
            timings.iter().map(|own| own.time).fold(Duration::ZERO, Duration::saturating_add);
        let mut sum = Spread { below: 0.0, above: 0.0 };
        for own in timings {
            let Some(spread) = own.spread else { return Self { time, spread: None } };
            let weight = share(own.time, time);
            sum.below += weight * spread.below;
            sum.above += weight * spread.above;
        }
        Self { time, spread: Some(sum) }
    }

    /// The median time, with the spread of median width. `None` if there are no timings.
    pub fn median(timings: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut timings: Vec<Self> = timings.into_iter().collect();
        let middle = timings.len() / 2;
        timings.sort_by_key(|own| own.time);
        let time = timings.get(middle)?.time;
        timings.sort_by(|a, b| a.doubt().width().total_cmp(&b.doubt().width()));
        Some(Self { time, spread: timings[middle].spread })
    }

    /// Whether the spreads overlap, so that neither time can be called the shorter.
    pub fn ties(self, other: Self) -> bool {
        self.least_seconds() <= other.most_seconds() && other.least_seconds() <= self.most_seconds()
    }

    fn least_seconds(self) -> f64 {
        self.time.as_secs_f64() * (1.0 - self.doubt().below)
    }

    fn most_seconds(self) -> f64 {
        self.time.as_secs_f64() * (1.0 + self.doubt().above)
    }

    fn doubt(self) -> Spread {
        self.spread.unwrap_or(Spread::OF_LONE_SAMPLE)
    }
}

/// A whole that is too short for the clock counts as a nanosecond.
fn share(part: Duration, whole: Duration) -> f64 {
    part.div_duration_f64(whole.max(Duration::from_nanos(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(millis: &[u64]) -> Timing {
        let samples: Vec<Duration> = millis.iter().copied().map(Duration::from_millis).collect();
        Timing::of(&samples)
    }

    #[test]
    fn one_disturbed_sample_of_many_moves_neither_the_time_nor_the_spread() {
        let disturbed = timing(&[900, 90, 100, 110, 100, 80, 100]);
        assert_eq!(disturbed.time, Duration::from_millis(100));
        assert_eq!(disturbed.spread, Some(Spread { below: 0.1, above: 0.1 }));
    }

    #[test]
    fn one_disturbed_sample_of_few_widens_only_the_slow_side() {
        let disturbed = timing(&[100, 900, 100]);
        assert_eq!(disturbed.spread, Some(Spread { below: LEAST_SPREAD, above: 8.0 }));
        assert!(disturbed.ties(timing(&[800; 3])));
        assert!(!disturbed.ties(timing(&[50; 3])));
    }

    #[test]
    fn times_tie_where_their_spreads_overlap() {
        let ties = |a, b| timing(a).ties(timing(b));
        assert!(ties(&[90, 100, 110], &[105, 120, 135]));
        assert!(!ties(&[90, 100, 110], &[115, 120, 125]));
        assert!(ties(&[100; 3], &[105; 3]) && !ties(&[100; 3], &[107; 3]));
        assert!(ties(&[100], &[190]) && !ties(&[100], &[210]));
    }

    #[test]
    fn a_total_adds_up_each_side() {
        let total = Timing::total([timing(&[50, 100, 200]), timing(&[75, 100, 400])]);
        assert_eq!(total.time, Duration::from_millis(200));
        assert_eq!(total.spread, Some(Spread { below: 0.375, above: 2.0 }));
        assert_eq!(Timing::total([total, timing(&[1])]).spread, None);
    }
}
