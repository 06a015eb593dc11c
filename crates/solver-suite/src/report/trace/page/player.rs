//! The part of the page that plays the steps. The markup is made here, and a script fills it in.

use std::io::{self, Write};

use maud::{Markup, html};

use super::grids::grid;
use crate::report::numbers::grouped;
use crate::report::trace::{Search, Trace};
use crate::report::web::{Looks, Section};

/// The width of a cell of the player, in `rem`.
const CELL_WIDTH: f64 = 2.6;

pub(super) fn section(trace: &Trace, looks: &Looks) -> Section {
    let last_step = trace.searches.iter().map(|search| search.steps.len()).max().unwrap_or(0);
    let width = CELL_WIDTH * trace.puzzle.shape().columns() as f64;
    let content = html! {
        p {
            "A step is one node, and the small number in a cell is its clue. "
            span.key.changed { "A new army" } " is bold and shaded, "
            span.key.about { "a cell that the step is about" } " is underlined, and "
            span.key.at-fault { "the cell at fault" } " has a dashed frame. The arrow keys step too."
        }
        // The script turns on the controls that can do something.
        nav.controls aria-label="The player" {
            button #start disabled { "Start" }
            button #back disabled { "Back" }
            button #play disabled { "Play" }
            button #step disabled { "Step" }
            button #end disabled { "End" }
            input #slider type="range" min="0" max=(last_step) value="0" aria-label="Step" disabled;
            output #count { "no steps" }
        }
        div.searches.boards style=(format!("--panel-width:{width:.1}rem")) {
            @for search in &trace.searches { (board(trace, search, looks)) }
        }
    };
    Section { id: "player", title: "Step by step".into(), content }
}

fn board(trace: &Trace, search: &Search, looks: &Looks) -> Markup {
    let label = format!("The grid of {}", search.strategy);
    let cell = |cell: usize| html! { td { small { (trace.puzzle.clues()[cell]) } span { "·" } } };
    let not_shown = search.nodes.saturating_sub(search.steps.len() as u64);
    html! {
        article {
            h3 { (looks.of(search.strategy).label()) }
            (grid(&label, trace.puzzle.shape(), cell))
            p.action {}
            p.verdict {}
            p.ending {
                @if not_shown > 0 { "Nodes that are not shown: " (grouped(not_shown)) ". " }
                b { (search.summary) }
            }
        }
    }
}

/// Streams the steps as JSON, and then the script that plays them.
pub(super) fn write_script(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    for search in &trace.searches {
        // With no `<` in it, nothing in a strategy's words can end the script.
        let distinct = serde_json::to_string(&search.steps.distinct)?.replace('<', "\\u003c");
        write!(
            out,
            r#"<script type="application/json" class="steps">{{"distinct":{distinct},"order":"#
        )?;
        serde_json::to_writer(&mut *out, &search.steps.order)?;
        writeln!(out, "}}</script>")?;
    }
    writeln!(out, "<script>\n{}</script>", include_str!("player.js"))
}
