//! The odds of each comparison, by belief propagation with weights that it learns from the board.
//!
//! The *step* from a cell to a neighbour is level, up or down. Steps form two kinds of *ring*:
//!
//! ```text
//!     .          . - .      A star is the four steps out of a cell. As many go up as its clue says.
//!     |          |   |      A block is the four steps round 2×2 cells. If one goes up, one goes down.
//! . - c - .      . - .
//!     |                     A star and a block that overlap share two steps, which are a *corner*.
//!     .
//! ```
//!
//! Each ring tells each of its corners how likely the pairs of steps are, by what the other three have
//! heard. To speak of pairs and not of single steps is *generalised belief propagation* (Kikuchi's
//! approximation). It lets a belief follow a contour line.
//!
//! At first smooth blocks count as likely. After every few sweeps, the weight of each pattern is set by
//! how often it is believed to occur (*expectation maximisation*). So it fits slopes and textures alike.
//!
//! The board is cut into four strips, which are worked on side by side in the lanes of a vector.

mod ring;

use std::array::from_fn;

use bytemuck::cast;
use solver_core::{GiveUp, Meter};
use wide::{CmpEq, f32x4, u32x4};

use crate::board::{Board, NO_CLUE};
use crate::facts::{ABSENT, Facts, Side};
use crate::memory::filled;
use crate::tuning::{FITS, ROUGHNESS, SWEEPS_PER_FIT};
use ring::{Corner, Corners, DOWN, LEVEL, Model, PATTERNS, UP, damp, replies, steps, sum, three};

/// For each side of a cell, the odds that the neighbour there is larger.
pub(super) type Odds = [f32; 4];

/// The order of the steps of a star.
const CLOCKWISE: [Side; 4] = [Side::Up, Side::Right, Side::Down, Side::Left];

/// Each step when it is walked the other way.
const REVERSED: [usize; 3] = [LEVEL, DOWN, UP];

/// It is added to a chance before that divides anything.
const LEAST_CHANCE: f32 = 0.003;

/// For each cell, given these facts. A sweep counts as half a node for each cell.
pub(super) fn odds(board: &Board, facts: &[Facts], meter: &mut Meter) -> Result<Vec<Odds>, GiveUp> {
    let strip = board.len().div_ceil(4);
    let even = [[[f32x4::splat(1.0 / 9.0); 3]; 3]; 4];
    let mut beliefs = Beliefs {
        board,
        facts,
        messages: filled(Messages { of_star: even, of_blocks: even }, strip)?,
        ups: from_fn(|pattern| count(UP, pattern)),
        stars: Model::new([1.0; PATTERNS]),
        blocks: Model::new(from_fn(block_prior)),
    };
    for sweep in 1..=FITS * SWEEPS_PER_FIT {
        let is_counted = sweep % SWEEPS_PER_FIT == 0 && sweep < FITS * SWEEPS_PER_FIT;
        for place in 0..strip {
            let place = if sweep % 2 == 0 { place } else { strip - 1 - place };
            // The four cells take two nodes, which fall on each of them in every other sweep.
            for lane in [sweep % 2, 2 + sweep % 2] {
                board.tick(lane * strip + place, meter)?;
            }
            beliefs.update_stars(place, is_counted);
            beliefs.update_blocks(place, is_counted);
        }
        if is_counted {
            beliefs.stars.learn();
            beliefs.blocks.learn();
        }
    }
    Ok(beliefs.odds())
}

fn count(step: usize, pattern: usize) -> usize {
    steps(pattern).into_iter().filter(|&other| other == step).count()
}

/// A block is impossible if it goes only up or only down. It is unlikely if some step must jump
/// several levels, or if it folds, with two opposite steps that both go up or both go down.
fn block_prior(pattern: usize) -> f32 {
    let (steps, ups, downs) = (steps(pattern), count(UP, pattern), count(DOWN, pattern));
    let folds = (0..2).filter(|&k| steps[k] != LEVEL && steps[k] == steps[k + 2]).count();
    let is_possible = (ups == 0) == (downs == 0);
    if is_possible { ROUGHNESS.powi((ups.abs_diff(downs) + folds) as i32) } else { 0.0 }
}

/// What the four corners of a star have been told.
#[derive(Clone)]
struct Messages {
    of_star: Corners,
    of_blocks: Corners,
}

impl Messages {
    /// How likely each step to one side is, up to a factor.
    #[inline(always)]
    fn marginal(&self, k: usize) -> [f32x4; 3] {
        three(|a| sum(three(|b| self.of_star[k][a][b] * self.of_blocks[k][a][b])))
    }
}

struct Beliefs<'a> {
    board: &'a Board,
    facts: &'a [Facts],
    /// For each place in a strip.
    messages: Vec<Messages>,
    /// For each pattern, how many of its steps go up.
    ups: [usize; PATTERNS],
    stars: Model,
    blocks: Model,
}

