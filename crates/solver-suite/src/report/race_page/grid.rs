//! The grid of sets against entrants, with which the page leads.

use std::time::Duration;

use maud::{Markup, html};

use super::winners::winners;
use super::words::sizes_in_words;
use super::{Page, misses};
use crate::report::contest::{Contest, Entry, Rank};
use crate::report::numbers::{Seconds, counted, ratio, rounded_ratio, spread_of};
use crate::report::web::{Section, Term, glossary, in_folds, name, scrolling_table};

type Set<'a> = Contest<'a, &'a str>;

/// A browser lays out a table of so many rows at once.
const SETS_IN_A_FOLD: usize = 250;

/// More rows than this hardly fit on a screen.
const SETS_IN_VIEW: usize = 15;

/// A phone has room for no more columns than this.
const ENTRANTS_ON_A_PHONE: usize = 2;

/// The shade of a time that is under so many times the winner's.
struct Shade {
    under: f64,
    class: &'static str,
    words: &'static str,
}

const SHADES: [Shade; 4] = [
    Shade { under: 2.0, class: "shade-1", words: "under 2× the winner's time" },
    Shade { under: 10.0, class: "shade-2", words: "under 10×" },
    Shade { under: 100.0, class: "shade-3", words: "under 100×" },
    Shade { under: f64::INFINITY, class: "shade-4", words: "100× or more" },
];

pub(super) fn who_wins(page: &Page) -> Section {
    let has_rivals = page.entrants.len() > 1;
    let cell = |set: &Set, entry: &Entry| {
        let place = if has_rivals { Place::of(set, entry) } else { Place::Unranked };
        time_cell(set, entry, place)
    };
    let content = html! {
        @if has_rivals {
            (winners(page))
        } @else {
            p { "With one entrant, there is nobody to beat. These are its times." }
        }
        @if page.sets.len() > SETS_IN_VIEW {
            p { small { "Scroll inside the grid to see all of it." } }
        } @else if page.entrants.len() > ENTRANTS_ON_A_PHONE {
            small.for-narrow { "Scroll the grid sideways to see every entrant." }
        }
        (grid(page, "The median time of each entrant in each set", cell))
        @if has_rivals {
            p.swatches {
                span.best { "★ winner or tie" }
                @for shade in SHADES { span class=(shade.class) { (shade.words) } }
            }
        }
        (glossary(&terms(page)))
    };
    Section { id: "grid", title: "Who wins where?".into(), content }
}

/// The same grid with nodes in place of times.
pub(super) fn of_nodes(page: &Page) -> Markup {
    let cell = |set: &Set, entry: &Entry| {
        html! {
            td.result {
                @if let Some(nodes) = entry.median_nodes() { (nodes.to_string()) }
                (misses::marks(entry, set.puzzles))
            }
        }
    };
    grid(page, "The median nodes of each entrant in each set", cell)
}

fn grid(page: &Page, label: &str, cell: impl Fn(&Set, &Entry) -> Markup) -> Markup {
    let table = |sets: &[Set]| {
        let header = html! {
            th scope="col" { "set" }
            @for entrant in &page.entrants { th scope="col" { (page.label(entrant)) } }
        };
        let rows = html! {
            @for set in sets {
                tr {
                    th scope="row" { (name(set.key)) small.cell { (contents(set)) } }
                    @for entry in &set.entries { (cell(set, entry)) }
                }
                "\n"
            }
        };
        scrolling_table(label, header, rows)
    };
    in_folds(&page.sets, SETS_IN_A_FOLD, "Sets", table)
}

/// Such as `10 puzzles, 3x3`.
fn contents(set: &Set) -> String {
    let trials = set.entries.iter().flat_map(Entry::trials);
    let sizes = sizes_in_words(trials.map(|trial| trial.content.shape));
    format!("{}, {sizes}", counted(set.puzzles, "puzzle"))
}

/// Where an entrant came in a set.
#[derive(Clone, Copy)]
enum Place {
    Winner,
    Tied,
    /// Its median is so many times that of the winner.
    Behind(f64),
    /// It has no median, or nobody to be held against.
    Unranked,
}

impl Place {
    fn of(set: &Set, entry: &Entry) -> Self {
        let best = set.leader().and_then(Entry::median_time);
        let (Some(own), Some(best)) = (entry.median_time(), best) else { return Self::Unranked };
        match entry.rank {
            Rank::Winner => Self::Winner,
            Rank::Tied => Self::Tied,
            Rank::Behind => Self::Behind(ratio(own, best)),
        }
    }

    fn class(self) -> Option<&'static str> {
        match self {
            Self::Winner | Self::Tied => Some("best"),
            Self::Behind(ratio) => Some(SHADES.iter().find(|shade| ratio < shade.under)?.class),
            Self::Unranked => None,
        }
    }

    fn words(self) -> Option<String> {
        match self {
            Self::Winner => Some("★ winner".into()),
            Self::Tied => Some("★ tie".into()),
            Self::Behind(ratio) => Some(format!("{}×", rounded_ratio(ratio))),
            Self::Unranked => None,
        }
    }
}

fn time_cell(set: &Set, entry: &Entry, place: Place) -> Markup {
    let has_fault = entry.misses.iter().any(|count| count.miss.is_fault());
    let shade = if has_fault { Some("fault") } else { place.class() };
    html! {
        td class={ "result " (shade.unwrap_or_default()) } {
            @if let Some(median) = entry.median {
                span.time { (time(entry, median.time)) }
                @if let Some(spread) = spread_of(median) { " " span.spread { (spread) } }
            }
            @if let Some(words) = place.words() { small { (words) } }
            (misses::marks(entry, set.puzzles))
            @if let (None, Some(slowest)) = (entry.median, entry.finished().last()) {
                small { (entry.finished().len()) " done within " (time(entry, slowest.time)) }
            }
        }
    }
}

/// With a dagger if it is that of a whole process.
pub(super) fn time(entry: &Entry, time: Duration) -> String {
    let is_process = entry.finished().first().is_some_and(|trial| trial.is_process);
    let dagger = if is_process { " †" } else { "" };
    format!("{}{dagger}", Seconds(time))
}

fn terms(page: &Page) -> Vec<Term> {
    let mut terms = vec![
        Term::new("set", "A file, or one family of puzzles at one size."),
        Term::new(
            "time",
            "That of the set's median puzzle. An unfinished puzzle counts as the slowest, so \
             there is a time only if most were finished.",
        ),
        Term::new(
            "±5%, (1.9–8.4)",
            "How far repeated timings of one puzzle spread. A lopsided spread is a range, in the \
             unit of the time.",
        ),
    ];
    if page.entrants.len() > 1 {
        terms.extend([
            Term::new(
                "★ winner",
                "It finished the most puzzles, and among those that did it has the least time.",
            ),
            Term::new("★ tie", "Several finished as many, and their spreads overlap."),
            Term::new(
                "20×",
                "It took 20 times as long as the winner. Under 1×, it was quicker but finished \
                 fewer puzzles.",
            ),
        ]);
    }
    if page.has_process() {
        terms.push(Term::new("†", "The time is that of a whole process, with starting it."));
    }
    terms.extend(misses::terms(page));
    terms
}
