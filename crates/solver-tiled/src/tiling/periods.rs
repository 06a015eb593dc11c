//! A grid whose clues repeat like wallpaper is first tried with armies that repeat too.
//!
//! That takes one small board: the grid with whole periods cut out of its middle, on which each cell
//! is tied to its twin in the first period. A failure proves nothing.

use shtirlits_patch::Patch;
use solver_core::{GiveUp, Meter};

use super::placed::Task;
use crate::board::{Board, Site};
use crate::facts::{ABSENT, AT_LEAST, Literal, Side, between, middle};
use crate::search::{Hints, Search, Status, Turn};
use crate::tuning::{Tuning, WALLPAPER_LAPS};

/// The rows or the columns of the grid. Those at the two ends need not repeat.
#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    period: usize,
}

impl Axis {
    /// With the shortest period that `repeats`, if that fits often enough.
    fn find(length: usize, tuning: Tuning, repeats: impl Fn(usize) -> bool) -> Option<Self> {
        let period = (1..=tuning.longest_period(length)).find(|&period| repeats(period))?;
        Some(Self { length, period })
    }

    /// The places that stay on the board: the two ends, and between them a period or a little more.
    fn kept(self) -> Vec<usize> {
        let between_ends = self.period + (self.length - 2) % self.period;
        (0..=between_ends).chain([self.length - 1]).collect()
    }
}

/// Armies that repeat as the clues do, if there are any that take little search. The caller must
/// check them, as a search may overlook a clause that it was given.
pub(super) fn repeating_armies(task: Task, meter: &mut Meter) -> Result<Option<Vec<u8>>, GiveUp> {
    let Task { patch, tuning } = task;
    let grid = patch.shape;
    let width = grid.columns();
    let repeats_down = |period| repeats(&patch.clues, width, period * width);
    let repeats_across = |period| patch.clues.chunks(width).all(|row| repeats(row, 1, period));
    let Some(rows) = Axis::find(grid.rows(), tuning, repeats_down) else { return Ok(None) };
    meter.poll()?;
    let Some(columns) = Axis::find(width, tuning, repeats_across) else { return Ok(None) };

    let board = shortened_board(patch, rows, columns);
    let mut search = Search::new(&board, Hints::default(), tuning);
    for row in 0..board.rows() {
        for column in 0..board.columns() {
            let cell = board.cell(row, column);
            let twin = board.cell(row % rows.period, column % columns.period);
            if twin != cell {
                tie(&mut search, &board, cell, twin);
            }
        }
    }
    if search.run(&[Turn::Depth, Turn::Laps(WALLPAPER_LAPS)], meter)? != Status::Solved {
        return Ok(None);
    }
    let mut armies = Vec::with_capacity(grid.cells());
    for row in 0..grid.rows() {
        meter.poll()?;
        let motif = &search.facts()[board.cell(row % rows.period, 0)..][..columns.period];
        armies.extend(motif.iter().cycle().take(width).map(|&facts| middle(facts)));
    }
    Ok(Some(armies))
}

/// Whether the clues are the same after a shift, but for so many at each end.
fn repeats(clues: &[u8], end: usize, shift: usize) -> bool {
    let middle = &clues[end..clues.len() - end];
    middle[shift..] == middle[..middle.len() - shift]
}

fn shortened_board(patch: &Patch, rows: Axis, columns: Axis) -> Board {
    let kept_rows = rows.kept();
    let kept_columns = columns.kept();
    let mut board = Board::new(kept_rows.len(), kept_columns.len());
    board.site = Some(Site { grid: patch.shape, top: 0, left: 0 });
    for (row, row_in_grid) in kept_rows.iter().enumerate() {
        for (column, column_in_grid) in kept_columns.iter().enumerate() {
            let cell = board.cell(row, column);
            board.clues[cell] = patch.clues[row_in_grid * columns.length + column_in_grid];
            board.facts[cell] = between(0, patch.max_army);
        }
    }
    board
}

/// Gives two cells the same army, and the same comparison on each side where both have a neighbour.
fn tie(search: &mut Search, board: &Board, cell: usize, twin: usize) {
    let has_neighbour = |cell, side| board.facts[board.neighbour(cell, side)] != ABSENT;
    let mut tied = AT_LEAST;
    for side in Side::ALL {
        if has_neighbour(cell, side) && has_neighbour(twin, side) {
            tied |= side.larger();
        }
    }
    for (own, other) in Literal::each(cell, tied).zip(Literal::each(twin, tied)) {
        search.forbid([own, !other]);
        search.forbid([!own, other]);
    }
}
