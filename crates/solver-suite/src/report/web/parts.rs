//! The parts of which pages are made.

use maud::{Markup, Render, html};

use crate::report::numbers::grouped;
use crate::report::table::printable;

/// A part of a page under a heading, which a link can name.
pub(crate) struct Section {
    pub(crate) id: &'static str,
    pub(crate) title: String,
    pub(crate) content: Markup,
}

impl Render for Section {
    fn render(&self) -> Markup {
        html! {
            section id=(self.id) {
                h2 { (self.title) }
                (self.content)
            }
            "\n"
        }
    }
}

/// A name that a user chose. It may break anywhere, and its direction of writing does not spill over.
pub(crate) fn name(text: &str) -> Markup {
    html! { bdi { (printable(text)) } }
}

/// A table in a box that scrolls if the table does not fit. Keys can reach the box, and `label` names it.
pub(crate) fn scrolling_table(label: &str, header: Markup, rows: Markup) -> Markup {
    html! {
        div.scroll role="region" tabindex="0" aria-label=(label) {
            table {
                thead { tr { (header) } }
                tbody { (rows) }
            }
        }
    }
}

/// A word or mark of a table or plot, with what it means.
pub(crate) struct Term {
    word: Markup,
    meaning: String,
}

impl Term {
    pub(crate) fn new(word: impl Render, meaning: impl Into<String>) -> Self {
        Self { word: word.render(), meaning: meaning.into() }
    }
}

/// It stands under the table or plot whose terms it explains.
pub(crate) fn glossary(terms: &[Term]) -> Markup {
    html! {
        dl.glossary {
            @for term in terms {
                div { dt { (term.word) } dd { (term.meaning) } }
            }
        }
    }
}

/// Shows the first `size` items, and the others in closed folds of that size. A browser does not lay out
/// a closed fold, so the page opens quickly and still holds everything.
pub(crate) fn in_folds<Item>(
    items: &[Item],
    size: usize,
    plural: &str,
    show: impl Fn(&[Item]) -> Markup,
) -> Markup {
    html! {
        @for (number, fold) in items.chunks(size).enumerate() {
            @let before = (number * size) as u64;
            @let last = before + fold.len() as u64;
            @if number == 0 {
                (show(fold))
            } @else {
                details {
                    summary { (plural) " " (grouped(before + 1)) " to " (grouped(last)) }
                    (show(fold))
                }
            }
        }
    }
}
