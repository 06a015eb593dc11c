//! Notices empty cells between tabs.
//!
//! Several tabs in a row count as one gap, because people line up columns with them. That is safe
//! while every row has its extra tabs at the same places. If not, closing them up moves clues into
//! other columns, and without a size line nothing else would show it.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::error::{ParseError, Position, Result};

#[derive(Default)]
pub(crate) struct EmptyCells {
    line: Line,
    first: Option<Line>,
    /// An empty cell of the first two lines that differ.
    uneven: Option<Position>,
}

#[derive(Clone, Default)]
struct Line {
    words: usize,
    /// Whether a tab follows any of its words. If not, it is no row of a table with tabs.
    is_tabbed: bool,
    /// A hash of the places of its empty cells.
    places: DefaultHasher,
    /// The word after the first of them.
    at: Option<Position>,
}

impl EmptyCells {
    /// Notes a word that stands `at`, after so many tabs.
    pub(crate) fn word(&mut self, at: Position, tabs: usize, is_before_tab: bool) {
        let line = &mut self.line;
        // Between two words, one tab is only the separator.
        let separators = usize::from(line.words > 0);
        let empty_cells = tabs.saturating_sub(separators);
        if empty_cells > 0 {
            (line.words, empty_cells).hash(&mut line.places);
            line.at.get_or_insert(at);
        }
        line.is_tabbed |= is_before_tab || (line.words > 0 && tabs > 0);
        line.words += 1;
    }

    /// Notes words with one separator between each two.
    pub(crate) fn plain_words(&mut self, count: usize) {
        self.line.words += count;
    }

    pub(crate) fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        if line.is_tabbed && line.words > 1 {
            let first = self.first.get_or_insert_with(|| line.clone());
            if first.places.finish() != line.places.finish() {
                self.uneven = self.uneven.or(first.at).or(line.at);
            }
        }
    }

    /// Whether any cell of the present line has been empty.
    pub(crate) fn are_on_this_line(&self) -> bool {
        self.line.at.is_some()
    }

    /// The refusal of the lines so far, if their empty cells differ. It ends the present line.
    pub(crate) fn doubt(&mut self) -> Option<ParseError> {
        self.end_line();
        let found = "tabs that other rows do not have there, so a cell is empty";
        self.uneven.map(|at| at.found(found, "a number in every cell"))
    }

    /// Fails with the [`doubt`](Self::doubt), if there is one.
    pub(crate) fn check(&mut self) -> Result<()> {
        match self.doubt() {
            Some(refusal) => Err(refusal),
            None => Ok(()),
        }
    }
}
