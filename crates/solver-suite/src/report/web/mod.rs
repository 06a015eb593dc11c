//! What all web pages share. Their markup comes from [`maud`]'s templates, which escape every value
//! that is put into them.
//!
//! | module | job |
//! | --- | --- |
//! | `frame` | the document round a page, with the style sheet `style.css` |
//! | `parts` | sections, tables that scroll, glossaries and names |
//! | `look` | the colour, marker and dashes of each entrant |

mod frame;
mod look;
mod parts;

pub(super) use frame::{STYLE_SHEET, document};
pub(super) use look::{Look, Looks};
pub(super) use parts::{Section, Term, glossary, in_folds, name, scrolling_table};
