//! The plots of a race, chosen by its data.
//!
//! A curve claims that its points lie on one path, so it needs several sizes of which each fits inside
//! the next. Any other race gets labelled bars.
//!
//! | module | job |
//! | --- | --- |
//! | `bars` | a panel of bars for each set or size |
//! | `curves` | turns records into charts |
//! | `chart`, `drawing`, `file` | a chart as a figure of the page, its SVG, and the file that saves it |
//! | `scale` | the logarithmic scale of times or nodes |
//!
//! They are not drawn by a plotting crate, since a picture of fixed size shrinks its text on a phone.

mod bars;
mod chart;
mod curves;
mod drawing;
mod file;
mod scale;

use maud::{Markup, html};

use super::{Page, grid};
use crate::report::web::Section;
use scale::Measure;

/// A curve of fewer points than this says less than bars do.
const FEWEST_POINTS: usize = 3;

pub(super) fn time(page: &Page) -> Section {
    let most_finished = page.whole.entries.iter().map(|entry| entry.finished().len()).max();
    let content = html! {
        (plot(page, Measure::Time))
        @if most_finished >= Some(FEWEST_POINTS) { (curves::against_finished(page)) }
    };
    Section { id: "time", title: "Time".into(), content }
}

/// `None` if nobody's nodes were counted.
pub(super) fn nodes(page: &Page) -> Option<Section> {
    if page.whole.entries.iter().all(|entry| entry.median_nodes().is_none()) {
        return None;
    }
    let content = html! {
        p {
            "A node is one step of search. Unlike times, nodes repeat exactly. Each strategy counts \
             its own kind of step, so compare one strategy across puzzles, and not two strategies \
             with each other. With ≥ a run was cut off, so the true number may be higher."
            @if page.has_process() { " Nobody counts the nodes of an outside program." }
        }
        (plot(page, Measure::Nodes))
        details {
            summary { "The median nodes in each set, as a table" }
            (grid::of_nodes(page))
        }
    };
    Some(Section { id: "nodes", title: "Nodes".into(), content })
}

fn plot(page: &Page, measure: Measure) -> Markup {
    if page.sizes.len() >= FEWEST_POINTS && page.sizes_are_nested() {
        curves::against_size(page, measure)
    } else {
        bars::panels(page, measure)
    }
}
