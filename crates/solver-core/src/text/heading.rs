//! What may stand above the first puzzle: titles, a spreadsheet's `sep=;`, and the code round a list.

use std::io::Read;

use super::brackets;
use super::error::{ParseError, Position};
use super::lexer::{Lexer, closing, is_space};
use super::number::whole_number;
use crate::Puzzle;

/// So many bytes of a title are kept, to tell what it is.
const KEPT: usize = 200;

pub(super) enum Heading {
    Harmless,
    /// It ends in a title such as `O 2 1`, which may be a row with a slip in its first cell.
    LikeRow(Position),
    /// It was a call such as `array([[0, 1]])`, and that is the puzzle.
    Puzzle(Puzzle),
}

enum Line {
    Title(String),
    /// Read up to the first bracket inside the call.
    Call,
}

/// Reads up to the first item that starts with no letter.
pub(super) fn read(lexer: &mut Lexer<impl Read>) -> Result<Heading, ParseError> {
    let (mut heading, mut call_on_one_line) = (Heading::Harmless, None);
    while lexer.item()?.is_some_and(char::is_alphabetic) && lexer.is_in_first_cell() {
        let start = lexer.at();
        match line(lexer)? {
            Line::Title(text) if is_like_row(&text) => heading = Heading::LikeRow(start),
            Line::Title(_) => heading = Heading::Harmless,
            Line::Call if call_on_one_line.is_some() => {
                return Err(
                    start.found("a second array", "one puzzle, or lists with no call round them")
                );
            }
            Line::Call => {
                let puzzle = rest_of_call(lexer);
                if lexer.at().line > start.line {
                    return puzzle.map(Heading::Puzzle);
                }
                call_on_one_line = Some(puzzle);
                lexer.skip_line()?;
            }
        }
    }
    // It begins with a letter, so it was a title if a puzzle follows.
    match call_on_one_line {
        Some(puzzle) if lexer.item()?.is_none() => puzzle.map(Heading::Puzzle),
        _ => Ok(heading),
    }
}

fn line(lexer: &mut Lexer<impl Read>) -> Result<Line, ParseError> {
    let line = up_to_equals_sign(lexer)?;
    let Line::Title(text) = &line else { return Ok(line) };
    lexer.expect(|c| c != Some('\0'), "text (UTF-16 needs a byte-order mark)")?;
    if lexer.peek()? != Some('=') {
        return lexer.skip_line().map(|()| line);
    }

    // A line such as `N = 3` may hold the size, so to skip it could misread what follows.
    let refusal = lexer.unexpected("a title without it, or the size as a bare number");
    lexer.skip()?;
    if text.eq_ignore_ascii_case("sep") {
        return name_separator(lexer).map(|()| line);
    }
    lexer.skip_while(is_space)?;
    if lexer.peek()?.and_then(closing).is_some() {
        return Ok(line);
    }
    match up_to_equals_sign(lexer)? {
        Line::Call => Ok(Line::Call),
        Line::Title(_) => Err(refusal),
    }
}

fn up_to_equals_sign(lexer: &mut Lexer<impl Read>) -> Result<Line, ParseError> {
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '_');
    let mut text = String::new();
    while let Some(c) = lexer.peek()?.filter(|c| !matches!(c, '\n' | '#' | '=' | '\0')) {
        if c == '[' && text.strip_suffix('(').is_some_and(is_name) {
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

fn is_like_row(title: &str) -> bool {
    let words = title.split(|c| is_space(c) || ",;\"".contains(c)).filter(|word| !word.is_empty());
    let mut others = words.skip(1);
    others.clone().count() >= 2
        && others.all(|word| whole_number(word).is_ok_and(|value| value <= 4))
}
