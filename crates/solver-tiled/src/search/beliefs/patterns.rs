//! The ways to choose the four steps of a ring, and the weights that are learnt for them.

use std::array::from_fn;

use crate::tuning::{PRIOR_SHARE, ROUGHNESS};

pub(super) const LEVEL: usize = 0;
pub(super) const UP: usize = 1;
pub(super) const DOWN: usize = 2;

/// How many ways there are to choose four steps.
pub(super) const PATTERNS: usize = 81;

/// A number for each pattern.
pub(super) type ByPattern = [f32; PATTERNS];

/// The number of the pattern with these steps, clockwise.
#[inline(always)]
pub(super) const fn pattern(a: usize, b: usize, c: usize, d: usize) -> usize {
    27 * a + 9 * b + 3 * c + d
}

fn steps(pattern: usize) -> [usize; 4] {
    [pattern / 27, pattern / 9 % 3, pattern / 3 % 3, pattern % 3]
}

/// How many of a pattern's steps are this one.
pub(super) fn count(step: usize, pattern: usize) -> usize {
    steps(pattern).into_iter().filter(|&other| other == step).count()
}

/// A block is impossible if it goes only up or only down. It is unlikely if some step must jump
/// several levels, or if it folds, with two opposite steps that both go up or both go down.
pub(super) fn block_prior(pattern: usize) -> f32 {
    let ups = count(UP, pattern);
    let downs = count(DOWN, pattern);
    if (ups == 0) != (downs == 0) {
        return 0.0;
    }
    let steps = steps(pattern);
    let folds = (0..2).filter(|&k| steps[k] != LEVEL && steps[k] == steps[k + 2]).count();
    // `powi` may round differently from one platform to the next.
    std::iter::repeat_n(ROUGHNESS, ups.abs_diff(downs) + folds).product()
}

/// The weights under which the patterns would be as common as they were counted.
///
/// A corner lies in two rings and a step in four. So the share of a pattern is divided by the square
/// root of the share of each corner, and multiplied by the fourth root of that of each step. The fourth
/// root of its prior is a further factor, which was chosen by measuring.
pub(super) fn fitted_weights(counts: &ByPattern, prior: &ByPattern) -> ByPattern {
    let total = 1.0 + counts.iter().sum::<f32>();
    let shares: ByPattern =
        from_fn(|pattern| counts[pattern] / total + PRIOR_SHARE * prior[pattern]);
    let mut corner_shares = [[[0.0; 3]; 3]; 4];
    for (pattern, share) in shares.into_iter().enumerate() {
        let steps = steps(pattern);
        for k in 0..4 {
            corner_shares[k][steps[k]][steps[(k + 1) % 4]] += share;
        }
    }
    from_fn(|pattern| {
        let steps = steps(pattern);
        let mut weight = shares[pattern] * fourth_root(prior[pattern]);
        for k in 0..4 {
            let by_next_step: [f32; 3] = corner_shares[k][steps[k]];
            let step_share = by_next_step.iter().sum();
            let corner_share = by_next_step[steps[(k + 1) % 4]];
            weight *= fourth_root(step_share) / corner_share.sqrt();
        }
        weight
    })
}

/// `powf` would round differently from one platform to the next.
fn fourth_root(number: f32) -> f32 {
    number.sqrt().sqrt()
}
