//! Reads what may stand above the first puzzle: titles, a spreadsheet's `sep=;`, and code.

use std::io::Read;

use crate::brackets::{self, OPENING};
use crate::cursor::{Cursor, is_space};
use crate::error::{Position, Result};
use crate::rows::Grid;
use crate::word::{MAX_CLUE, whole_number};

/// So many bytes of a title are kept, to tell what it is.
pub(crate) const KEPT: usize = 200;

/// Calls that leave a list as it is, unlike `transpose`.
const WRAPPERS: [&str; 6] = ["array", "asarray", "dataframe", "mat", "matrix", "tensor"];

pub(crate) enum Heading {
    /// This is the last title, if there is any.
    Titles(Option<Title>),
    /// It ended with a line such as `B =`, which MATLAB and Octave print above a matrix.
    Name,
    /// It was a call such as `array([[0, 1]])`, and that is the puzzle.
    Call(Grid),
}

pub(crate) struct Title {
    pub(crate) at: Position,
    text: String,
}

impl Title {
    pub(crate) fn is_like_a_row(&self) -> bool {
        self.words().count() > 2 && self.words().skip(1).all(is_like_a_clue)
    }

    /// Says why a text that ends with this title has no puzzle.
    pub(crate) fn hint(&self) -> String {
        let labels = if self.is_like_a_row() { "; its first column may be labels" } else { "" };
        format!("line {} starts with a letter, so is a title{labels}", self.at.line)
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|c| is_space(c) || ",;\"".contains(c)).filter(|word| !word.is_empty())
    }
}

/// Whether a word is a clue, or what a program writes for a missing one.
pub(crate) fn is_like_a_clue(word: &str) -> bool {
    let is_missing = matches!(word.to_lowercase().as_str(), "na" | "n/a" | "nan" | "null");
    is_missing || whole_number(word).is_ok_and(|value| value <= MAX_CLUE.into())
}

/// Reads up to the first item that starts with no letter.
pub(crate) fn read(cursor: &mut Cursor<impl Read>) -> Result<Heading> {
    const ONE_CALL: &str = "one puzzle, or lists with no call round them";
    let mut title = None;
    let mut call_on_one_line = None;
    while cursor.item().is_some_and(char::is_alphabetic) && cursor.cell.hole.is_none() {
        let at = cursor.at();
        match line_start(cursor) {
            LineStart::Title(text) => {
                let no_nul = "text (a binary file, or UTF-16 with no byte-order mark?)";
                cursor.require(|c| c != Some('\0'), no_nul);
                title = Some(Title { at, text });
            }
            _ if call_on_one_line.is_some() => return Err(at.found("a second array", ONE_CALL)),
            LineStart::Name(name) if name.eq_ignore_ascii_case("sep") => name_separator(cursor),
            LineStart::Name(_) => return after_name(cursor, title),
            LineStart::Call => {
                let call = rest_of_call(cursor);
                if cursor.at().line > at.line {
                    return call;
                }
                call_on_one_line = Some(cursor.settle(call));
            }
        }
        cursor.rest_of_line(0);
    }
    // A line that begins with a letter is a title if numbers follow, whatever else it looks like.
    match (call_on_one_line, cursor.item()) {
        (Some(call), None) => call,
        (Some(call), Some(next)) if OPENING.contains(&next) => {
            // A fault within the first call stands earlier in the text, so it is the one to report.
            call?;
            Err(cursor.at().found("a second array", ONE_CALL))
        }
        _ => Ok(Heading::Titles(title)),
    }
}

/// Reads on from the `=` of a line such as `B = [[0, 1]]`.
fn after_name(cursor: &mut Cursor<impl Read>, title: Option<Title>) -> Result<Heading> {
    // A line such as `N = 3` may hold the size, so to skip it could misread the rest.
    let refusal = cursor.unexpected("a title without it, or the size as a bare number");
    cursor.skip();
    cursor.skip_while(is_space);
    match cursor.source.peek() {
        Some(c) if OPENING.contains(&c) => Ok(Heading::Titles(title)),
        Some('\n') => Ok(Heading::Name),
        _ => match line_start(cursor) {
            LineStart::Call => rest_of_call(cursor),
            LineStart::Title(_) | LineStart::Name(_) => Err(refusal),
        },
    }
}

/// How a line of the heading starts.
enum LineStart {
    /// With text that leads up to no `=` and no call's list.
    Title(String),
    /// With this text, and the cursor is at the `=` after it.
    Name(String),
    /// As `array([` does, and the cursor is at the `[`.
    Call,
}

fn line_start(cursor: &mut Cursor<impl Read>) -> LineStart {
    let is_text = |c| !matches!(c, '\n' | '#' | '=' | '\0');
    let mut text = cursor.take_while(KEPT, |c| is_text(c) && c != '[');
    if cursor.source.peek() == Some('[') && text.strip_suffix('(').is_some_and(is_wrapper) {
        return LineStart::Call;
    }
    let room = KEPT.saturating_sub(text.len());
    text += &cursor.take_while(room, is_text);
    if cursor.source.peek() == Some('=') { LineStart::Name(text) } else { LineStart::Title(text) }
}

/// Whether a path such as `np.array` names one of the [`WRAPPERS`].
fn is_wrapper(path: &str) -> bool {
    let name = path.rsplit('.').next().unwrap_or(path).to_lowercase();
    WRAPPERS.contains(&name.as_str()) && path.chars().all(|c| c.is_alphabetic() || c == '.')
}

/// Reads on from the `=` of `sep=;`.
fn name_separator(cursor: &mut Cursor<impl Read>) {
    cursor.skip();
    let is_separator = |c: Option<char>| c.is_some_and(|c| ",;|:\t ".contains(c));
    cursor.require(is_separator, "a separator: one of , ; | : or a tab");
    // The others part cells in any case.
    if let Some(separator @ ('|' | ':')) = cursor.source.peek() {
        cursor.separator = separator;
    }
    cursor.skip_while(|c| ",;|:\"".contains(c) || is_space(c));
    cursor.require(|c| c.is_none_or(|c| c == '\n'), "the end of the line");
}

/// Reads a call's list, and any more arguments, such as numpy's `dtype`.
fn rest_of_call(cursor: &mut Cursor<impl Read>) -> Result<Heading> {
    let outer = brackets::open(cursor)?;
    let grid = brackets::list(cursor, outer)?;
    cursor.skip_while(|c| c != ')' && c != '[');
    cursor.require(|c| c == Some(')'), "the bracket that ends the call");
    cursor.start_cell(true);
    cursor.end_line()?;
    Ok(Heading::Call(grid))
}
