//! A trace as one web page.
//!
//! | module | shows |
//! | --- | --- |
//! | `grids` | the clues, an answer or the tries of a small grid, as a table |
//! | `pictures` | the same for a large grid, as a picture |
//! | `player` | the steps, one at a time |

mod grids;
mod pictures;
mod player;

use std::collections::BTreeMap;
use std::io::{self, Write};

use maud::{Markup, html};

use super::{Search, Trace};
use crate::report::numbers::grouped;
use crate::report::table::printable;
use crate::report::web::{Looks, Section, document};

impl Trace {
    /// Writes a page that needs no other file and no network.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let names: Vec<&'static str> = self.searches.iter().map(|search| search.strategy).collect();
        let looks = Looks::new(&names);
        let content = html! {
            @if self.is_small() {
                (self.introduction(grids::clues(&self.puzzle)))
                (self.work_on_small_grid(&looks))
                (player::section(self, &looks))
            } @else {
                (self.introduction(html! {}))
                (self.work_on_large_grid(&looks))
            }
        };
        let title = format!("Searching {}", printable(&self.name));
        out.write_all(document(&title, content).as_bytes())?;
        if self.is_small() { player::write_script(self, out) } else { pictures::write_script(out) }
    }

    fn introduction(&self, clues: Markup) -> Markup {
        html! {
            div.introduction {
                (clues)
                p {
                    "The puzzle has " (self.puzzle.shape()) " clues. Each cell holds an army from 0 to "
                    (self.puzzle.max_army()) ", and its " i { "clue" } " says how many of its neighbours (up, down, "
                    "left, right) hold a larger one. Each strategy below looks for armies that fit. It counts its "
                    "work in " i { "nodes" } " of its own kind, and a " i { "cut" } " is a reason for which it gives "
                    "up a partly filled grid."
                }
            }
        }
    }

    fn work_on_small_grid(&self, looks: &Looks) -> Section {
        let scale = Scale::up_to(self.searches.iter().map(|search| search.tries.most()));
        let content = html! {
            p {
                "Each cell shows how often the strategy tried an army there, and its share of all tries. "
                "All maps have one scale of colours:"
            }
            (scale.legend())
            div.searches style=(grids::panel_width(self)) {
                @for search in &self.searches {
                    article {
                        (heading(search, looks))
                        div { @if search.has_spoken { (grids::tries(search, scale)) } @else { (silence()) } }
                        div {
                            @if let Some(armies) = search.outcome.armies() {
                                (grids::answer(search.strategy, armies))
                            }
                            (details(search))
                        }
                    }
                }
            }
        };
        work_section(content)
    }

    fn work_on_large_grid(&self, looks: &Looks) -> Section {
        let sampled =
            self.searches.iter().map(|search| pictures::tries_for_each_pixel(&search.tries));
        let sampled: Vec<_> = sampled.collect();
        let scale = Scale::up_to(sampled.iter().map(|tries| tries.most()));
        let content = html! {
            p {
                "The grid is too large to step through, so it is drawn as pictures. The tries on a cell are "
                "the times that the strategy worked on it, and all pictures of them have one scale:"
            }
            (pictures::legend(scale))
            (pictures::note_on_pixels(self.puzzle.shape()))
            @for (search, tries) in self.searches.iter().zip(&sampled) {
                article {
                    (heading(search, looks))
                    @if search.nodes > 0 {
                        div.pictures {
                            (pictures::clues(&self.puzzle))
                            @if search.has_spoken { (pictures::tries(search.strategy, tries, scale)) }
                            @if let Some(armies) = search.outcome.armies() {
                                (pictures::answer(search.strategy, armies, self.puzzle.max_army()))
                            }
                        }
                        @if !search.has_spoken { (silence()) }
                    }
                    (details(search))
                }
            }
        };
        work_section(content)
    }
}

fn work_section(content: Markup) -> Section {
    Section { id: "work", title: "Where the work went".into(), content }
}

fn heading(search: &Search, looks: &Looks) -> Markup {
    html! {
        h3 { (looks.of(search.strategy).label()) }
        p.summary { (search.summary) }
    }
}

fn silence() -> Markup {
    html! { p { "It does not show its moves. A strategy does that through " code { "Meter::show" } "." } }
}

fn details(search: &Search) -> Markup {
    html! {
        @if !search.about.is_empty() { p { (search.about) } }
        (counts("How often each cut fired", &search.cuts))
        (counts("Its own counters", &search.counters))
    }
}

fn counts(title: &str, counts: &BTreeMap<&'static str, u64>) -> Markup {
    html! {
        @if !counts.is_empty() {
            h4 { (title) }
            ul {
                @for (name, &count) in counts { li { (name) ": " (grouped(count)) } }
            }
        }
    }
}

/// The logarithmic scale on which tries are coloured.
#[derive(Clone, Copy)]
struct Scale {
    most: u64,
}

impl Scale {
    fn up_to(counts: impl Iterator<Item = u64>) -> Self {
        Self { most: counts.max().unwrap_or(0).max(10) }
    }

    /// From 0 for no tries to 1 for the most.
    fn heat(self, tries: u64) -> f64 {
        (tries as f64).ln_1p() / (self.most as f64).ln_1p()
    }

    /// A value for `style`, which the style sheet turns into a colour.
    fn style(self, tries: u64) -> String {
        format!("--heat:{:.2}", self.heat(tries))
    }

    fn powers_of_ten(self) -> impl Iterator<Item = u64> {
        (0..=self.most.ilog10()).map(|power| 10u64.pow(power))
    }

    fn legend(self) -> Markup {
        html! {
            p.swatches {
                @for tries in self.powers_of_ten() { span.heat style=(self.style(tries)) { (grouped(tries)) } }
            }
        }
    }
}
