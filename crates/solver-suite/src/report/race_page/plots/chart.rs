//! A chart of curves, as a figure on the page and as a file of its own.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::drawing::{self, Drawing};
use super::scale::{Amount, Measure};
use crate::report::miss::Miss;
use crate::report::table::printable;
use crate::report::web::{Look, STYLE_SHEET};

/// The layout of the file, in pixels.
const FILE_WIDTH: usize = 800;
const FILE_MARGIN: usize = 64;
const FILE_LINE: usize = 22;

/// An entry of the file's legend has this much room beside its name, in pixels.
const KEY_WIDTH: usize = 40;

pub(super) struct Chart<'a> {
    /// The name of its figure and of its file.
    pub(super) id: &'static str,
    pub(super) title: &'static str,
    pub(super) x_title: &'static str,
    /// From left to right.
    pub(super) ticks: Vec<Tick>,
    /// What runs upwards.
    pub(super) measure: Measure,
    pub(super) limit: Option<Duration>,
    pub(super) curves: Vec<Curve<'a>>,
    /// The share of the width over which the curves are moved apart, so that none hides another.
    pub(super) nudge: f64,
    pub(super) bands: Vec<Band<'a>>,
}

pub(super) struct Tick {
    /// From 0 at the left to 1 at the right, as is every `x` of a chart.
    pub(super) x: f64,
    pub(super) label: String,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: Amount,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Marker,
    HollowMarker,
    Cross,
}

pub(super) struct Mark {
    pub(super) point: Point,
    pub(super) symbol: Symbol,
}

/// What a chart shows of one entrant.
pub(super) struct Curve<'a> {
    pub(super) look: &'a Look,
    /// The stretches of its line, between which it has gaps.
    pub(super) lines: Vec<Vec<Point>>,
    pub(super) marks: Vec<Mark>,
}

/// A strip above the curves, which shows where entrants missed in one way.
pub(super) struct Band<'a> {
    pub(super) miss: Miss,
    pub(super) rows: Vec<BandRow<'a>>,
}

pub(super) struct BandRow<'a> {
    pub(super) look: &'a Look,
    pub(super) places: Vec<f64>,
}

impl<'a> Curve<'a> {
    pub(super) fn new(look: &'a Look) -> Self {
        Self { look, lines: vec![Vec::new()], marks: Vec::new() }
    }

    pub(super) fn extend_line(&mut self, point: Point) {
        self.lines.last_mut().expect("a curve starts with a line").push(point);
    }

    pub(super) fn break_line(&mut self) {
        self.lines.push(Vec::new());
    }

    pub(super) fn mark(&mut self, point: Point, symbol: Symbol) {
        self.marks.push(Mark { point, symbol });
    }
}

impl Chart<'_> {
    pub(super) fn has(&self, symbol: Symbol) -> bool {
        self.curves.iter().flat_map(|curve| &curve.marks).any(|mark| mark.symbol == symbol)
    }

    /// It is as wide as the page allows, and ends with a link that saves it as a file.
    pub(super) fn figure(&self) -> Markup {
        let drawing = Drawing::of(self);
        let file = BASE64_STANDARD.encode(self.file(&drawing));
        html! {
            figure id=(self.id) aria-label=(self.title) {
                figcaption { (self.title) }
                ul.legend.bare { @for look in self.looks() { li { (look.label()) } } }
                div.canvas {
                    svg.chart width="100%" height=(drawing.height()) role="img" aria-label=(self.title) {
                        g.for-narrow { (drawing.x_axis(drawing::NARROW)) }
                        g.for-wide { (drawing.x_axis(drawing::WIDE)) }
                        (drawing.body())
                    }
                }
                small {
                    a download={ (self.id) ".svg" } href={ "data:image/svg+xml;base64," (file) } {
                        "Save this plot"
                    }
                }
            }
        }
    }

    fn looks(&self) -> impl Iterator<Item = &Look> {
        self.curves.iter().map(|curve| curve.look)
    }

    /// An SVG file with the title, the legend and the style sheet inside it.
    fn file(&self, drawing: &Drawing) -> String {
        let legend = self.legend_lines();
        let top = FILE_LINE * (legend.len() + 2);
        let height = top + drawing.height();
        let view = format!("0 0 {FILE_WIDTH} {height}");
        let file = html! {
            svg.chart xmlns="http://www.w3.org/2000/svg" viewBox=(view) width=(FILE_WIDTH) role="img" {
                title { (self.title) }
                style { (STYLE_SHEET) }
                rect.backdrop width="100%" height="100%" {}
                text.heading x=(FILE_MARGIN) y=(FILE_LINE) font-weight="bold" {
                    (self.title)
                    @if self.has(Symbol::Cross) { " (✕ cut off; hollow: the worst that was finished)" }
                }
                @for (number, line) in legend.iter().enumerate() {
                    svg x=(FILE_MARGIN) y=(FILE_LINE * (number + 2)) { (legend_line(line)) }
                }
                svg x=(FILE_MARGIN) y=(top) width=(FILE_WIDTH - 2 * FILE_MARGIN) {
                    (drawing.x_axis(drawing::WIDE))
                    (drawing.body())
                }
            }
            "\n"
        };
        file.into_string()
    }

    /// SVG does not wrap text, so the file's legend is broken into lines here.
    fn legend_lines(&self) -> Vec<Vec<&Look>> {
        let mut lines = Vec::new();
        let mut line = Vec::new();
        let mut taken = 0;
        for look in self.looks() {
            if !line.is_empty() && taken + key_width(look) > FILE_WIDTH - FILE_MARGIN {
                lines.push(std::mem::take(&mut line));
                taken = 0;
            }
            line.push(look);
            taken += key_width(look);
        }
        lines.push(line);
        lines
    }
}

fn legend_line(looks: &[&Look]) -> Markup {
    let left = |place: usize| looks[..place].iter().copied().map(key_width).sum::<usize>();
    html! {
        @for (place, look) in looks.iter().enumerate() {
            svg x=(left(place) + 6) style=(look.style) {
                (look.marker())
                text x="12" y="4" { (printable(look.name)) }
            }
        }
    }
}

fn key_width(look: &Look) -> usize {
    KEY_WIDTH + drawing::text_width(&printable(look.name))
}
