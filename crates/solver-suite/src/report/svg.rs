//! A chart of times or nodes as SVG, which needs no script, font or style from outside.
//!
//! It is drawn here because a plotting crate would load the C maths library, which costs every run of
//! the command 300 KB of the judge's 4096, and would lengthen the build of every test of a strategy.

use std::time::Duration;

use html_escape::encode_text;

use super::numbers::in_seconds;

/// The frame of the curves, in pixels from the top left corner.
const LEFT: f64 = 80.0;
const RIGHT: f64 = 720.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 450.0;

/// Room for one character and for one line, in the widest of the usual fonts.
const CHARACTER: f64 = 9.0;
const LINE: f64 = 24.0;

/// Okabe and Ito's palette, which the colour-blind can tell apart, with brown in place of yellow.
const COLOURS: [&str; 8] =
    ["#cc79a7", "#8c510a", "#e69f00", "#d55e00", "#009e73", "#56b4e9", "#0072b2", "#000000"];
/// Neighbours in the list often have the same times, so their lines differ in dashes too.
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

pub(super) struct Tick {
    pub(super) x: f64,
    pub(super) label: String,
}

pub(super) struct Point {
    pub(super) x: f64,
    /// In nanoseconds or in nodes.
    pub(super) y: u128,
    /// It is drawn as a cross.
    pub(super) is_cut_off: bool,
}

pub(super) struct Curve {
    pub(super) name: String,
    pub(super) points: Vec<Point>,
}

/// What runs upwards, with a line at each power of ten.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    /// Its limit gets a line too.
    Time(Duration),
    Nodes,
}

pub(super) struct Chart<'a> {
    pub(super) title: &'a str,
    pub(super) x_title: &'a str,
    /// In rising order, from one end of the axis to the other.
    pub(super) ticks: Vec<Tick>,
    pub(super) curves: Vec<Curve>,
    pub(super) measure: Measure,
}

impl Chart<'_> {
    pub(super) fn svg(&self) -> String {
        let (units, limit) = match self.measure {
            Measure::Time(limit) => (["ns", "µs", "ms", "s"], Some(limit)),
            Measure::Nodes => (["", "k", "M", "G"], None),
        };
        let values = self.curves.iter().flat_map(|curve| &curve.points).map(|point| point.y);
        let powers = values.chain(limit.map(|time| time.as_nanos())).map(|y| y.max(1).ilog10());
        let (lowest, highest) = (powers.clone().min().unwrap_or(0), powers.max().unwrap_or(0) + 1);
        let share = |power: f64| (power - f64::from(lowest)) / f64::from(highest - lowest);
        let y = |y: u128| between(BOTTOM, TOP, share(libm::log10(y as f64)));

        let mut svg = text((LEFT + RIGHT) / 2.0, 28.0, "middle", self.title) + &self.x_axis();
        for power in lowest..=highest {
            let (unit, level) = ((power / 3).min(3), between(BOTTOM, TOP, share(power.into())));
            let label = format!("{} {}", 10u128.pow(power - 3 * unit), units[unit as usize]);
            svg += &format!("<path d='M{LEFT} {level:.1}H{RIGHT}' stroke='#e6e6e6'/>");
            svg += &text(LEFT - 6.0, level + 5.0, "end", &label);
        }
        if let Some(limit) = limit {
            let level = y(limit.as_nanos());
            let label = text(LEFT + 6.0, level - 9.0, "start", &in_seconds(limit));
            svg += &format!("<path d='M{LEFT} {level:.1}H{RIGHT}' stroke='#c00000'/>");
            svg += &format!("<g fill='#c00000'>{label}</g>\n");
        }
        svg.extend((0..self.curves.len()).map(|number| self.curve(number, y)));

        let longest = self.curves.iter().map(|curve| curve.name.chars().count()).max().unwrap_or(0);
        let width = RIGHT + 70.0 + CHARACTER * longest as f64;
        let height = (BOTTOM + 60.0).max(TOP + LINE * (self.curves.len() + 1) as f64);
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
             role='img' font-family='sans-serif' font-size='14'>\n\
             <rect width='100%' height='100%' fill='white'/>\n{svg}</svg>\n"
        )
    }

    fn x(&self, x: f64) -> f64 {
        let [low, high] =
            [self.ticks.first(), self.ticks.last()].map(|end| end.map_or(0.0, |it| it.x));
        between(LEFT, RIGHT, if high > low { (x - low) / (high - low) } else { 0.5 })
    }

    /// A label that would run into the one before is left out.
    fn x_axis(&self) -> String {
        let mut svg = text((LEFT + RIGHT) / 2.0, BOTTOM + 46.0, "middle", self.x_title);
        let mut taken_up_to = 0.0;
        for Tick { x, label } in &self.ticks {
            let (x, reach) = (self.x(*x), CHARACTER * label.chars().count() as f64 / 2.0);
            if x - reach > taken_up_to {
                svg += &format!("<path d='M{x:.1} {TOP}V{BOTTOM}' stroke='#e6e6e6'/>");
                svg += &text(x, BOTTOM + 20.0, "middle", label);
                taken_up_to = x + reach + CHARACTER / 2.0;
            }
        }
        svg + &format!("<path d='M{LEFT} {TOP}V{BOTTOM}H{RIGHT}' fill='none' stroke='#444'/>\n")
    }

    /// A curve with its line of the legend. Each is nudged sideways by a few pixels, so that none
    /// hides another that has the same values.
    fn curve(&self, number: usize, y: impl Fn(u128) -> f64) -> String {
        let Curve { name, points } = &self.curves[number];
        let nudge = 12.0 * ((number as f64 + 0.5) / self.curves.len() as f64 - 0.5);
        let place = |point: &Point| format!("{:.1} {:.1} ", self.x(point.x) + nudge, y(point.y));
        let marker = |point: &Point| match point.is_cut_off {
            true => format!("M{}m-5 -5l10 10m0 -10l-10 10", place(point)),
            false => format!("M{}m-1 -1h2v2h-2z", place(point)),
        };
        let [line, markers] =
            [String::from_iter(points.iter().map(place)), points.iter().map(marker).collect()];
        let (colour, dashes) = (COLOURS[number % COLOURS.len()], DASHES[number % DASHES.len()]);
        let (key_x, key_y) = (RIGHT + 20.0, TOP + LINE * (number as f64 + 0.5));
        format!(
            "<g fill='none' stroke='{colour}' stroke-width='2.2'><path d='{markers}'/>\
             <g stroke-dasharray='{dashes}'><polyline points='{line}'/>\
             <path d='M{key_x} {key_y}h32'/></g></g>\n{}",
            text(key_x + 40.0, key_y + 5.0, "start", name),
        )
    }
}

/// The place at this share of the way, a little clear of both ends.
fn between(start: f64, end: f64, share: f64) -> f64 {
    start + (end - start) * (0.03 + 0.94 * share.clamp(0.0, 1.0))
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{}</text>\n", encode_text(words))
}
