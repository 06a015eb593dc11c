//! A core, and how it is drawn.

use std::fmt;

use shtirlits_patch::Patch;

/// Clues that no armies fit, whatever the puzzle's other clues are.
///
/// It displays as one sentence and a drawing of those cells with their neighbours:
///
/// ```text
/// No armies from 0 to 9 fit these 2 clues, whatever the other clues are.
///
///     2 3
/// 1 | . .
/// 2 | . 3
/// 3 | . 2
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Core {
    /// Its clues, for an encoder.
    #[doc(hidden)]
    pub patch: Patch<'static>,
    pub(super) is_minimal: bool,
    pub(super) lowest_cap: Option<u8>,
}

/// One clue of a [`Core`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoreCell {
    /// From 0. The drawing counts from 1.
    pub row: usize,
    /// From 0 as well.
    pub column: usize,
    /// The puzzle's clue there.
    pub clue: u8,
}

impl Core {
    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = CoreCell> {
        self.patch.cells().map(|cell| {
            let (row, column) = self.patch.place(cell);
            CoreCell { row, column, clue: self.patch.clues[cell] }
        })
    }

    /// Whether armies fit once any one of its clues is left out. False if the budget ran out first.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// The lowest cap under which the whole puzzle has a solution. `None` if no cap up to 9 will do,
    /// or the budget ran out first.
    pub fn lowest_max_army(&self) -> Option<u8> {
        self.lowest_cap
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Patch { top, left, shape, clues, .. } = &self.patch;
        let last_row = top + shape.rows();
        let last_column = left + shape.columns();
        let margin = last_row.to_string().len();
        let pitch = last_column.to_string().len();
        write!(f, "{:margin$}  ", "")?;
        for column in left + 1..=last_column {
            write!(f, " {column:pitch$}")?;
        }
        for (row, clues) in (top + 1..).zip(clues.chunks(shape.columns())) {
            write!(f, "\n{row:margin$} |")?;
            for &clue in clues {
                let mark = if clue == Patch::BLANK { '.' } else { char::from(b'0' + clue) };
                write!(f, " {mark:>pitch$}")?;
            }
        }
        f.write_str("\n")
    }
}

impl fmt::Display for Core {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cap = self.patch.max_army;
        let count = self.cells().count();
        let clues = if count == 1 { "this clue".into() } else { format!("these {count} clues") };
        write!(f, "No armies from 0 to {cap} fit {clues}, whatever the other clues are")?;
        if !self.is_minimal {
            f.write_str(" (not minimal: the search for spare clues was cut short)")?;
        }
        if let Some(cap) = self.lowest_cap {
            write!(f, "; the lowest cap that solves the puzzle is {cap}")?;
        }
        f.write_str(".\n\n")?;
        self.draw(f)
    }
}
