//! What the stars and the blocks tell each other, and how one place hears and answers.

#![expect(clippy::needless_range_loop, reason = "a step indexes several tables")]

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use solver_core::GiveUp;

use super::patterns::{DOWN, LEVEL, PATTERNS, UP, count};
use super::ring::{Census, Corner, Corners, Weights, damp, dot, even_corners, replies, sum};
use super::strips::{LANES, Strips};
use crate::board::{Board, NO_CLUE};
use crate::facts::{ABSENT, Facts};
use crate::memory::filled;
use crate::tuning::LEAST_CHANCE;

/// Each step when it is walked the other way.
const REVERSED: [usize; 3] = [LEVEL, DOWN, UP];

/// What the four corners of a star have been told.
#[derive(Clone)]
struct Inbox<S: Simd> {
    of_star: Corners<S>,
    of_blocks: Corners<S>,
}

impl<S: Simd> Inbox<S> {
    /// How likely each step to one side is, up to a factor.
    #[inline(always)]
    fn chances(&self, k: usize) -> [f32x16<S>; 3] {
        let [level, up, down] = self.of_star[k];
        let others = &self.of_blocks[k];
        [dot(level, others[LEVEL]), dot(up, others[UP]), dot(down, others[DOWN])]
    }
}

/// One of the four cells of a block.
#[derive(Clone, Copy)]
struct Member {
    place: usize,
    /// Whether it lies past the end of the block's strip, and so in the next lane.
    is_in_next_lane: bool,
    /// Which corner of its star faces into the block.
    corner: usize,
}

pub(super) struct Messages<'a, S: Simd> {
    simd: S,
    strips: &'a Strips,
    /// These three go by place.
    clues: Vec<[u32; LANES]>,
    facts: Vec<[Facts; LANES]>,
    inboxes: Vec<Inbox<S>>,
    /// For each pattern, how many of its steps go up.
    ups: [usize; PATTERNS],
}

impl<'a, S: Simd> Messages<'a, S> {
    pub(super) fn new(
        simd: S,
        strips: &'a Strips,
        board: &Board,
        facts: &[Facts],
    ) -> Result<Self, GiveUp> {
        let even = even_corners(simd, 1.0 / 9.0);
        Ok(Self {
            simd,
            strips,
            inboxes: filled(Inbox { of_star: even, of_blocks: even }, strips.places())?,
            clues: strips.gather(&board.clues),
            facts: strips.gather(facts),
            ups: from_fn(|pattern| count(UP, pattern)),
        })
    }

    /// The odds that the step to the side `k` goes up.
    #[inline(always)]
    pub(super) fn odds(&self, place: usize, k: usize) -> [f32; LANES] {
        let chances = self.inboxes[place].chances(k);
        (chances[UP] / (chances[LEVEL] + chances[DOWN])).into()
    }

    /// 1 where the mask is set, and 0 elsewhere.
    #[inline(always)]
    fn ones(&self, mask: mask32x16<S>) -> f32x16<S> {
        mask.select(f32x16::splat(self.simd, 1.0), f32x16::splat(self.simd, 0.0))
    }

    #[inline(always)]
    pub(super) fn update_stars(
        &mut self,
        place: usize,
        weights: &Weights<S>,
        census: Option<&mut Census<S>>,
    ) {
        let clues = u32x16::from_slice(self.simd, &self.clues[place]);
        let has_no_clue = clues.simd_eq(u32::from(NO_CLUE));
        let mut fits = [f32x16::splat(self.simd, 0.0); 5];
        for ups in 0..fits.len() {
            fits[ups] = self.ones(clues.simd_eq(ups as u32) | has_no_clue);
        }
        let mut allowed = *weights;
        for pattern in 0..PATTERNS {
            allowed[pattern] = weights[pattern] * fits[self.ups[pattern]];
        }

        let factors = self.step_factors(place);
        let heard = weighted(&self.inboxes[place].of_blocks, &factors);
        let replies = weighted(&replies(self.simd, &heard, &allowed), &factors);
        for k in 0..4 {
            damp(&mut self.inboxes[place].of_star[k], &replies[k]);
        }
        if let Some(census) = census {
            census.count(&heard, &allowed, self.ones(!has_no_clue));
        }
    }

