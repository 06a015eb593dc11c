//! Who won which sets, in a line for each winner.

use maud::{Markup, html};

use super::Page;
use super::words::sizes_in_words;
use crate::report::contest::{Entry, Rank};
use crate::report::numbers::{counted, part_of};
use crate::report::web::name;

/// A winner of more sets than this gets their sizes in place of their names.
const MOST_SETS_NAMED: usize = 3;

/// A set in which an entrant won or tied.
struct Win<'a> {
    set: &'a str,
    entry: &'a Entry<'a>,
}

struct Winner<'a> {
    entrant: &'static str,
    wins: Vec<Win<'a>>,
}

/// Whoever won the most sets comes first.
pub(super) fn winners(page: &Page) -> Markup {
    let mut winners: Vec<Winner> =
        page.entrants.iter().map(|&entrant| Winner { entrant, wins: Vec::new() }).collect();
    for set in &page.sets {
        for (winner, entry) in winners.iter_mut().zip(&set.entries) {
            if entry.rank != Rank::Behind {
                winner.wins.push(Win { set: set.key, entry });
            }
        }
    }
    winners.retain(|winner| !winner.wins.is_empty());
    winners.sort_by_key(|winner| std::cmp::Reverse(winner.wins.len()));
    let undecided = page.sets.iter().filter(|set| set.leader().is_none()).count();
    html! {
        ul.bare {
            @for winner in &winners {
                li {
                    (page.label(winner.entrant)) " " (score(&winner.wins, page.sets.len()))
                    @if page.sets.len() > 1 { (places(&winner.wins)) }
                    "."
                }
            }
            @if undecided > 0 {
                li {
                    "Nobody wins in " (counted(undecided, "set"))
                    ", where no entrant finished most of the puzzles."
                }
            }
        }
    }
}

/// Such as `wins 2 of 9 sets and ties in 3`.
fn score(wins: &[Win], sets: usize) -> String {
    let ties = wins.iter().filter(|win| win.entry.rank == Rank::Tied).count();
    let alone = wins.len() - ties;
    match (alone, ties) {
        (0, _) if sets == 1 => "ties for first place".into(),
        _ if sets == 1 => "wins".into(),
        (0, _) => format!("ties for first place in {} sets", part_of(ties, sets)),
        (_, 0) => format!("wins {} sets", part_of(alone, sets)),
        _ => format!("wins {} sets and ties in {ties} more", part_of(alone, sets)),
    }
}

fn places(wins: &[Win]) -> Markup {
    if wins.len() > MOST_SETS_NAMED {
        let trials = wins.iter().flat_map(|win| win.entry.finished());
        return html! { ", at " (sizes_in_words(trials.map(|trial| trial.content.shape))) };
    }
    html! {
        @for (number, win) in wins.iter().enumerate() {
            (if number == 0 { ": " } else { ", " })
            (name(win.set))
        }
    }
}
