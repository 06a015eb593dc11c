//! The tables with a row for each entrant, each with what its figures mean.

use maud::{Markup, html};

use super::Page;
use crate::race::NEAR;
use crate::report::miss::Miss;
use crate::report::table::{Table, printable};
use crate::report::verdicts::Scope;
use crate::report::web::{Section, Term, glossary, name, scrolling_table};

/// Who meets the time limit.
pub(super) fn verdicts(page: &Page) -> Section {
    let scope = page.scoreboard.scope();
    // "Up to" says something only where each size is simply larger than the one before.
    let has_reach = page.sizes.len() > 1 && page.sizes_are_nested();
    let header = html! {
        @for column in ["entrant", "verdict", scope.worst(), "margin"] {
            th scope="col" { (column) }
        }
        @if has_reach { th scope="col" { "in time up to" } }
    };
    let rows = html! {
        @for ruling in page.scoreboard.rulings(scope) {
            tr {
                th scope="row" { (page.label(ruling.entrant)) }
                td.good[ruling.is_in_time].bad[!ruling.is_in_time] { (cell(scope.verdict(&ruling))) }
                td { (cell(&ruling.worst.to_string())) }
                td { (cell(&ruling.margin)) }
                @if has_reach { td { (cell(&ruling.reach)) } }
            }
        }
    };
    let mut terms = verdict_terms(scope);
    if has_reach {
        terms.push(Term::new(
            "in time up to",
            "The largest size up to which it finished every puzzle within the limit.",
        ));
    }
    let title = page.scoreboard.verdicts_title();
    let content = html! { (scrolling_table(&title, header, rows)) (glossary(&terms)) };
    Section { id: "verdicts", title, content }
}

fn verdict_terms(scope: Scope) -> Vec<Term> {
    let verdict = match scope {
        Scope::Judge => Term::new(
            "pass, FAIL",
            "Whether it finished every puzzle of the judge's sizes, 1x1 to 3x3, within the limit. \
             The hardest known inputs are among them.",
        ),
        Scope::Race => Term::new(
            "all in time, not all",
            "Whether it gave a right answer to every puzzle of this race within the limit.",
        ),
    };
    let near = format!(
        "The worst time is within a factor of {NEAR} of the limit, so another run may give the \
         other verdict."
    );
    vec![
        verdict,
        Term::new(scope.worst(), "Its slowest time on those puzzles, or why one has no time."),
        Term::new("90 times as fast", "The limit is 90 times its worst time."),
        Term::new("near", near),
    ]
}

/// `None` if some entrants were not given all puzzles, since their medians then do not compare.
pub(super) fn over_all(page: &Page) -> Option<Section> {
    if page.whole.entries.iter().any(|entry| entry.has(Miss::NotRun)) {
        return None;
    }
    let terms = [
        Term::new("finished", "The puzzles that it answered rightly in time, out of all."),
        Term::new(
            "median, worst",
            "The time of its median puzzle and of its slowest, with the spread, or why there is none.",
        ),
        Term::new(
            "nodes",
            "The steps of search on its median puzzle. With ≥ a run was cut off, so the true \
             number may be higher.",
        ),
        Term::new(
            "ratio",
            "Its median time over that of the best entrant, which finished the most puzzles and \
             among those that did has the least median.",
        ),
        Term::new("on 17", "The ratio is of only the 17 puzzles that both finished."),
        Term::new("*, tie", "A clear winner, or several whose spreads overlap."),
        Term::new(
            "verdicts",
            "How its puzzles ended. It found armies for a solved one, and rightly said that none \
             fit for a no-solution. A time-limit is over the limit.",
        ),
        Term::new("worst on", "The puzzle of its worst result."),
    ];
    let title = "Over all puzzles";
    let content = html! {
        (table_of_entrants(page, title, &page.scoreboard.summary()))
        (glossary(&terms))
    };
    Some(Section { id: "over-all", title: title.into(), content })
}

/// `None` if there is no baseline.
pub(super) fn since_baseline(page: &Page) -> Option<Section> {
    let gate = page.gate.as_ref()?;
    let terms = [
        Term::new("finished", "How many it finished now, of the puzzles that it finished before."),
        Term::new(
            "nodes before, nodes now",
            "Its steps of search on those puzzles together. They repeat exactly, so the gate goes \
             by them. With ≥ a run is now cut off, so the true number may be higher.",
        ),
        Term::new("worst set", "The change in its nodes, in the set where they rose the most."),
        Term::new(
            "time",
            "Its total time on the puzzles that it finished in both races. A change within the \
             spread may be noise.",
        ),
        Term::new("partner", "The record of the same entrant and puzzle in the other race."),
    ];
    let title = "Since the baseline";
    let content = html! {
        @if gate.regressions.is_empty() {
            p.good { "No regression was found." }
        } @else {
            p.bad { "The gate failed:" }
            ul { @for regression in &gate.regressions { li { (name(regression)) } } }
        }
        (table_of_entrants(page, title, &gate.changes.table()))
        p { (gate.changes.unmatched) }
        (glossary(&terms))
    };
    Some(Section { id: "baseline", title: title.into(), content })
}

/// A table of the terminal, with a marker for each row that starts with an entrant's name.
fn table_of_entrants(page: &Page, label: &str, table: &Table) -> Markup {
    let header = html! {
        th scope="col" { "entrant" }
        @for column in &table.header[1..] { th scope="col" { (column) } }
    };
    let rows = html! {
        @for row in &table.rows {
            tr {
                th scope="row" {
                    @if page.entrants.contains(&row[0].as_str()) {
                        (page.label(&row[0]))
                    } @else {
                        (name(&row[0]))
                    }
                }
                @for text in &row[1..] { td { (cell(text)) } }
            }
        }
    };
    scrolling_table(label, header, rows)
}

/// It stays on one line unless it is long.
fn cell(text: &str) -> Markup {
    html! { span.cell { (printable(text)) } }
}
