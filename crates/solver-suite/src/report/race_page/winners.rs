//! Who won which sets, in a line for each winner.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::Page;
use super::words::sizes_in_words;
use crate::report::contest::{Entry, Rank};
use crate::report::numbers::{counted, part_of};
use crate::report::web::name;

/// Any further winners are folded away, so that the grid stays on the first screen.
const MOST_WINNERS_SHOWN: usize = 3;

/// More sets than this are given by their sizes in place of their names.
const MOST_SETS_NAMED: usize = 3;

/// A set in which an entrant came first.
struct First<'a> {
    set: &'a str,
    entry: &'a Entry<'a>,
}

/// Where one entrant came first, alone and with others.
struct Score<'a> {
    entrant: &'static str,
    wins: Vec<First<'a>>,
    ties: Vec<First<'a>>,
}

impl Score<'_> {
    fn firsts(&self) -> usize {
        self.wins.len() + self.ties.len()
    }
}

/// Whoever came first most often leads the list.
pub(super) fn winners(page: &Page) -> Markup {
    let mut scores = scores(page);
    scores.retain(|score| score.firsts() > 0);
    scores.sort_by_key(|score| Reverse(score.firsts()));
    let undecided = page.sets.iter().filter(|set| set.leader().is_none()).count();
    let (foremost, others) = scores.split_at(scores.len().min(MOST_WINNERS_SHOWN));
    html! {
        (list(page, foremost))
        @if !others.is_empty() {
            details {
                summary { (counted(others.len(), "more entrant")) " came first somewhere" }
                (list(page, others))
            }
        }
        @if undecided > 0 {
            p {
                "Nobody wins in " (counted(undecided, "set"))
                ", where no entrant finished most of the puzzles."
            }
        }
    }
}

fn list(page: &Page, scores: &[Score]) -> Markup {
    html! {
        ul.winners.bare {
            @for score in scores {
                li { (page.label(score.entrant)) " " (sentences(score, page.sets.len())) }
            }
        }
    }
}

fn scores<'a>(page: &'a Page) -> Vec<Score<'a>> {
    let blank = |&entrant| Score { entrant, wins: Vec::new(), ties: Vec::new() };
    let mut scores: Vec<Score> = page.entrants.iter().map(blank).collect();
    for set in &page.sets {
        for (score, entry) in scores.iter_mut().zip(&set.entries) {
            let first = First { set: set.key, entry };
            match entry.rank {
                Rank::Winner => score.wins.push(first),
                Rank::Tied => score.ties.push(first),
                Rank::Behind => {}
            }
        }
    }
    scores
}

/// What follows the entrant's name, in a race of so many sets.
fn sentences(score: &Score, sets: usize) -> Markup {
    let Score { wins, ties, .. } = score;
    html! {
        @if sets == 1 {
            (if wins.is_empty() { "ties for first place." } else { "wins." })
        } @else if wins.is_empty() {
            "ties for first place in " (part_of(ties.len(), sets)) " sets" (places(ties)) "."
        } @else {
            "wins " (part_of(wins.len(), sets)) " sets" (places(wins)) "."
            @if !ties.is_empty() { " It ties in " (counted(ties.len(), "more set")) (places(ties)) "." }
        }
    }
}

fn places(firsts: &[First]) -> Markup {
    if firsts.len() > MOST_SETS_NAMED {
        let trials = firsts.iter().flat_map(|first| first.entry.finished());
        return html! { ", at " (sizes_in_words(trials.map(|trial| trial.content.shape))) };
    }
    html! {
        @for (number, first) in firsts.iter().enumerate() {
            (if number == 0 { ": " } else { ", " })
            (name(first.set))
        }
    }
}
