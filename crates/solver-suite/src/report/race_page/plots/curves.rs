//! The charts of a race: time or nodes against size, and time against puzzles finished.

use maud::{Markup, html};

use super::chart::{Band, BandRow, Chart, Curve, Point, Symbol, Tick};
use super::scale::{Amount, Measure};
use crate::race::{Trial, Verdict};
use crate::report::contest::Entry;
use crate::report::miss::Miss;
use crate::report::numbers::grouped;
use crate::report::race_page::Page;
use crate::report::web::{Look, Term, glossary};

/// These leave no time or nodes to draw, so each gets a band above the curves.
const MISSES_IN_BANDS: [Miss; 4] = [Miss::Wrong, Miss::Crashed, Miss::Unconfirmed, Miss::TooLarge];

/// Entrants often take the same time or nodes at a size, so their curves are spread over this share
/// of the width.
const NUDGE: f64 = 0.02;

/// A rising curve looks no different with more points than this.
const MOST_POINTS: usize = 400;

/// Each entrant's worst time, or most nodes, at each size.
pub(super) fn against_size(page: &Page, measure: Measure) -> Markup {
    let ticks = size_ticks(page);
    let mut curves = Vec::new();
    for (place, whole) in page.whole.entries.iter().enumerate() {
        if !is_measured(whole, measure) {
            continue;
        }
        let mut curve = Curve::new(page.looks.of(whole.entrant));
        for (size, tick) in page.sizes.iter().zip(&ticks) {
            add_size(&mut curve, tick.x, &size.entries[place], measure);
        }
        curves.push(curve);
    }
    let band = |miss| band(page, measure, miss, &ticks);
    let bands = MISSES_IN_BANDS.into_iter().filter_map(band).collect();
    let (id, title) = match measure {
        Measure::Time => ("time-by-size", "The worst time at each size"),
        Measure::Nodes => ("nodes-by-size", "The most nodes at each size"),
    };
    let chart = Chart {
        id,
        title,
        x_title: "size of the grid",
        ticks,
        measure,
        limit: (measure == Measure::Time).then_some(page.scoreboard.limit),
        curves,
        nudge: NUDGE,
        bands,
    };
    html! { (chart.figure()) (glossary(&size_terms(&chart))) }
}

/// An outside program has no nodes, so it is not in their chart.
fn is_measured(entry: &Entry, measure: Measure) -> bool {
    entry.trials().iter().any(|trial| measure.of(trial).is_some())
}

/// They lie by the logarithm of their cells.
fn size_ticks(page: &Page) -> Vec<Tick> {
    let power = |place: usize| (page.sizes[place].key.cells() as f64).log10();
    let first = power(0);
    let last = power(page.sizes.len() - 1);
    let tick = |place| Tick {
        x: (power(place) - first) / (last - first),
        label: page.sizes[place].key.to_string(),
    };
    (0..page.sizes.len()).map(tick).collect()
}

/// The line passes through the worst result, and breaks off where that is neither finished nor cut off.
fn add_size(curve: &mut Curve, x: f64, entry: &Entry, measure: Measure) {
    let most = |trials: &[&Trial]| trials.iter().filter_map(|trial| measure.of(trial)).max();
    let point = |y| Point { x, y };
    let (finished, unfinished) = entry.trials().split_at(entry.finished().len());
    let most_finished = most(finished).map(point);
    if let Some(worst) = most_finished.filter(|_| unfinished.is_empty()) {
        curve.extend_line(worst);
        curve.mark(worst, Symbol::Marker);
        return;
    }
    if let Some(worst) = most_finished {
        curve.mark(worst, Symbol::HollowMarker);
    }
    let is_cut_off = |trial: &&Trial| trial.verdict == Verdict::TimeLimit;
    let cut_off: Vec<&Trial> = unfinished.iter().copied().filter(is_cut_off).collect();
    match most(&cut_off).map(point) {
        Some(cut) => {
            curve.extend_line(cut);
            curve.mark(cut, Symbol::Cross);
        }
        None => curve.break_line(),
    }
}

/// `None` if nobody missed in this way.
fn band<'a>(page: &'a Page, measure: Measure, miss: Miss, ticks: &[Tick]) -> Option<Band<'a>> {
    let mut rows = Vec::new();
    for (place, whole) in page.whole.entries.iter().enumerate() {
        let mut places = Vec::new();
        for (size, tick) in page.sizes.iter().zip(ticks) {
            if size.entries[place].has(miss) {
                places.push(tick.x);
            }
        }
        if !places.is_empty() && is_measured(whole, measure) {
            rows.push(BandRow { look: page.looks.of(whole.entrant), places });
        }
    }
    (!rows.is_empty()).then_some(Band { miss, rows })
}

fn size_terms(chart: &Chart) -> Vec<Term> {
    let mut terms = Vec::new();
    if chart.has(Symbol::Cross) {
        terms.push(Term::new("✕", "A run was cut off here, so the true figure is higher."));
    }
    if chart.has(Symbol::HollowMarker) {
        terms.push(Term::new(
            "hollow or underlined marker",
            "It finished only some puzzles of this size, and this is the worst of those.",
        ));
    }
    for band in &chart.bands {
        let meaning = format!("{} The markers above the curves show where.", band.miss.meaning());
        terms.push(Term::new(band.miss.name(), meaning));
    }
    terms
}

/// The time that each entrant needs for its quickest puzzle, its second quickest, and so on: a
/// *cactus plot*.
pub(super) fn against_finished(page: &Page) -> Markup {
    let step = round_step(page.whole.puzzles);
    let end = page.whole.puzzles.next_multiple_of(step);
    let tick = |count| Tick { x: count as f64 / end as f64, label: grouped(count as u64) };
    let curve = |entry: &Entry| quickest_first(page.looks.of(entry.entrant), entry.finished(), end);
    let chart = Chart {
        id: "solved-in-time",
        title: "The time of each finished puzzle, from the quickest to the slowest",
        x_title: "puzzles finished",
        ticks: (0..=end).step_by(step).map(tick).collect(),
        measure: Measure::Time,
        limit: Some(page.scoreboard.limit),
        curves: page.whole.entries.iter().map(curve).collect(),
        nudge: 0.0,
        bands: Vec::new(),
    };
    html! {
        (chart.figure())
        p {
            "Each entrant's puzzles are sorted by their times. A lower curve is quicker, and one \
             that ends further right finished more. An entrant that finished none has no curve."
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `total` in eight steps.
fn round_step(total: usize) -> usize {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|step| 8 * step >= total).expect("the steps do not end")
}

/// The curve ends in the entrant's marker. The axis runs to `end` puzzles.
fn quickest_first<'a>(look: &'a Look, finished: &[&Trial], end: usize) -> Curve<'a> {
    let mut curve = Curve::new(look);
    let stride = finished.len().div_ceil(MOST_POINTS);
    for (count, trial) in (1..).zip(finished) {
        let point = Point { x: count as f64 / end as f64, y: Amount::of_time(trial.time) };
        let is_last = count == finished.len();
        if is_last || (count - 1) % stride == 0 {
            curve.extend_line(point);
        }
        if is_last {
            curve.mark(point, Symbol::Marker);
        }
    }
    curve
}
