//! The SVG of a chart.
//!
//! Places are in percent from left to right, and in pixels from top to bottom. So the drawing stretches
//! to any width, while its text and markers keep their size.

use std::time::Duration;

use maud::{Markup, html};

use super::chart::{Band, Chart, Curve, Point, Symbol, Tick};
use super::scale::{Amount, Scale};
use crate::report::numbers::in_seconds;

/// The least width of a drawing on a phone, and on any screen that the style sheet takes for wide.
pub(super) const NARROW: f64 = 230.0;
pub(super) const WIDE: f64 = 650.0;

/// Heights, in pixels.
const LINE: usize = 16;
const CURVES: usize = 320;
const X_AXIS: usize = 46;

/// The first and the last tick stay so many percent clear of the edges.
const INSET: f64 = 3.0;

/// A limit that is more times above every result than this would only flatten the curves.
const FARTHEST_LIMIT: u64 = 1000;

pub(super) struct Drawing<'a> {
    chart: &'a Chart<'a>,
    scale: Scale,
    /// `None` if the limit is not drawn.
    limit: Option<Duration>,
    /// Where the bands end and the curves begin.
    top: usize,
}

impl<'a> Drawing<'a> {
    pub(super) fn of(chart: &'a Chart<'a>) -> Self {
        let mut amounts = Vec::new();
        for curve in &chart.curves {
            amounts.extend(curve.lines.iter().flatten().map(|point| point.y));
            amounts.extend(curve.marks.iter().map(|mark| mark.point.y));
        }
        let most = amounts.iter().max().map_or(u64::MAX, |most| most.0);
        let farthest = Amount(most.saturating_mul(FARTHEST_LIMIT));
        let limit = chart.limit.filter(|&limit| Amount::of_time(limit) <= farthest);
        amounts.extend(limit.map(Amount::of_time));
        let top = bands_height(&chart.bands) + LINE + LINE / 2;
        Self { chart, scale: Scale::holding(chart.measure, &amounts), limit, top }
    }

    pub(super) fn height(&self) -> usize {
        self.bottom() + X_AXIS
    }

    /// The ticks whose labels have room in a drawing of this width.
    pub(super) fn x_axis(&self, width: f64) -> Markup {
        html! {
            @for tick in ticks_with_room(&self.chart.ticks, width) {
                @let x = percent(across(tick.x));
                line.rule x1=(x) x2=(x) y1=(self.top) y2=(self.bottom() + 5) {}
                text x=(x) y=(self.bottom() + 20) text-anchor="middle" { (tick.label) }
            }
        }
    }

    /// All but the ticks.
    pub(super) fn body(&self) -> Markup {
        let chart = self.chart;
        html! {
            text x="50%" y=(self.bottom() + 40) text-anchor="middle" { (chart.x_title) }
            (self.y_axis())
            @for (number, band) in chart.bands.iter().enumerate() {
                (draw_band(band, bands_height(&chart.bands[..number])))
            }
            @for (number, curve) in chart.curves.iter().enumerate() {
                @let share = (number as f64 + 0.5) / chart.curves.len() as f64;
                (self.draw_curve(curve, chart.nudge * (share - 0.5)))
            }
        }
    }

    fn y_axis(&self) -> Markup {
        html! {
            @for rule in self.scale.rules() {
                @let y = self.level(rule.share);
                line.rule x2="100%" y1=(y) y2=(y) {}
                text x="-6" y=(y + 4) text-anchor="end" { (rule.label) }
            }
            @if let Some(limit) = self.limit {
                @let y = self.y(Amount::of_time(limit));
                line.limit x2="100%" y1=(y) y2=(y) {}
                text.limit y=(y - 7) { "limit " (in_seconds(limit)) }
            }
        }
    }

    fn draw_curve(&self, curve: &Curve, nudge: f64) -> Markup {
        let x = |point: Point| across(point.x + nudge);
        let corners = |line: &[Point]| -> String {
            line.iter().map(|&point| format!("{:.1},{} ", x(point), self.y(point.y))).collect()
        };
        let view = format!("0 0 100 {}", self.height());
        html! {
            g style=(curve.look.style) {
                // The corners of a line cannot be given in percent, so it has a box 100 units wide.
                svg viewBox=(view) height=(self.height()) preserveAspectRatio="none" {
                    @for line in curve.lines.iter().filter(|line| line.len() > 1) {
                        polyline.curve points=(corners(line)) stroke-dasharray=(curve.look.dashes) {}
                    }
                }
                @for mark in &curve.marks {
                    svg x=(percent(x(mark.point))) y=(self.y(mark.point.y)) {
                        @match mark.symbol {
                            Symbol::Marker => (curve.look.marker()),
                            Symbol::HollowMarker => g.hollow { (curve.look.marker()) }
                            Symbol::Cross => path.cross d="M-5-5L5 5M-5 5L5-5" {}
                        }
                    }
                }
            }
            "\n"
        }
    }

    fn bottom(&self) -> usize {
        self.top + CURVES
    }

    fn y(&self, amount: Amount) -> usize {
        self.level(self.scale.share(amount))
    }

    /// The height of this share of the scale.
    fn level(&self, share: f64) -> usize {
        self.bottom() - (share * CURVES as f64).round() as usize
    }
}

/// Each band has a line for its name, and one for each entrant.
fn bands_height(bands: &[Band]) -> usize {
    bands.iter().map(|band| LINE * (band.rows.len() + 1)).sum()
}

fn draw_band(band: &Band, top: usize) -> Markup {
    html! {
        text y=(top + LINE) { (band.miss.mark()) " " (band.miss.name()) }
        @for (number, row) in band.rows.iter().enumerate() {
            @let y = top + LINE * (number + 1) + 3 * LINE / 4;
            line.rule x2="100%" y1=(y) y2=(y) stroke-dasharray="1 3" {}
            g style=(row.look.style) {
                @for &x in &row.places {
                    svg x=(percent(across(x))) y=(y) { (row.look.marker()) }
                }
            }
        }
    }
}

/// A label that would run into the one before is left out. The last one always stays.
fn ticks_with_room(ticks: &[Tick], width: f64) -> Vec<&Tick> {
    let are_apart = |left: &Tick, right: &Tick| {
        let distance = width * (across(right.x) - across(left.x)) / 100.0;
        let needed = (text_width(&left.label) + text_width(&right.label)) / 2 + LINE / 2;
        distance >= needed as f64
    };
    let Some((last, others)) = ticks.split_last() else { return Vec::new() };
    let mut kept: Vec<&Tick> = Vec::new();
    for tick in others {
        let has_room_before = kept.last().is_none_or(|before| are_apart(before, tick));
        if has_room_before && are_apart(tick, last) {
            kept.push(tick);
        }
    }
    kept.push(last);
    kept
}

/// About how many pixels the text takes, in the widest of the usual fonts.
pub(super) fn text_width(text: &str) -> usize {
    let width = |character| match character {
        'm' | 'w' | 'A'..='Z' | '@' | '%' => 12,
        ' '..='~' => 8,
        _ => 13,
    };
    text.chars().map(width).sum()
}

/// How many percent from the left a place of the chart lies.
fn across(x: f64) -> f64 {
    INSET + (100.0 - 2.0 * INSET) * x
}

fn percent(value: f64) -> String {
    format!("{value:.1}%")
}