impl Beliefs<'_> {
    /// The cells at one place of the four strips. Past the board's end, they are its last.
    fn cells(&self, place: usize) -> [usize; 4] {
        from_fn(|lane| (lane * self.messages.len() + place).min(self.facts.len() - 1))
    }

    fn update_stars(&mut self, place: usize, is_counted: bool) {
        let cells = self.cells(place);
        let clues = f32x4::from(cells.map(|cell| f32::from(self.board.clues[cell])));
        let has_no_clue = clues.simd_eq(f32x4::splat(NO_CLUE.into()));
        let fits: [f32x4; 5] = from_fn(|ups| clues.simd_eq(f32x4::splat(ups as f32)) | has_no_clue);
        let mut weights = self.stars.weights;
        weights.iter_mut().zip(&self.ups).for_each(|(weight, &ups)| *weight &= fits[ups]);

        let own = u32x4::from(cells.map(|cell| self.facts[cell]));
        let lacks =
            |fact: Facts| -> f32x4 { cast((own & u32x4::splat(fact)).simd_eq(u32x4::ZERO)) };
        let messages = &mut self.messages[place];
        // The corners count each step once too often, so each of its two stars divides by the root of
        // its chance. The same factor rules out the steps that the facts do.
        let factors: [[f32x4; 3]; 4] = from_fn(|k| {
            let (chances, side) = (messages.marginal(k), CLOCKWISE[k]);
            let denial = |step| if step == UP { side.not_larger() } else { side.larger() };
            let total = sum(chances);
            three(|step| {
                (total / (chances[step] + total * LEAST_CHANCE)).sqrt() & lacks(denial(step))
            })
        });
        let heard = weighted(messages.of_blocks, &factors);
        let replies = weighted(replies(&heard, &weights), &factors);
        messages.of_star.iter_mut().zip(&replies).for_each(|(old, new)| damp(old, new));
        if is_counted {
            self.stars.count(&heard, &weights, !has_no_clue);
        }
    }

    /// The blocks whose top left cells are at this place.
    fn update_blocks(&mut self, place: usize, is_counted: bool) {
        let (strip, below) = (self.messages.len(), place + self.board.stride);
        // Clockwise from the top right: each cell's place, and which corner of its star faces in.
        let corners = [(place + 1, 2), (below + 1, 3), (below, 0), (place, 1)];
        let is_present = |place| {
            let facts = u32x4::from(self.cells(place).map(|cell| self.facts[cell]));
            !facts.simd_eq(u32x4::splat(ABSENT))
        };
        let is_whole: f32x4 =
            cast(corners.iter().fold(u32x4::MAX, |all, it| all & is_present(it.0)));

        // The walk round a block comes in against the second step of a star, and leaves by the first.
        let mut heard = Corners::default();
        for (heard, (place, k)) in heard.iter_mut().zip(corners) {
            let message = match place.checked_sub(strip) {
                None => self.messages[place].of_star[k],
                Some(place) => rotated(self.messages[place].of_star[k], 1),
            };
            *heard = three(|a| three(|b| message[b][REVERSED[a]]));
        }
        for (reply, (place, k)) in replies(&heard, &self.blocks.weights).iter().zip(corners) {
            let reply = three(|b| three(|a| is_whole.blend(reply[REVERSED[a]][b], f32x4::ONE)));
            match place.checked_sub(strip) {
                None => damp(&mut self.messages[place].of_blocks[k], &reply),
                Some(place) => damp(&mut self.messages[place].of_blocks[k], &rotated(reply, 3)),
            }
        }
        if is_counted {
            self.blocks.count(&heard, &self.blocks.weights.clone(), is_whole);
        }
    }

    fn odds(&self) -> Vec<Odds> {
        let mut odds = vec![Odds::default(); self.facts.len()];
        for (place, messages) in self.messages.iter().enumerate() {
            for (k, side) in CLOCKWISE.into_iter().enumerate() {
                let chances = messages.marginal(k);
                let lanes = (chances[UP] / (chances[LEVEL] + chances[DOWN])).to_array();
                for (cell, lane) in self.cells(place).into_iter().zip(lanes) {
                    odds[cell][side as usize] = lane;
                }
            }
        }
        odds
    }
}

/// Multiplies each corner by a factor for its first step.
#[inline(always)]
fn weighted(mut corners: Corners, factors: &[[f32x4; 3]; 4]) -> Corners {
    for (weights, &factor) in corners.as_flattened_mut().iter_mut().zip(factors.as_flattened()) {
        *weights = three(|second| weights[second] * factor);
    }
    corners
}

/// Gives each lane the message of a later one. Past the end of a strip lies the start of the next.
#[cold]
fn rotated(corner: Corner, lanes: usize) -> Corner {
    let rotated = |all: [f32; 4]| f32x4::from(from_fn::<_, 4, _>(|lane| all[(lane + lanes) % 4]));
    three(|a| three(|b| rotated(corner[a][b].to_array())))
}
