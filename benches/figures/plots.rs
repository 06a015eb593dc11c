//! The plots, as SVG.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;
use shtirlits_benches::cases::generator;
use shtirlits_benches::timing::{checked_race, trial};
use solver_suite::{Family, JUDGE_TIME_LIMIT, Standing, strategies};

use crate::root;

/// Okabe and Ito's palette, which the colour-blind can tell apart, and two more.
const COLOURS: [u32; 9] =
    [0x999999, 0x8c510a, 0xe69f00, 0xcc79a7, 0x009e73, 0x56b4e9, 0x0072b2, 0xd55e00, 0x000000];

struct Curve {
    name: &'static str,
    points: Vec<(f64, f64)>,
}

struct Axis<Range> {
    title: &'static str,
    range: Range,
    label: fn(&f64) -> String,
}

pub(crate) fn solved_in_time() -> Result<String> {
    let (solvers, limit) = (strategies(), Duration::from_secs(1));
    let families =
        |side| Family::ALL.iter().map(move |&family| generator(family, side, side, 0).puzzle());
    let puzzles = [3, 4, 5, 6, 8, 12, 25, 50, 100].into_iter().flat_map(families);
    let races: Vec<_> = puzzles.map(|puzzle| checked_race(&puzzle, &solvers, limit)).collect();
    let curves = solvers.iter().enumerate().map(|(i, solver)| {
        let mut times = races.iter().map(|race| &race[i]).collect::<Standing>().times().to_vec();
        times.sort();
        let steps = times.iter().zip(0..).flat_map(|(time, before)| {
            [before, before + 1].map(|count| (time.as_secs_f64(), f64::from(count)))
        });
        Curve {
            name: solver.name(),
            points: steps.chain([(limit.as_secs_f64(), times.len() as f64)]).collect(),
        }
    });

    let (total, judge) = (races.len() as f64, JUDGE_TIME_LIMIT.as_secs_f64());
    let x = Axis {
        title: "time allowed for each puzzle",
        range: (1e-8..1.0).log_scale(),
        label: seconds,
    };
    let y = Axis {
        title: "puzzles finished",
        range: 0.0..total + 2.0,
        label: |count| format!("{count}"),
    };
    let title = format!("{total} puzzles from 3×3 to 100×100, all families");
    draw("solved-in-time.svg", &title, x, y, curves, [(judge, 0.0), (judge, total + 2.0)])
}

/// Most strategies end within a few cells, so the small sides have a plot of their own.
pub(crate) fn time_by_size() -> Result<String> {
    const SMALL: [usize; 9] = [2, 3, 4, 5, 6, 7, 8, 9, 10];
    const LARGE: [usize; 9] = [16, 32, 64, 128, 256, 512, 1024, 2048, 4096];
    let curves: Vec<Curve> = strategies()
        .into_iter()
        .map(|solver| {
            let point = |side: usize| {
                let puzzles =
                    generator(Family::Uniform, side, side, 0).take(if side <= 16 { 9 } else { 3 });
                let limit = Duration::from_secs(if side <= 16 { 2 } else { 10 });
                let trials: Vec<_> =
                    puzzles.map(|puzzle| trial(solver.name(), &puzzle, limit)).collect();
                Some((side as f64, trials.iter().collect::<Standing>().median()?.as_secs_f64()))
            };
            Curve {
                name: solver.name(),
                points: SMALL.into_iter().chain(LARGE).map_while(point).collect(),
            }
        })
        .collect();
    let within = |sides: RangeInclusive<f64>| {
        curves.iter().map(move |Curve { name, points }| {
            let points = points.iter().copied().filter(|(side, _)| sides.contains(side));
            Curve { name, points: points.collect() }
        })
    };

    let (title, label): (_, fn(&f64) -> String) = ("side of the grid", |side| format!("{side:.0}"));
    let y = |least: f64| Axis {
        title: "median time",
        range: (least..10.0).log_scale(),
        label: seconds,
    };
    let judge = |sides: [f64; 2]| sides.map(|side| (side, JUDGE_TIME_LIMIT.as_secs_f64()));
    let small = draw(
        "time-by-small-size.svg",
        "Time against size, small uniform puzzles",
        Axis { title, range: 2.0..10.0, label },
        y(1e-8),
        within(2.0..=10.0),
        judge([2.0, 10.0]),
    )?;
    let large = draw(
        "time-by-size.svg",
        "Time against size, large uniform puzzles",
        Axis { title, range: (16.0..4096.0).log_scale().base(2.0), label },
        y(1e-5),
        within(16.0..=4096.0),
        judge([16.0, 4096.0]),
    )?;
    Ok(format!("{small}\n{large}"))
}

fn seconds(seconds: &f64) -> String {
    let power = seconds.log10().round() as i32;
    let unit = ["ns", "µs", "ms", "s"][(power.div_euclid(3) + 3) as usize];
    format!("{} {unit}", 10i32.pow(power.rem_euclid(3) as u32))
}

/// Writes a plot into `docs`, and returns the Markdown that shows it.
fn draw<X, Y>(
    file: &str,
    title: &str,
    x: Axis<X>,
    y: Axis<Y>,
    curves: impl Iterator<Item = Curve>,
    limit: [(f64, f64); 2],
) -> Result<String>
where
    X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
{
    let path = root().join("docs").join(file);
    let page = SVGBackend::new(&path, (900, 500)).into_drawing_area();
    page.fill(&WHITE)?;
    let (plot, legend) = page.split_horizontally(780);
    let font = ("sans-serif", 17);
    let mut chart = ChartBuilder::on(&plot)
        .caption(title, ("sans-serif", 22))
        .margin(18)
        .x_label_area_size(48)
        .y_label_area_size(76)
        .build_cartesian_2d(x.range, y.range)?;
    chart
        .configure_mesh()
        .x_desc(x.title)
        .y_desc(y.title)
        .x_labels(10)
        .x_label_formatter(&x.label)
        .y_label_formatter(&y.label)
        .label_style(font)
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.08))
        .draw()?;

    let mut height = 40;
    let mut key = |name: &str, style: ShapeStyle| {
        height += 26;
        legend.draw(&PathElement::new([(0, height), (26, height)], style))?;
        legend.draw(&Text::new(name.to_owned(), (34, height - 7), font))
    };
    let coloured = curves.zip(COLOURS.into_iter().cycle());
    for (curve, colour) in coloured.filter(|(curve, _)| !curve.points.is_empty()) {
        let [_, red, green, blue] = colour.to_be_bytes();
        // `auto` runs on top of the strategy that it picks, so it is drawn thin.
        let style =
            RGBColor(red, green, blue).stroke_width(if curve.name == "auto" { 1 } else { 3 });
        chart.draw_series(LineSeries::new(curve.points, style))?;
        key(curve.name, style)?;
    }
    chart.draw_series(DashedLineSeries::new(limit, 6, 4, RED.stroke_width(1)))?;
    key("0.25 s", RED.stroke_width(1))?;
    page.present()?;
    Ok(format!("![{title}]({file})\n"))
}
