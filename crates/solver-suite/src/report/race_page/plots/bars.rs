//! A panel of labelled bars for each set or size, all on one scale.

use std::collections::HashSet;

use maud::{Markup, html};

use super::scale::{Amount, Measure, Scale};
use crate::report::contest::{Contest, Entry};
use crate::report::miss::Miss;
use crate::report::numbers::{counted, grouped};
use crate::report::race_page::{Page, grid, misses};
use crate::report::table::printable;
use crate::report::web::{Look, in_folds, name};

/// So many panels can be taken in at once.
const PANELS_IN_A_FOLD: usize = 12;

/// All entrants on puzzles of one size.
struct Panel<'a> {
    title: String,
    bars: Vec<Bar<'a>>,
}

struct Bar<'a> {
    look: &'a Look,
    /// `None` if there is nothing to draw, for the reason that the label gives.
    median: Option<Amount>,
    /// Whether the true median lies beyond the end of the bar.
    is_open_ended: bool,
    /// The most that a finished puzzle took.
    most: Option<Amount>,
    label: Markup,
}

pub(super) fn panels(page: &Page, measure: Measure) -> Markup {
    let mut panels = Vec::new();
    if has_panel_for_each_set(page) {
        for part in page.scoreboard.contests_by(|trial| (trial.set(), trial.content.shape)) {
            let (set, shape) = part.key;
            let title = format!("{set}: {}, {shape}", counted(part.puzzles, "puzzle"));
            panels.push(panel(page, measure, title, &part));
        }
    } else {
        for size in &page.sizes {
            let title = format!("All sets at {}: {}", size.key, counted(size.puzzles, "puzzle"));
            panels.push(panel(page, measure, title, size));
        }
    }
    draw_all(&panels, measure)
}

/// A file with puzzles of several sizes needs a panel for each.
fn has_panel_for_each_set(page: &Page) -> bool {
    let trials = page.scoreboard.trials();
    let panels: HashSet<_> = trials.map(|trial| (trial.set(), trial.content.shape)).collect();
    panels.len() <= PANELS_IN_A_FOLD
}

fn panel<'a, Key>(
    page: &'a Page,
    measure: Measure,
    title: String,
    contest: &Contest<Key>,
) -> Panel<'a> {
    let bar = |entry| match measure {
        Measure::Time => time_bar(page, entry, contest.puzzles),
        Measure::Nodes => node_bar(page, entry, contest.puzzles),
    };
    Panel { title, bars: contest.entries.iter().map(bar).collect() }
}

fn time_bar<'a>(page: &'a Page, entry: &Entry, puzzles: usize) -> Bar<'a> {
    let limit = page.scoreboard.limit;
    let median_trial = entry.standing.as_ref().map(|standing| standing.median().trial);
    let median_miss = median_trial.and_then(|trial| Miss::of(trial, limit));
    let is_open_ended = entry.median.is_none() && median_miss == Some(Miss::OverLimit);
    let median = if is_open_ended { Some(limit) } else { entry.median_time() };
    let slowest = entry.finished().last().map(|trial| trial.time);
    let label = html! {
        @if let Some(median) = entry.median_time() { span { (grid::time(entry, median)) } }
        @if let Some(slowest) = slowest.filter(|&slowest| Some(slowest) != median) {
            small { "(up to " (grid::time(entry, slowest)) ")" }
        }
        (misses::marks(entry, puzzles))
    };
    Bar {
        look: page.looks.of(entry.entrant),
        median: median.map(Amount::of_time),
        is_open_ended,
        most: slowest.map(Amount::of_time),
        label,
    }
}

fn node_bar<'a>(page: &'a Page, entry: &Entry, puzzles: usize) -> Bar<'a> {
    let median = entry.median_nodes();
    let median_nodes = median.map(|median| median.nodes);
    let most = entry.finished().iter().filter_map(|trial| trial.counted_nodes()).max();
    let label = html! {
        @if let Some(median) = median { span { (median.to_string()) } }
        @if let Some(most) = most.filter(|&most| Some(most) != median_nodes) {
            small { "(up to " (grouped(most)) ")" }
        }
        @if entry.trials().iter().any(|trial| trial.is_process) { small { "not counted" } }
        (misses::marks(entry, puzzles))
    };
    Bar {
        look: page.looks.of(entry.entrant),
        median: median_nodes.map(Amount),
        is_open_ended: median.is_some_and(|median| median.is_lower_bound),
        most: most.map(Amount),
        label,
    }
}

fn draw_all(panels: &[Panel], measure: Measure) -> Markup {
    let bars = panels.iter().flat_map(|panel| &panel.bars);
    let amounts: Vec<Amount> = bars.flat_map(|bar| [bar.median, bar.most]).flatten().collect();
    let scale = Scale::holding(measure, &amounts);
    let what = match measure {
        Measure::Time => "time",
        Measure::Nodes => "nodes",
    };
    let fold = |panels: &[Panel]| {
        html! { div.panels { @for panel in panels { (draw_panel(panel, scale, what)) } } }
    };
    html! {
        p {
            "A bar shows the " (what) " of the median puzzle, and its thin line runs up to the most \
             that a finished puzzle took. A striped bar was cut off. The scale is logarithmic: each \
             division stands for ten times as much."
        }
        (in_folds(panels, PANELS_IN_A_FOLD, "Sizes", fold))
    }
}

fn draw_panel(panel: &Panel, scale: Scale, what: &str) -> Markup {
    let label = format!("Bars of each entrant's {what}. {}", printable(&panel.title));
    let decade = format!("--decade:{:.3}%", 100.0 / f64::from(scale.decades()));
    let rules = scale.rules();
    html! {
        figure.bars aria-label=(label) style=(decade) {
            figcaption { (name(&panel.title)) }
            ul.bare { @for bar in &panel.bars { (draw_bar(bar, scale)) } }
            div.ends aria-hidden="true" {
                small { (rules[0].label) }
                small { (rules[rules.len() - 1].label) }
            }
        }
    }
}

fn draw_bar(bar: &Bar, scale: Scale) -> Markup {
    let width = |amount| format!("width:{:.1}%", 100.0 * scale.share(amount));
    html! {
        li style=(bar.look.style) {
            (bar.look.label())
            span.value { (bar.label) }
            div.track {
                @if let Some(most) = bar.most { div.whisker style=(width(most)) {} }
                @if let Some(median) = bar.median {
                    div.bar.open-ended[bar.is_open_ended] style=(width(median)) {}
                }
            }
        }
    }
}
