//! The web page of a race, which answers "who wins where?".
//!
//! | module | shows |
//! | --- | --- |
//! | `opening` | what was raced, and anything that a reader must not overlook |
//! | `winners`, `grid` | who won which sets, and every entrant's time in every set |
//! | `tables` | the verdicts, the figures over all puzzles, and the changes since a baseline |
//! | `misses` | what was not finished, and why |
//! | `plots` | time and nodes, as bars or as curves |
//! | `method` | how it was measured |
//! | `words` | lists, as a sentence gives them |

mod grid;
mod method;
mod misses;
mod opening;
mod plots;
mod tables;
mod winners;
mod words;

use maud::{Markup, html};
use solver_core::Shape;

use super::contest::Contest;
use super::gate::Changes;
use super::web::{Looks, Section, document};
use crate::race::{Scoreboard, Trial};

const TITLE: &str = "Shtirlits: the race";

impl Scoreboard {
    /// A web page that shows who won where, with the verdicts, the plots and the method, as
    /// `shtirlits compare --format html` prints it. It needs no other file and no network.
    pub fn html(&self) -> String {
        Page::new(self, None).html()
    }

    /// The same page with the changes since a baseline, and every regression under this tolerance.
    #[doc(hidden)]
    pub fn html_with_changes(&self, changes: &Changes, tolerance: f64) -> String {
        let regressions = changes.reasons(tolerance).collect();
        Page::new(self, Some(Gate { changes, regressions })).html()
    }
}

/// The race against its baseline.
struct Gate<'a> {
    changes: &'a Changes,
    /// A sentence for each.
    regressions: Vec<String>,
}

/// The records, grouped in the ways that the sections need.
struct Page<'a> {
    scoreboard: &'a Scoreboard,
    gate: Option<Gate<'a>>,
    entrants: Vec<&'static str>,
    looks: Looks,
    whole: Contest<'a, ()>,
    /// In the order of the race.
    sets: Vec<Contest<'a, &'a str>>,
    /// From the fewest cells to the most.
    sizes: Vec<Contest<'a, Shape>>,
}

impl<'a> Page<'a> {
    fn new(scoreboard: &'a Scoreboard, gate: Option<Gate<'a>>) -> Self {
        let entrants = scoreboard.strategies();
        let mut sizes = scoreboard.contests_by(|trial| trial.content.shape);
        sizes.sort_by_key(|size| size.key.cells());
        Self {
            scoreboard,
            gate,
            looks: Looks::new(&entrants),
            entrants,
            whole: scoreboard.whole_contest(),
            sets: scoreboard.contests_by(Trial::set),
            sizes,
        }
    }

    fn html(&self) -> String {
        if self.entrants.is_empty() {
            return document(TITLE, html! { p { "No puzzle was raced." } });
        }
        let sections = self.sections();
        let content = html! {
            (opening::opening(self))
            nav.contents aria-label="Sections" {
                @for section in &sections {
                    a href={ "#" (section.id) } { (section.title) }
                }
            }
            @for section in &sections { (section) }
        };
        document(TITLE, content)
    }

    fn sections(&self) -> Vec<Section> {
        let mut sections = vec![grid::who_wins(self)];
        sections.extend(tables::since_baseline(self));
        sections.push(tables::verdicts(self));
        sections.extend(misses::section(self));
        sections.push(plots::time(self));
        sections.extend(plots::nodes(self));
        sections.extend(tables::over_all(self));
        sections.push(method::section(self));
        sections
    }

    /// An entrant's marker and name.
    fn label(&self, entrant: &str) -> Markup {
        self.looks.of(entrant).label()
    }

    /// Whether each size fits inside the next. Only then is a later one simply larger, where otherwise
    /// it may be thinner, and so easier.
    fn sizes_are_nested(&self) -> bool {
        let fits = |inner: Shape, outer: Shape| {
            inner.rows() <= outer.rows() && inner.columns() <= outer.columns()
        };
        self.sizes.windows(2).all(|pair| fits(pair[0].key, pair[1].key))
    }

    /// Whether anybody's time is that of a whole process.
    fn has_process(&self) -> bool {
        self.scoreboard.trials().any(|trial| trial.is_process)
    }
}
