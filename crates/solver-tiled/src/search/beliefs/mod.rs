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
//! | module, from the bottom up | job |
//! | --- | --- |
//! | `strips` | which cell lies in which lane of a vector |
//! | `patterns` | the weights of a ring's steps, and how they are fitted |
//! | `ring` | the sums over one ring |
//! | `messages` | the update of one star or block |

mod messages;
mod patterns;
mod ring;
mod strips;

use std::array::from_fn;

use fearless_simd::{Level, Simd, dispatch};
use solver_core::{GiveUp, Meter};

use crate::board::Board;
use crate::facts::Facts;
use crate::tuning::Fitting;
use messages::Messages;
use patterns::{ByPattern, PATTERNS, block_prior};
use ring::{Census, in_all_lanes};
use strips::{LANES, Strips};

/// For each side of a cell, the odds that the neighbour there is larger.
pub(super) type Odds = [f32; 4];

/// For each cell, given these facts. A sweep counts as one node for each eight cells.
pub(super) fn odds(
    board: &Board,
    facts: &[Facts],
    fitting: Fitting,
    meter: &mut Meter,
) -> Result<Vec<Odds>, GiveUp> {
    dispatch!(Level::new(), simd => odds_with(simd, board, facts, fitting, meter))
}

/// The same with the vectors of one kind of processor. All kinds give the same bits.
#[inline(always)]
pub(super) fn odds_with<S: Simd>(
    simd: S,
    board: &Board,
    facts: &[Facts],
    fitting: Fitting,
    meter: &mut Meter,
) -> Result<Vec<Odds>, GiveUp> {
    let strips = Strips::new(board);
    let mut messages = Messages::new(simd, &strips, board, facts)?;
    let star_prior = [1.0; PATTERNS];
    let block_prior: ByPattern = from_fn(block_prior);
    let mut star_weights = in_all_lanes(simd, &star_prior);
    let mut block_weights = in_all_lanes(simd, &block_prior);

    let sweeps = fitting.fits * fitting.sweeps_per_fit;
    for sweep in 1..=sweeps {
        let ends_fit = sweep % fitting.sweeps_per_fit == 0 && sweep < sweeps;
        let mut stars = Census::new(simd);
        let mut blocks = Census::new(simd);
        for step in 0..strips.places() {
            let place = if sweep % 2 == 0 { step } else { strips.places() - 1 - step };
            // The two nodes fall on other lanes in each sweep.
            for lane in [sweep % LANES, (sweep + LANES / 2) % LANES] {
                board.tick(strips.cells[place][lane] as usize, meter)?;
            }
            messages.update_stars(place, &star_weights, ends_fit.then_some(&mut stars));
            messages.update_blocks(place, &block_weights, ends_fit.then_some(&mut blocks));
        }
        if ends_fit {
            star_weights = in_all_lanes(simd, &stars.weights(&star_prior));
            block_weights = in_all_lanes(simd, &blocks.weights(&block_prior));
        }
    }

    let mut odds = vec![Odds::default(); board.len()];
    for (place, cells) in strips.cells.iter().enumerate() {
        for (k, side) in strips.clockwise.into_iter().enumerate() {
            for (&cell, lane) in cells.iter().zip(messages.odds(place, k)) {
                odds[cell as usize][side as usize] = lane;
            }
        }
    }
    Ok(odds)
}
