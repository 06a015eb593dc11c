//! A grid whose clues repeat like wallpaper is first tried with armies that repeat too.
//!
//! That takes one small board: the grid with whole periods cut out of its middle, on which each cell
//! is tied to its twin in the first period. A failure proves nothing.

use solver_core::{GiveUp, Meter};

use super::placed::Task;
use crate::board::{Board, Site};
use crate::facts::{ABSENT, AT_LEAST, Literal, Side, between, middle};
use crate::search::{Hints, Search, Status, Turn};
use crate::tuning::Tuning;

/// The rows or the columns of the grid. Those at the two ends need not repeat.
#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    period: usize,
}

impl Axis {
    /// With the shortest period that `repeats`, if that fits four times.
    fn find(length: usize, tuning: Tuning, repeats: impl Fn(usize) -> bool) -> Option<Self> {
        let longest = (length / 4).min(tuning.tile_side / 2);
        Some(Self { length, period: (1..=longest).find(|&period| repeats(period))? })
    }

    /// The places that stay on the board: the two ends, and between them a period or a little more.
    fn kept(self) -> Vec<usize> {
        (0..=self.period + (self.length - 2) % self.period).chain([self.length - 1]).collect()
    }
}

/// Armies that repeat as the clues do, if there are any that take little search. The caller must
/// check them, as a search may overlook a clause that it was given.
pub(super) fn repeating_armies(task: Task, meter: &mut Meter) -> Result<Option<Vec<u8>>, GiveUp> {
    let Task { patch, tuning } = task;
    let (clues, grid, width) = (&*patch.clues, patch.shape, patch.shape.columns());
    let repeats = |line: &[u8], end: usize, shift: usize| {
        line[end + shift..line.len() - end] == line[end..line.len() - end - shift]
    };
    let repeats_down = |period| repeats(clues, width, period * width);
    let repeats_across = |period| clues.chunks(width).all(|row| repeats(row, 1, period));
    let Some(rows) = Axis::find(grid.rows(), tuning, repeats_down) else { return Ok(None) };
    meter.poll()?;
    let Some(columns) = Axis::find(width, tuning, repeats_across) else { return Ok(None) };

    let (kept_rows, kept_columns) = (rows.kept(), columns.kept());
    let mut board = Board::new(kept_rows.len(), kept_columns.len());
    board.site = Some(Site { grid, top: 0, left: 0 });
    let mut twins = Vec::new();
    for (row, in_grid) in kept_rows.into_iter().enumerate() {
        for (column, along) in kept_columns.iter().enumerate() {
            let cell = board.cell(row, column);
            board.clues[cell] = clues[in_grid * width + along];
            board.facts[cell] = between(0, patch.max_army);
            twins.push((cell, board.cell(row % rows.period, column % columns.period)));
        }
    }
    let mut search = Search::new(&board, Hints::default(), tuning);
    for (cell, twin) in twins.into_iter().filter(|(cell, twin)| cell != twin) {
        let has_neighbour = |cell, side| board.facts[board.neighbour(cell, side)] != ABSENT;
        let sides = Side::ALL.into_iter();
        let inward = sides.filter(|&side| has_neighbour(cell, side) && has_neighbour(twin, side));
        let tied = inward.fold(AT_LEAST, |all, side| all | side.larger());
        for (own, other) in Literal::each(cell, tied).zip(Literal::each(twin, tied)) {
            search.forbid([own, !other]);
            search.forbid([!own, other]);
        }
    }
    if search.run(&[Turn::Depth, Turn::Laps(1)], meter)? != Status::Solved {
        return Ok(None);
    }
    let mut armies = Vec::with_capacity(grid.cells());
    for row in (0..rows.period).cycle().take(grid.rows()) {
        meter.poll()?;
        let motif = &search.facts()[board.cell(row, 0)..][..columns.period];
        armies.extend(motif.iter().cycle().take(width).map(|&facts| middle(facts)));
    }
    Ok(Some(armies))
}
