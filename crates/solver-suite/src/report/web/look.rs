//! The colour, marker and dashes of each entrant.
//!
//! A colour depends on nothing but the name, so it is the same on every page. No two entrants of a page
//! have the same marker, so nobody has to tell colours apart.

use std::collections::HashMap;

use maud::{Markup, html};

use super::parts::name;

/// A strategy with a shape of its own, and with the colour `--NAME` in the style sheet.
struct Known {
    name: &'static str,
    /// A path round the origin, some ten pixels wide.
    outline: &'static str,
    dashes: &'static str,
}

const SOLID: &str = "none";
const DASHED: &str = "7 4";
const DOTTED: &str = "2 3";
const DASH_DOTTED: &str = "9 3 2 3";

const KNOWN: [Known; 9] = [
    Known { name: "naive", outline: "M-4-4h8v8h-8z", dashes: SOLID },
    Known { name: "row-lag", outline: "M0-5L5 4H-5z", dashes: DASHED },
    Known { name: "pruned", outline: "M0 5L5-4H-5z", dashes: SOLID },
    Known { name: "parallel", outline: "M5 0L-4 5V-5z", dashes: DOTTED },
    Known { name: "peel", outline: "M0-5.5L5.5 0L0 5.5L-5.5 0z", dashes: SOLID },
    Known { name: "dp", outline: "M-5 0L4 5V-5z", dashes: DASHED },
    Known { name: "tiled", outline: "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z", dashes: SOLID },
    Known { name: "sat", outline: "M-2.5-5.5h5v11h-5z", dashes: DASHED },
    Known { name: "auto", outline: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", dashes: DOTTED },
];

const LETTERS: usize = 26;

enum Marker {
    Outline(&'static str),
    /// Any other entrant gets `A`, `B` and so on, in the order of the page.
    Letters(String),
}

/// How one entrant is drawn.
pub(crate) struct Look {
    pub(crate) name: &'static str,
    /// A value for `stroke-dasharray`.
    pub(crate) dashes: &'static str,
    /// A value for `style`, which sets the colour that the entrant's marks then use.
    pub(crate) style: String,
    marker: Marker,
}

impl Look {
    fn of_known(known: &Known) -> Self {
        Self {
            name: known.name,
            dashes: known.dashes,
            style: format!("--entrant:var(--{})", known.name),
            marker: Marker::Outline(known.outline),
        }
    }

    /// `number` counts such entrants on the page, from 0.
    fn of_other(name: &'static str, number: usize) -> Self {
        let hue = crc32fast::hash(name.as_bytes()) % 360;
        Self {
            name,
            dashes: DASH_DOTTED,
            style: format!("--entrant:hsl({hue} 75% var(--other-lightness))"),
            marker: Marker::Letters(letters(number)),
        }
    }

    /// The marker as SVG, round the origin.
    pub(crate) fn marker(&self) -> Markup {
        html! {
            @match &self.marker {
                Marker::Outline(outline) => path.marker d=(outline) {}
                Marker::Letters(letters) => text.marker y="4.5" { (letters) }
            }
        }
    }

    /// The marker and the name, for a line of text or a table.
    pub(crate) fn label(&self) -> Markup {
        html! {
            span.entrant style=(self.style) {
                svg viewBox="-9 -9 18 18" aria-hidden="true" { (self.marker()) }
                (name(self.name))
            }
        }
    }
}

/// The looks of all entrants of a page.
pub(crate) struct Looks(HashMap<&'static str, Look>);

impl Looks {
    pub(crate) fn new(entrants: &[&'static str]) -> Self {
        let mut looks = HashMap::new();
        let mut others = 0;
        for &entrant in entrants {
            if let Some(known) = KNOWN.iter().find(|known| known.name == entrant) {
                looks.insert(entrant, Look::of_known(known));
            } else {
                looks.insert(entrant, Look::of_other(entrant, others));
                others += 1;
            }
        }
        Self(looks)
    }

    /// The entrant must be on the page.
    pub(crate) fn of(&self, entrant: &str) -> &Look {
        &self.0[entrant]
    }
}

/// As a spreadsheet names its columns: `A` to `Z`, and then `AA`.
fn letters(number: usize) -> String {
    let last = char::from(b'A' + (number % LETTERS) as u8);
    match number / LETTERS {
        0 => last.into(),
        laps => format!("{}{last}", letters(laps - 1)),
    }
}
