//! A chart as an SVG file of its own, with its title, its legend and the style sheet inside it.

use maud::{Markup, html};

use super::chart::{Chart, Symbol};
use super::drawing::{Drawing, WIDE, text_width};
use crate::report::table::printable;
use crate::report::web::{Look, STYLE_SHEET};

/// The layout, in pixels.
const DRAWING_WIDTH: usize = 680;
const MARGIN: usize = 60;
const LINE: usize = 22;

/// The heading is on line 1.
const FIRST_LEGEND_LINE: usize = 2;

/// The width of an entry of the legend without its name: its marker and the gaps.
const KEY_ROOM: usize = 36;

/// An entrant's marker and name, at their place in the legend.
struct Key<'a> {
    look: &'a Look,
    line: usize,
    left: usize,
    right: usize,
}

pub(super) fn svg_file(chart: &Chart, drawing: &Drawing) -> String {
    let legend = legend(chart);
    let last_line = legend.last().map_or(0, |key| key.line);
    let top = LINE * (FIRST_LEGEND_LINE + last_line + 1);
    // A very long name makes the file wider.
    let widest = legend.iter().map(|key| key.right).fold(DRAWING_WIDTH, usize::max);
    let width = widest + 2 * MARGIN;
    let view = format!("0 0 {width} {}", top + drawing.height());
    let file = html! {
        svg.chart xmlns="http://www.w3.org/2000/svg" viewBox=(view) width=(width) role="img" {
            title { (chart.title) }
            style { (STYLE_SHEET) }
            rect.backdrop width="100%" height="100%" {}
            text.heading x=(MARGIN) y=(LINE) {
                tspan font-weight="bold" { (chart.title) }
                @if chart.has(Symbol::Cross) { " · ✕ cut off" }
                @if chart.has(Symbol::HollowMarker) { " · hollow: the worst that was finished" }
            }
            @for key in &legend { (draw_key(key)) }
            svg x=(MARGIN) y=(top) width=(DRAWING_WIDTH) {
                (drawing.x_axis(WIDE))
                (drawing.body())
            }
        }
        "\n"
    };
    file.into_string()
}

/// SVG does not wrap text, so the legend is broken into lines here.
fn legend<'a>(chart: &'a Chart) -> Vec<Key<'a>> {
    let mut keys = Vec::new();
    let mut line = 0;
    let mut left = 0;
    for look in chart.looks() {
        let width = KEY_ROOM + text_width(&printable(look.name));
        if left > 0 && left + width > DRAWING_WIDTH {
            line += 1;
            left = 0;
        }
        keys.push(Key { look, line, left, right: left + width });
        left += width;
    }
    keys
}

fn draw_key(key: &Key) -> Markup {
    html! {
        svg x=(MARGIN + key.left + 6) y=(LINE * (FIRST_LEGEND_LINE + key.line)) style=(key.look.style) {
            (key.look.marker())
            text x="12" y="4" { (printable(key.look.name)) }
        }
    }
}
