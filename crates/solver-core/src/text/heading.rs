//! What may stand above the first puzzle: titles, a spreadsheet's `sep=;`, and the code round a list.

use std::io::Read;

use super::brackets;
use super::error::{ParseError, Position};
use super::lexer::{Lexer, closing, is_space};
use super::number::whole_number;
use crate::Puzzle;

/// So many bytes of a title are kept, to tell what it is.
const KEPT: usize = 200;

/// Calls that leave a list as it is, unlike `transpose`.
const WRAPPERS: [&str; 6] = ["array", "asarray", "dataframe", "mat", "matrix", "tensor"];

/// How a missing number is written.
const MISSING: [&str; 4] = ["na", "n/a", "nan", "null"];

pub(super) enum Heading {
    /// The last title, if there is any.
    Titles(Option<Title>),
    /// It was a call such as `array([[0, 1]])`, and that is the puzzle.
    Puzzle(Puzzle),
}

pub(super) struct Title {
    pub(super) at: Position,
    text: String,
}

enum Line {
    Title(String),
    /// Read up to the first bracket inside the call.
    Call,
    /// `sep=;`, or `grid =` before a bracket.
    Setting,
    /// `grid = array(`, which cannot be a title.
    AssignedCall,
}

/// Reads up to the first item that starts with no letter.
pub(super) fn read(lexer: &mut Lexer<impl Read>) -> Result<Heading, ParseError> {
    const ONE_CALL: &str = "one puzzle, or lists with no call round them";
    let (mut title, mut call_on_one_line) = (None, None);
    while lexer.item()?.is_some_and(char::is_alphabetic) && lexer.is_in_first_cell() {
        let at = lexer.at();
        match line(lexer)? {
            Line::Title(text) => title = Some(Title { at, text }),
            _ if call_on_one_line.is_some() => return Err(at.found("a second array", ONE_CALL)),
            Line::Setting => {}
            Line::AssignedCall => return rest_of_call(lexer).map(Heading::Puzzle),
            Line::Call => {
                let puzzle = rest_of_call(lexer);
                if lexer.at().line > at.line {
                    return puzzle.map(Heading::Puzzle);
                }
                call_on_one_line = Some(puzzle);
                lexer.skip_line()?;
            }
        }
    }
    // A line that begins with a letter is a title if numbers follow, whatever else it looks like.
    match (call_on_one_line, lexer.item()?) {
        (Some(puzzle), None) => puzzle.map(Heading::Puzzle),
        (Some(_), Some(c)) if closing(c).is_some() => {
            Err(lexer.at().found("a second array", ONE_CALL))
        }
        _ => Ok(Heading::Titles(title)),
    }
}

impl Title {
    /// Refuses a grid with no size line to which this title may belong.
    pub(super) fn stands_apart_from(&self, grid: &Puzzle) -> Result<(), ParseError> {
        let words = self.text.split(|c| is_space(c) || ",;\"".contains(c));
        let words: Vec<String> =
            words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
        let is_cell = |word: &String| {
            MISSING.contains(&&**word) || whole_number(word).is_ok_and(|value| value <= 4)
        };
        let columns = grid.shape().columns();
        let first_column = grid.clues().iter().step_by(columns).copied();
        let found = if words.len() > 2 && words[1..].iter().all(is_cell) {
            "a title that may be a misspelt row"
        } else if words.len() + 1 >= columns && counts_up(first_column) {
            "a header over a first column that counts up, so may be the numbers of the rows"
        } else {
            return Ok(());
        };
        Err(self.at.found(found, "clues alone, or a size line"))
    }
}

/// Whether the numbers go 0, 1, 2 … or 1, 2, 3 …, as labels do.
pub(super) fn counts_up(numbers: impl Iterator<Item = u8> + Clone) -> bool {
    let counts_from =
        |first: u8| numbers.clone().zip(first..).all(|(number, count)| number == count);
    counts_from(0) || counts_from(1)
}

fn line(lexer: &mut Lexer<impl Read>) -> Result<Line, ParseError> {
    let line = up_to_equals_sign(lexer)?;
    let Line::Title(text) = &line else { return Ok(line) };
    lexer
        .expect(|c| c != Some('\0'), "text (a binary file, or UTF-16 with no byte-order mark?)")?;
    if lexer.peek()? != Some('=') {
        return lexer.skip_line().map(|()| line);
    }

    // A line such as `N = 3` may hold the size, so to skip it could misread what follows.
    let refusal = lexer.unexpected("a title without it, or the size as a bare number");
    lexer.skip()?;
    if text.eq_ignore_ascii_case("sep") {
        return name_separator(lexer).map(|()| Line::Setting);
    }
    lexer.skip_while(is_space)?;
    if lexer.peek()?.and_then(closing).is_some() {
        return Ok(Line::Setting);
    }
    match up_to_equals_sign(lexer)? {
        Line::Call => Ok(Line::AssignedCall),
        _ => Err(refusal),
    }
}

fn up_to_equals_sign(lexer: &mut Lexer<impl Read>) -> Result<Line, ParseError> {
    let is_wrapper = |path: &str| {
        let name = path.rsplit('.').next().unwrap_or(path).to_lowercase();
        WRAPPERS.contains(&&*name) && path.chars().all(|c| c.is_alphabetic() || c == '.')
    };
    let mut text = String::new();
    while let Some(c) = lexer.peek()?.filter(|c| !matches!(c, '\n' | '#' | '=' | '\0')) {
        if c == '[' && text.strip_suffix('(').is_some_and(is_wrapper) {
            return Ok(Line::Call);
        }
        text.extend(Some(c).filter(|_| text.len() < KEPT));
        lexer.skip()?;
    }
    Ok(Line::Title(text))
}

fn name_separator(lexer: &mut Lexer<impl Read>) -> Result<(), ParseError> {
    match lexer.peek()? {
        Some(separator @ ('|' | ':')) => lexer.separator = separator,
        Some(',' | ';' | '\t' | ' ') => {}
        _ => return Err(lexer.unexpected("a separator: one of , ; | : or a tab")),
    }
    lexer.skip_while(|c| ",;|:\"".contains(c) || is_space(c))?;
    lexer.expect(|c| c.is_none_or(|c| c == '\n'), "the end of the line")?;
    lexer.skip_line()
}

/// The list, and any more arguments, such as numpy's `dtype`.
fn rest_of_call(lexer: &mut Lexer<impl Read>) -> Result<Puzzle, ParseError> {
    let puzzle = brackets::read(lexer)?;
    lexer.skip_while(|c| c != ')' && c != '[')?;
    lexer.expect(|c| c == Some(')'), "the bracket that ends the call")?;
    lexer.skip_bracket()?;
    lexer.end_line().map(|()| puzzle)
}