    /// The corners count each step once too often, so each of its two stars divides by the root of its
    /// chance. The same factor rules out the steps that the facts do.
    #[inline(always)]
    fn step_factors(&self, place: usize) -> [[f32x16<S>; 3]; 4] {
        let facts = u32x16::from_slice(self.simd, &self.facts[place]);
        let mut factors = [[f32x16::splat(self.simd, 0.0); 3]; 4];
        for k in 0..4 {
            let side = self.strips.clockwise[k];
            let chances = self.inboxes[place].chances(k);
            let total = sum(chances);
            for step in 0..3 {
                let denial = if step == UP { side.not_larger() } else { side.larger() };
                let is_possible = self.ones((facts & denial).simd_eq(0));
                let correction = (total / (chances[step] + total * LEAST_CHANCE)).sqrt();
                factors[k][step] = is_possible * correction;
            }
        }
        factors
    }

    /// The blocks whose first cells are at this place.
    #[inline(always)]
    pub(super) fn update_blocks(
        &mut self,
        place: usize,
        weights: &Weights<S>,
        census: Option<&mut Census<S>>,
    ) {
        let below = place + self.strips.line;
        // Clockwise from the top right.
        let members = [
            self.member(place + 1, 2),
            self.member(below + 1, 3),
            self.member(below, 0),
            self.member(place, 1),
        ];
        let mut is_whole = self.is_present(members[0]);
        for k in 1..4 {
            is_whole &= self.is_present(members[k]);
        }
        let mut heard = even_corners(self.simd, 0.0);
        for k in 0..4 {
            heard[k] = self.hear(members[k]);
        }
        let replies = replies(self.simd, &heard, weights);
        for k in 0..4 {
            self.tell(members[k], &replies[k], is_whole);
        }
        if let Some(census) = census {
            census.count(&heard, weights, self.ones(is_whole));
        }
    }

    #[inline(always)]
    fn member(&self, place: usize, corner: usize) -> Member {
        match place.checked_sub(self.inboxes.len()) {
            None => Member { place, is_in_next_lane: false, corner },
            Some(place) => Member { place, is_in_next_lane: true, corner },
        }
    }

    #[inline(always)]
    fn is_present(&self, member: Member) -> mask32x16<S> {
        let mut facts = u32x16::from_slice(self.simd, &self.facts[member.place]);
        if member.is_in_next_lane {
            facts = facts.rotate_elements_left::<1>();
        }
        !facts.simd_eq(ABSENT)
    }

    /// The walk round a block comes in against the second step of a star, and leaves by the first.
    #[inline(always)]
    fn hear(&self, member: Member) -> Corner<S> {
        let told = &self.inboxes[member.place].of_star[member.corner];
        let mut heard = *told;
        for a in 0..3 {
            for b in 0..3 {
                heard[a][b] = told[b][REVERSED[a]];
                if member.is_in_next_lane {
                    heard[a][b] = heard[a][b].rotate_elements_left::<1>();
                }
            }
        }
        heard
    }

    /// The reverse of [`Self::hear`]. A block that lacks a cell finds all steps equally likely.
    #[inline(always)]
    fn tell(&mut self, member: Member, reply: &Corner<S>, is_whole: mask32x16<S>) {
        let even = f32x16::splat(self.simd, 1.0);
        let mut told = *reply;
        for a in 0..3 {
            for b in 0..3 {
                told[b][a] = is_whole.select(reply[REVERSED[a]][b], even);
                if member.is_in_next_lane {
                    told[b][a] = told[b][a].rotate_elements_right::<1>();
                }
            }
        }
        damp(&mut self.inboxes[member.place].of_blocks[member.corner], &told);
    }
}

/// Multiplies each corner by a factor for its first step.
#[inline(always)]
fn weighted<S: Simd>(corners: &Corners<S>, factors: &[[f32x16<S>; 3]; 4]) -> Corners<S> {
    let mut weighted = *corners;
    for k in 0..4 {
        for a in 0..3 {
            for b in 0..3 {
                weighted[k][a][b] = corners[k][a][b] * factors[k][a];
            }
        }
    }
    weighted
}
