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
    pub(super) patch: Patch<'static>,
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
        let (patch, width) = (&self.patch, self.patch.shape().columns());
        (0..patch.shape().cells()).filter_map(move |cell| {
            let clue = patch.clue(cell)?;
            Some(CoreCell {
                row: patch.top() + cell / width,
                column: patch.left() + cell % width,
                clue,
            })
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

    /// Its clues, for an encoder.
    #[doc(hidden)]
    pub fn patch(&self) -> &Patch<'static> {
        &self.patch
    }

    fn write_sentence(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "No armies from 0 to {} fit ", self.patch.max_army())?;
        match self.cells().count() {
            1 => f.write_str("this clue")?,
            count => write!(f, "these {count} clues")?,
        }
        f.write_str(", whatever the other clues are")?;
        if !self.is_minimal {
            f.write_str(" (not minimal: the search for spare clues was cut short)")?;
        }
        if let Some(cap) = self.lowest_cap {
            write!(f, "; the lowest cap that solves the puzzle is {cap}")?;
        }
        f.write_str(".\n")
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (patch, shape) = (&self.patch, self.patch.shape());
        let (last_row, last_column) = (patch.top() + shape.rows(), patch.left() + shape.columns());
        let [margin, pitch] = [last_row, last_column].map(|number| number.to_string().len());
        write!(f, "{:margin$}  ", "")?;
        for column in patch.left() + 1..=last_column {
            write!(f, " {column:pitch$}")?;
        }
        let indent = " ".repeat(pitch);
        for (row, clues) in (patch.top() + 1..).zip(patch.clues().chunks(shape.columns())) {
            let mut line = String::new();
            for &clue in clues {
                line += &indent;
                line.push(if clue == Patch::BLANK { '.' } else { char::from(b'0' + clue) });
            }
            write!(f, "\n{row:margin$} |{line}")?;
        }
        f.write_str("\n")
    }
}

impl fmt::Display for Core {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_sentence(f)?;
        f.write_str("\n")?;
        self.draw(f)
    }
}
