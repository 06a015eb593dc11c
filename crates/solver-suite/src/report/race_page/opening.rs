//! The lines above the sections: what was raced, and anything that a reader must not overlook.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::Page;
use super::words::{listed, sizes_in_words};
use crate::report::numbers::{counted, in_seconds};

pub(super) fn opening(page: &Page) -> Markup {
    let sizes = sizes_in_words(page.sizes.iter().map(|size| size.key));
    let has_regressed = page.gate.as_ref().is_some_and(|gate| !gate.regressions.is_empty());
    let has_fault = page.scoreboard.trials().any(|trial| trial.verdict.is_fault());
    html! {
        p {
            (counted(page.entrants.len(), "entrant")) " raced on "
            (counted(page.whole.puzzles, "puzzle")) " in " (counted(page.sets.len(), "set"))
            ", at " (sizes) ". The limit was " (in_seconds(page.scoreboard.limit))
            " for each puzzle. " (cap(page))
        }
        @if page.scoreboard.is_partial {
            p.notice { b { "PARTIAL RESULTS." } " The race was stopped before its last puzzle." }
        }
        @if has_regressed {
            p.notice { b { "The gate failed." } " See " a href="#baseline" { "what regressed" } "." }
        }
        @if has_fault {
            p.notice {
                b { "An entrant was wrong, or crashed." } " See " a href="#misses" { "why" } "."
            }
        }
    }
}

fn cap(page: &Page) -> String {
    let caps: BTreeSet<u8> = page.scoreboard.trials().map(|trial| trial.max_army).collect();
    let caps: Vec<String> = caps.iter().map(u8::to_string).collect();
    match &caps[..] {
        [cap] => format!("The cap was {cap}, so armies ran from 0 to {cap}."),
        _ => format!("The puzzles had the caps {} on their armies.", listed(&caps)),
    }
}
