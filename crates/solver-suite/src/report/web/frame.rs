//! The document round a page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The one style sheet of all pages, with a light and a dark theme.
pub(crate) const STYLE_SHEET: &str = include_str!("style.css");

/// A whole page, which needs no other file and no network.
///
/// It leaves out the closing tags of `body` and `html`, as HTML allows. So a page with too much data to
/// hold at once can write its scripts after this.
pub(crate) fn document(title: &str, content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en";
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            // Without an icon of its own, a browser asks the server for one.
            link rel="icon" href="data:,";
            title { (title) }
            style { (PreEscaped(STYLE_SHEET)) }
        }
        main {
            h1 { (title) }
            (content)
        }
        "\n"
    };
    page.into_string()
}
