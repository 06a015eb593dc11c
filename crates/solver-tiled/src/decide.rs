//! Which comparison to guess next, and which way.

use solver_core::{GiveUp, Meter};

use crate::facts::{Facts, Literal, Side, high, low, undecided};
use crate::queue::Queue;
use crate::rules::NO_CLUE;
use crate::window::Window;

/// Depths are in hundredths of a clue, from the mean clue of a grid of evenly drawn armies.
const MEAN_CLUE: i16 = 180;

/// How much shallower a cell counts for each step that either of its bounds is higher.
const PER_BOUND: i16 = 15;

pub(crate) struct Decider {
    /// For each cell, an estimate of how far its army lies below the average.
    depths: Vec<i16>,
    /// Cells that lost a comparison in a conflict. They go first, so that it is settled at once.
    pub(crate) reopened: Queue,
    /// The others go in reading order, and this one is next.
    sweep: usize,
}

impl Decider {
    /// A high clue says that a cell lies below its neighbours, and lower still if they lie low
    /// themselves, so each round adds a fifth of their depths. On `uniform` puzzles that leaves a
    /// fifth of the conflicts that bare clues give.
    pub(crate) fn new(window: &Window, meter: &Meter) -> Result<Self, GiveUp> {
        let own = |&clue: &u8| if clue == NO_CLUE { 0 } else { 100 * i16::from(clue) - MEAN_CLUE };
        let mut depths: Vec<i16> = window.clues.iter().map(own).collect();
        let mut next = depths.clone();
        let inside = window.inside();
        for _ in 0..3 {
            meter.poll()?;
            let cells = next[inside.clone()].iter_mut().zip(&window.clues[inside.clone()]);
            for ((depth, clue), around) in cells.zip(window.around(&depths)) {
                *depth =
                    if *clue == NO_CLUE { 0 } else { own(clue) + around.iter().sum::<i16>() / 5 };
            }
            std::mem::swap(&mut depths, &mut next);
        }
        Ok(Self { reopened: Queue::new(depths.len()), depths, sweep: 0 })
    }

    /// Takes the next cell with an undecided side, and calls its highest such neighbour larger.
    #[inline]
    pub(crate) fn next(&mut self, window: &Window, facts: &[Facts]) -> Option<Literal> {
        let is_open = |cell: usize| undecided(facts[cell]) != 0 && window.clues[cell] != NO_CLUE;
        let cell = loop {
            match self.reopened.front() {
                Some(cell) if is_open(cell) => break cell,
                Some(_) => self.reopened.pop(),
                None if is_open(self.sweep) => break self.sweep,
                None if self.sweep + 1 == facts.len() => return None,
                None => self.sweep += 1,
            }
        };
        let depth = |side: Side| {
            let other = window.neighbour(cell, side);
            self.depths[other] - PER_BOUND * i16::from(low(facts[other]) + high(facts[other]))
        };
        let side = Side::each(undecided(facts[cell])).min_by_key(|&side| depth(side))?;
        Some(Literal::new(cell, side.larger()))
    }
}
