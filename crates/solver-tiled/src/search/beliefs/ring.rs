//! The sums over a ring of four steps.
//!
//! Every number here is sixteen numbers side by side, for rings that have nothing to do with each
//! other. Only sums, products, quotients and square roots are used, which every processor rounds alike.
//!
//! A function can use a processor's wide vectors only if it is inlined into the dispatch. So all of
//! these are, and they use loops and not closures.

#![expect(clippy::needless_range_loop, reason = "a step indexes several tables")]

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::patterns::{ByPattern, PATTERNS, fitted_weights, pattern};
use crate::tuning::{DAMPING, LEAST_MESSAGE};

/// A message about two steps that follow each other clockwise: a weight for each pair.
pub(super) type Corner<S> = [[f32x16<S>; 3]; 3];

/// One for each step of a ring and the step after it.
pub(super) type Corners<S> = [Corner<S>; 4];

pub(super) type Weights<S> = [f32x16<S>; PATTERNS];

#[inline(always)]
pub(super) fn even_corners<S: Simd>(simd: S, weight: f32) -> Corners<S> {
    [[[f32x16::splat(simd, weight); 3]; 3]; 4]
}

#[inline(always)]
pub(super) fn sum<S: Simd>([first, second, third]: [f32x16<S>; 3]) -> f32x16<S> {
    first + second + third
}

#[inline(always)]
pub(super) fn dot<S: Simd>(left: [f32x16<S>; 3], right: [f32x16<S>; 3]) -> f32x16<S> {
    left[0] * right[0] + left[1] * right[1] + left[2] * right[2]
}

/// Moves a message towards a new one, scaled to a sum of 1.
#[inline(always)]
pub(super) fn damp<S: Simd>(old: &mut Corner<S>, new: &Corner<S>) {
    let total = sum([sum(new[0]), sum(new[1]), sum(new[2])]) + f32::MIN_POSITIVE;
    let scale = (1.0 - DAMPING) / total;
    for a in 0..3 {
        for b in 0..3 {
            old[a][b] = old[a][b] * DAMPING + new[a][b] * scale + LEAST_MESSAGE;
        }
    }
}

/// For each corner, how likely its steps are by the weights and what the other three have heard.
#[inline(always)]
pub(super) fn replies<S: Simd>(simd: S, heard: &Corners<S>, weights: &Weights<S>) -> Corners<S> {
    let [ab, bc, cd, da] = heard;
    let mut replies = even_corners(simd, 0.0);
    // With two opposite steps fixed, the ring falls into two halves.
    for a in 0..3 {
        for c in 0..3 {
            let via_b = [ab[a][0] * bc[0][c], ab[a][1] * bc[1][c], ab[a][2] * bc[2][c]];
            let via_d = [cd[c][0] * da[0][a], cd[c][1] * da[1][a], cd[c][2] * da[2][a]];
            for step in 0..3 {
                let as_b = weights[pattern(a, step, c, 0)] * via_d[0]
                    + weights[pattern(a, step, c, 1)] * via_d[1]
                    + weights[pattern(a, step, c, 2)] * via_d[2];
                let as_d = weights[pattern(a, 0, c, step)] * via_b[0]
                    + weights[pattern(a, 1, c, step)] * via_b[1]
                    + weights[pattern(a, 2, c, step)] * via_b[2];
                replies[0][a][step] += as_b * bc[step][c];
                replies[1][step][c] += as_b * ab[a][step];
                replies[2][c][step] += as_d * da[step][a];
                replies[3][step][a] += as_d * cd[c][step];
            }
        }
    }
    replies
}

/// How often each pattern is believed to occur.
pub(super) struct Census<S: Simd>(Weights<S>);

impl<S: Simd> Census<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self([f32x16::splat(simd, 0.0); PATTERNS])
    }

    /// Counts the patterns of one ring by their chances. `shares` is 1 in the lanes that have such a
    /// ring, and 0 in the others.
    #[inline(always)]
    pub(super) fn count(&mut self, heard: &Corners<S>, weights: &Weights<S>, shares: f32x16<S>) {
        let [ab, bc, cd, da] = heard;
        let mut chances = *weights;
        let mut total = f32x16::splat(shares.simd, f32::MIN_POSITIVE);
        for a in 0..3 {
            for b in 0..3 {
                for c in 0..3 {
                    let via_b = ab[a][b] * bc[b][c];
                    let first = pattern(a, b, c, 0);
                    for d in 0..3 {
                        chances[first + d] *= via_b * (cd[c][d] * da[d][a]);
                    }
                    total += chances[first] + chances[first + 1] + chances[first + 2];
                }
            }
        }
        let scale = shares / total;
        for pattern in 0..PATTERNS {
            self.0[pattern] += chances[pattern] * scale;
        }
    }

    /// The weights that fit these counts.
    pub(super) fn weights(&self, prior: &ByPattern) -> ByPattern {
        let counts = self.0.each_ref().map(|lanes| lanes.as_slice().iter().sum());
        fitted_weights(&counts, prior)
    }
}

#[inline(always)]
pub(super) fn in_all_lanes<S: Simd>(simd: S, weights: &ByPattern) -> Weights<S> {
    let mut wide = [f32x16::splat(simd, 0.0); PATTERNS];
    for pattern in 0..PATTERNS {
        wide[pattern] = f32x16::splat(simd, weights[pattern]);
    }
    wide
}
