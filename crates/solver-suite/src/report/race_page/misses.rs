//! What each entrant did not finish, and why.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Page;
use super::words::sizes_in_words;
use crate::race::{Trial, Verdict};
use crate::report::contest::{Entry, MissCount};
use crate::report::miss::Miss;
use crate::report::numbers::{counted, part_of};
use crate::report::table::printable;
use crate::report::web::{Section, Term, glossary, name};

/// `None` if everybody finished everything.
pub(super) fn section(page: &Page) -> Option<Section> {
    let entries: Vec<&Entry> =
        page.whole.entries.iter().filter(|entry| !entry.misses.is_empty()).collect();
    if entries.is_empty() {
        return None;
    }
    let content = html! {
        div.panels {
            @for entry in entries {
                div {
                    h3 { (page.label(entry.entrant)) }
                    @for &count in &entry.misses { (account(page, entry, count)) }
                }
            }
        }
        (glossary(&terms(page)))
    };
    Some(Section { id: "misses", title: "What was not finished".into(), content })
}

/// A line for each way in which an entrant missed some of so many puzzles.
pub(super) fn marks(entry: &Entry, puzzles: usize) -> Markup {
    html! {
        @for count in &entry.misses {
            @if count.puzzles == puzzles {
                (mark(count.miss, ""))
            } @else {
                (mark(count.miss, &format!("{} ", part_of(count.puzzles, puzzles))))
            }
        }
    }
}

/// The meaning of each mark that the page has.
pub(super) fn terms(page: &Page) -> Vec<Term> {
    let occurs = |miss: &Miss| page.whole.entries.iter().any(|entry| entry.has(*miss));
    let term = |miss| Term::new(mark(miss, ""), miss.meaning());
    Miss::ALL.into_iter().filter(occurs).map(term).collect()
}

fn mark(miss: Miss, how_many: &str) -> Markup {
    html! {
        span.miss.bad[miss.is_fault()] {
            b aria-hidden="true" { (miss.mark()) } "\u{a0}" (how_many) (miss.name())
        }
    }
}

/// Where and why an entrant missed in one way.
fn account(page: &Page, entry: &Entry, count: MissCount) -> Markup {
    let is_such = |trial: &&Trial| Miss::of(trial, page.scoreboard.limit) == Some(count.miss);
    let trials: Vec<&Trial> = entry.trials().iter().copied().filter(is_such).collect();
    let reasons = reasons(&trials);
    html! {
        p {
            (mark(count.miss, ""))
            @if trials.len() == 1 && reasons.is_empty() {
                " on " (name(&trials[0].puzzle))
            } @else {
                " on " (counted(count.puzzles, "puzzle"))
                @if !trials.is_empty() {
                    ", at " (sizes_in_words(trials.iter().map(|trial| trial.content.shape)))
                }
            }
        }
        @if let Some((first, others)) = reasons.split_first() {
            (first)
            @if !others.is_empty() {
                details {
                    summary { (counted(others.len(), "other reason")) }
                    @for other in others { (other) }
                }
            }
        }
    }
}

/// Each reason once, with the puzzles that it was given for.
fn reasons(trials: &[&Trial]) -> Vec<Markup> {
    let mut puzzles_by_reason: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for trial in trials {
        if let Verdict::Wrong(why)
        | Verdict::Crashed(why)
        | Verdict::Unconfirmed(why)
        | Verdict::NoAnswer(why) = &trial.verdict
        {
            puzzles_by_reason.entry(why).or_default().push(&trial.puzzle);
        }
    }
    puzzles_by_reason.iter().map(|(why, puzzles)| reason(why, puzzles)).collect()
}

fn reason(why: &str, puzzles: &[&str]) -> Markup {
    let (first, others) = puzzles.split_first().expect("a reason comes from a puzzle");
    html! {
        p { "On " (name(first)) ":" }
        pre { @for line in why.lines() { (printable(line)) "\n" } }
        @if !others.is_empty() {
            details {
                summary { "The same on " (counted(others.len(), "more puzzle")) }
                ul { @for puzzle in others { li { (name(puzzle)) } } }
            }
        }
    }
}
