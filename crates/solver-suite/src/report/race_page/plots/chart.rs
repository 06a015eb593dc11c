//! A chart of curves, and its figure on the page.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::drawing::{self, Drawing};
use super::file::svg_file;
use super::scale::{Amount, Measure};
use crate::report::miss::Miss;
use crate::report::web::Look;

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
        let file = BASE64_STANDARD.encode(svg_file(self, &drawing));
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

    pub(super) fn looks(&self) -> impl Iterator<Item = &Look> {
        self.curves.iter().map(|curve| curve.look)
    }
}
