//! The numbers of a small grid, as a table.

use maud::{Markup, html};
use solver_core::{Armies, Puzzle, Shape};

use super::Scale;
use crate::report::numbers::grouped;
use crate::report::trace::{Search, Trace};

/// The width of a digit in a map of tries, and of the margins of a cell, in `rem`.
const DIGIT_WIDTH: f64 = 0.45;
const CELL_MARGINS: f64 = 0.7;

/// A table with these cells, in a box that scrolls if it does not fit. `label` names it.
pub(super) fn grid(label: &str, shape: Shape, cell: impl Fn(usize) -> Markup) -> Markup {
    html! {
        div.scroll role="region" tabindex="0" aria-label=(label) {
            table.grid {
                @for row in 0..shape.rows() {
                    tr { @for column in 0..shape.columns() { (cell(row * shape.columns() + column)) } }
                }
            }
        }
    }
}

pub(super) fn clues(puzzle: &Puzzle) -> Markup {
    grid("The clues", puzzle.shape(), |cell| html! { td { (puzzle.clues()[cell]) } })
}

pub(super) fn answer(strategy: &str, armies: &Armies) -> Markup {
    let label = format!("The answer of {strategy}");
    html! {
        h4 { "Its answer" }
        div.answer { (grid(&label, armies.shape(), |cell| html! { td { (armies.values()[cell]) } })) }
    }
}

pub(super) fn tries(search: &Search, scale: Scale) -> Markup {
    let total = search.tries.total().max(1);
    let cell = |cell: usize| {
        let tries = search.tries.counts[cell];
        let percent = (100.0 * tries as f64 / total as f64).round();
        html! {
            td.heat style=(scale.style(tries)) {
                (grouped(tries))
                small { @if percent > 0.0 { (percent) "%" } }
            }
        }
    };
    let label = format!("The tries of {} on each cell", search.strategy);
    html! { div.tries { (grid(&label, search.tries.shape, cell)) } }
}

/// A value for `style`, which makes the panels so wide that the largest map fits if the screen has room.
pub(super) fn panel_width(trace: &Trace) -> String {
    let most = trace.searches.iter().map(|search| search.tries.most()).max().unwrap_or(0);
    let cell = CELL_MARGINS + DIGIT_WIDTH * grouped(most).len().max(4) as f64;
    format!("--panel-width:{:.1}rem", cell * trace.puzzle.shape().columns() as f64)
}
