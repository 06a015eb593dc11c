//! The sums over a ring of four steps, and the weights that are learnt for it.
//!
//! Every number here is four numbers side by side, for four rings that have nothing to do with each
//! other.

use std::array::from_fn;

use wide::f32x4;

use crate::tuning::{DAMPING, PRIOR_SHARE};

pub(super) const LEVEL: usize = 0;
pub(super) const UP: usize = 1;
pub(super) const DOWN: usize = 2;

/// How many ways there are to choose four steps.
pub(super) const PATTERNS: usize = 81;

/// A message about two steps that follow each other clockwise: a weight for each pair.
pub(super) type Corner = [[f32x4; 3]; 3];

/// One for each step of a ring and the step after it.
pub(super) type Corners = [Corner; 4];

pub(super) type Weights = [f32x4; PATTERNS];

/// The four steps of a pattern, clockwise.
pub(super) const fn steps(pattern: usize) -> [usize; 4] {
    [pattern / 27, pattern / 9 % 3, pattern / 3 % 3, pattern % 3]
}

/// As `from_fn`, which the compiler leaves as a call in loops this large.
#[inline(always)]
pub(super) fn three<T>(each: impl Fn(usize) -> T) -> [T; 3] {
    [each(0), each(1), each(2)]
}

#[inline(always)]
pub(super) fn sum([first, second, third]: [f32x4; 3]) -> f32x4 {
    first + second + third
}

/// Moves a message towards a new one, scaled to a sum of 1.
#[inline(always)]
pub(super) fn damp(old: &mut Corner, new: &Corner) {
    let scale = (1.0 - DAMPING) / sum(three(|a| sum(new[a])));
    for (old, &new) in old.as_flattened_mut().iter_mut().zip(new.as_flattened()) {
        *old = *old * DAMPING + new * scale;
    }
}

/// For each corner, how likely its steps are by the weights and what the other three have heard.
pub(super) fn replies(heard: &Corners, weights: &Weights) -> Corners {
    let [ab, bc, cd, da] = heard;
    let weight = |a: usize, b: usize, c: usize, d: usize| weights[27 * a + 9 * b + 3 * c + d];
    let mut replies = Corners::default();
    // With two opposite steps fixed, the ring falls into two halves.
    for a in 0..3 {
        for c in 0..3 {
            let (via_b, via_d) = (three(|b| ab[a][b] * bc[b][c]), three(|d| cd[c][d] * da[d][a]));
            for step in 0..3 {
                let as_b = sum(three(|d| weight(a, step, c, d) * via_d[d]));
                let as_d = sum(three(|b| weight(a, b, c, step) * via_b[b]));
                replies[0][a][step] += as_b * bc[step][c];
                replies[1][step][c] += as_b * ab[a][step];
                replies[2][c][step] += as_d * da[step][a];
                replies[3][step][a] += as_d * cd[c][step];
            }
        }
    }
    replies
}

/// What is known of one kind of ring, over the whole board.
pub(super) struct Model {
    pub(super) weights: Weights,
    prior: [f32; PATTERNS],
    /// How often each pattern is believed to occur.
    counts: Weights,
}

impl Model {
    pub(super) fn new(prior: [f32; PATTERNS]) -> Self {
        Self { weights: prior.map(f32x4::splat), prior, counts: [f32x4::ZERO; PATTERNS] }
    }

    /// Counts the patterns of one ring by their chances, in the lanes where `is_whole` is set.
    pub(super) fn count(&mut self, heard: &Corners, weights: &Weights, is_whole: f32x4) {
        let [ab, bc, cd, da] = heard;
        let mut chances = *weights;
        let mut total = f32x4::splat(f32::MIN_POSITIVE);
        for (first_three, chances) in chances.chunks_exact_mut(3).enumerate() {
            let [_, a, b, c] = steps(first_three);
            let chance = three(|d| chances[d] * (ab[a][b] * bc[b][c]) * (cd[c][d] * da[d][a]));
            chances.copy_from_slice(&chance);
            total += sum(chance);
        }
        let scale = (1.0 / total) & is_whole;
        self.counts.iter_mut().zip(chances).for_each(|(count, chance)| *count += chance * scale);
    }

    /// Takes the weights under which the patterns would be as common as they were counted.
    ///
    /// A corner lies in two rings and a step in four. So the share of a pattern is divided by the
    /// square root of the share of each corner, and multiplied by the fourth root of that of each step.
    /// The fourth root of its prior is a further factor, which was chosen by measuring.
    pub(super) fn learn(&mut self) {
        let counts = std::mem::replace(&mut self.counts, [f32x4::ZERO; PATTERNS]);
        let counts = counts.map(|lanes| lanes.to_array().iter().sum::<f32>());
        let total = 1.0 + counts.iter().sum::<f32>();
        let share = |pattern: usize| counts[pattern] / total + PRIOR_SHARE * self.prior[pattern];
        let mut corners = [[[0.0; 3]; 3]; 4];
        for (pattern, steps) in (0..PATTERNS).map(steps).enumerate() {
            (0..4).for_each(|k| corners[k][steps[k]][steps[(k + 1) % 4]] += share(pattern));
        }
        self.weights = from_fn(|pattern| {
            let steps = steps(pattern);
            let overlap = |k: usize| {
                let by_next: [f32; 3] = corners[k][steps[k]];
                fourth_root(by_next.iter().sum()) / by_next[steps[(k + 1) % 4]].sqrt()
            };
            let learnt = share(pattern) * (0..4).map(overlap).product::<f32>();
            f32x4::splat(learnt * fourth_root(self.prior[pattern]))
        });
    }
}

/// `powf` would round differently from one platform to the next.
fn fourth_root(number: f32) -> f32 {
    number.sqrt().sqrt()
}
