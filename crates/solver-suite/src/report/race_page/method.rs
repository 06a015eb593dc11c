//! How the race was measured.

use maud::html;

use super::Page;
use crate::report::machine::machine;
use crate::report::web::Section;

pub(super) fn section(page: &Page) -> Section {
    let content = html! {
        p { "The machine: " (machine()) "." }
        @if let Some(puzzles) = page.scoreboard.about_puzzles { p { (puzzles) } }
        p {
            "Times are wall-clock. The entrants take turns, and each time is the median of three to \
             nine samples. A quick solve is repeated within each sample, so it shows warm caches. \
             The spread runs from the quickest sample to the slowest, leaving those two out if \
             there are seven or more, and is at least 3% to each side."
        }
        p {
            "Armies are checked outside the timing, and a NO SOLUTION stands only if the strategy \
             auto confirms it. Nodes are counted on one thread."
        }
    };
    Section { id: "method", title: "How it was measured".into(), content }
}
